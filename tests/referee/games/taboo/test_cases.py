"""Each of these games was once judged wrongly."""

import json
from pathlib import Path

import pytest

CASES = Path(__file__).with_name("cases")


@pytest.fixture
def judge(referee):
    return lambda name, *options: referee("judge", CASES / name / "game.jsonl", *options)


@pytest.mark.parametrize(
    ("name", "red", "blue", "suggestions"),
    [
        ("double-buzz", 0, 1, 0),
        ("buzz-after-guess", 0, 1, 0),
        ("word-before-reading", 1, 0, 1),
        ("numbers", 0, 5, 0),
        ("titles", 7, 0, 0),
        ("spellings", 0, 3, 0),
        ("accents", 0, 0, 0),
    ],
)
def test_the_score(judge, name, red, blue, suggestions):
    run = judge(name, "--json")
    assert run.lines[-1]["score"] == {"Red": red, "Blue": blue}
    assert (len(run.of("buzz")), len(run.of("suggestion"))) == (blue, suggestions)


@pytest.mark.parametrize("name", ["double-buzz", "buzz-after-guess"])
def test_a_late_buzzer_leaves_the_next_card(judge, name):
    dealt = judge(name, "--json").of("dealt")
    assert [each["target"] for each in dealt] == ["snowman", "ice cream"]


def test_the_commentary_says_why_it_only_asks(judge):
    assert "Only a suggestion: the card had only just come.\n" in judge("word-before-reading").out


def test_an_escape_character_reaches_the_terminal_as_text(judge):
    assert 'speaker: "\\x1b[2jx"' in judge("escape").out


def write_game(keys, *events):
    Path("table.toml").write_text(f'game = "taboo"\nprinted = true\n{keys}', encoding="utf-8")
    lines = ({"type": "start_turn", "t": 0}, *events)
    Path("game.jsonl").write_text("\n".join(map(json.dumps, lines)))


TEAMS = 'teams = { Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }\n'


def card(target):
    return {"type": "card", "t": 1, "target": target, "forbidden": []}


def guess(t, word, **fields):
    return {"type": "word", "t": t, "word": word, "voice": "other", **fields}


def test_the_house_rules_come_from_the_table_file(referee):
    events = card("dog"), guess(2, "dog"), {"type": "confirm", "t": 4}, {"type": "buzz_in", "t": 7}
    write_game(f"{TEAMS}reading_seconds = 2\nbuzzer_seconds = 3", *events)
    out = referee("judge", "game.jsonl").out
    assert 'Perhaps the team got it, with "dog"? Only a suggestion: the card had' in out
    assert out.endswith("Score: Red 0, Blue 1.\n")


def test_a_compound_is_taken_back_and_its_call_no_longer_stands(referee):
    write_game(TEAMS, card("fire"), guess(3, "fire"), guess(3.3, "truck"), guess(5, "fire"))
    first, back, second = referee("judge", "game.jsonl", "--json").of("point", "cancelled")
    assert (back["reason"], back["call"], second["t"]) == ("compound", first["call"], 5)
    assert "only a part of a compound" in referee("judge", "game.jsonl").out


@pytest.mark.parametrize("answer", ["confirm", "guessed"])
def test_a_target_that_may_be_another_word_is_asked_about(referee, answer):
    write_game(TEAMS, card("read"), guess(3, "red"), {"type": answer, "t": 4})
    asked, point = referee("judge", "game.jsonl", "--json").of("suggestion", "point")
    assert (asked["reason"], asked["because"]) == ("guess", "word")
    assert (point["team"], point["call"]) == ("Red", asked["call"])


def test_a_teammate_who_talks_first_is_not_buzzed_for_guessing(referee):
    usual, opened = (
        referee("judge", CASES / "guesser-opens" / f"{name}-first.wav", "--json")
        for name in ("speaker", "guesser")
    )
    assert usual.lines[-1]["score"] == {"Red": 1, "Blue": 0}
    assert opened.of("buzz") == []
    is_asked = any(each.get("may_be_guess") for each in opened.of("suggestion"))
    assert opened.lines[-1]["score"] == {"Red": 0 if is_asked else 1, "Blue": 0}
