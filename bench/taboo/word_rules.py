"""How often are Taboo's word rules right, on pairs that they were not tuned on?"""

import csv
from dataclasses import dataclass
from pathlib import Path

from audio.lexicon import LANGUAGES, lexicon_for
from bench.common.shares import Rows, share
from engine.taboo.cards import WORD_RULES, Card

NEAR_MISS = "none"

_PAIRS = Path(__file__).parent / "word_pairs"
AS_SPOKEN = _PAIRS / "as_spoken"


@dataclass(frozen=True)
class WordPair:
    said: str
    entry: str
    rule: str


def rule_broken(language: str, said: str, entry: str) -> str:
    """Returns the strongest rule that is broken as the words come one by one, or NEAR_MISS."""
    words, card = said.lower().split(), Card(entry, ())
    breaches = (
        lexicon_for(language).breach(words[:count], card) for count in range(1, len(words) + 1)
    )
    rules = (breach.rule for breach in breaches if breach and breach.is_sure)
    return min(rules, key=WORD_RULES.index, default=NEAR_MISS)


def read_pairs(path: Path) -> list[WordPair]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        pairs = [WordPair(row["said"], row["entry"], row["rule"]) for row in rows]
    rules = (*WORD_RULES, NEAR_MISS)
    for pair in pairs:
        if pair.rule not in rules:
            raise ValueError(f"{path}: give {pair.said!r} one of the rules {', '.join(rules)}")
    return pairs


def word_rule_rows(with_misses: bool, folder: Path = _PAIRS) -> Rows:
    for language in LANGUAGES:
        pairs = read_pairs(folder / f"{language}.tsv")
        judged = [(pair, rule_broken(language, pair.said, pair.entry)) for pair in pairs]
        right = sum((pair.rule == NEAR_MISS) == (rule == NEAR_MISS) for pair, rule in judged)
        named = sum(pair.rule == rule for pair, rule in judged)
        buzzed = [rule != NEAR_MISS for pair, rule in judged if pair.rule == NEAR_MISS]
        yield f"{language}: buzz or not, right", share(right, len(pairs))
        yield f"{language}: rule named right", share(named, len(pairs))
        yield f"{language}: false buzzes on near misses", share(sum(buzzed), len(buzzed))
        for pair, rule in judged:
            if with_misses and rule != pair.rule:
                yield f"{language}: {pair.said!r} on {pair.entry!r}", f"{rule}, not {pair.rule}"
