from pathlib import Path

import pytest

from audio.lexicon import LANGUAGES
from bench.taboo.word_rules import NEAR_MISS, rule_broken, word_rule_rows
from engine.taboo.cards import WORD_RULES


def pairs_under(language, rule):
    text = (Path(__file__).parent / f"pairs_{language}.txt").read_text(encoding="utf-8")
    section = text.split(f"[{rule}]\n")[1].split("\n\n")[0]
    return [pair.strip().split("/") for pair in section.strip().replace("\n", ",").split(",")]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rule", [*WORD_RULES, NEAR_MISS])
def test_each_pair_breaks_its_rule(language, rule):
    judged = {
        f"{said}/{entry}": rule_broken(language, said, entry)
        for said, entry in pairs_under(language, rule)
    }
    assert judged
    assert {pair: found for pair, found in judged.items() if found != rule} == {}


def write_pairs(folder, rows):
    for language in LANGUAGES:
        (folder / f"{language}.tsv").write_text("said\tentry\trule\n" + rows, encoding="utf-8")


def test_the_benchmark_tells_a_false_buzz_from_a_misnamed_rule(tmp_path):
    write_pairs(tmp_path, "taxi\ttaxi\tform\ntaxi\ttaxi\tnone\ntaxi\tpiano\tnone\n")
    rows = dict(word_rule_rows(False, tmp_path))
    assert rows["en: buzz or not, right"].startswith("2 of 3")
    assert rows["en: rule named right"].startswith("1 of 3")
    assert rows["en: false buzzes on near misses"].startswith("1 of 2")
    assert not any("taxi" in name for name in rows)
    assert any("taxi" in name for name, _ in word_rule_rows(True, tmp_path))


def test_the_benchmark_refuses_an_unknown_rule(tmp_path):
    write_pairs(tmp_path, "taxi\ttaxi\tplural\n")
    with pytest.raises(ValueError, match=r"en\.tsv: give 'taxi' one of the rules"):
        list(word_rule_rows(False, tmp_path))
