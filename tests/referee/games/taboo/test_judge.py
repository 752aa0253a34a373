"""A table file, a deck and a log of Taboo go in, and JSON Lines come out."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from referee.games.taboo.decks import shipped_deck

TABLE = """\
game = "taboo"
teams = { Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }
deck = "cards.json"
shuffle = false
turn_seconds = 20
"""
DECK = [
    {"target": "snowman", "forbidden": ["winter", "build", "carrot", "television", "foot"]},
    {"target": "piano", "forbidden": ["keys"]},
    {"target": "tiger", "forbidden": ["stripes", "cat"]},
]


def event(kind, t, **fields):
    return {"type": kind, "t": t, **fields}


def word(t, said, voice="speaker", **fields):
    return event("word", t, word=said, voice=voice, **fields)


START = event("start_turn", 0)
GAME = [
    START,
    word(2, "winter", "other"),
    word(3, "snowman", "other"),
    word(5, "keys"),
    event("pass", 7),
    event("undo", 8),
    word(9, "cat", None),
    event("confirm", 10),
    event("start_turn", 25),
    event("pause", 26),
    event("resume", 36),
    word(54.5, "piano", "other", taken_at=55.7),
    event("start_turn", 60),
    event("gesture", 61, player="Ben", gesture="mime"),
    event("buzz_in", 62),
    event("start_turn", 85),
    event("guessed", 86),
    event("set_score", 87, team="Red", points=2),
    event("end", 110),
]


@pytest.fixture
def judge(referee):
    def run(log, table=TABLE, *options, deck=DECK):
        Path("cards.json").write_text(json.dumps(deck))
        Path("game.toml").write_text(table, encoding="utf-8")
        lines = (line if isinstance(line, str) else json.dumps(line) for line in log)
        Path("game.jsonl").write_text("\n".join(lines))
        return referee("judge", "game.jsonl", "--table", "game.toml", "--json", *options)

    return run


def test_a_whole_game(judge):
    run = judge(GAME)
    assert (run.status, run.err) == (0, "")
    assert [(point["t"], point["team"], point["reason"]) for point in run.of("point")] == [
        (3, "Red", "guessed"),
        (5, "Blue", "buzzed"),
        (7, "Blue", "passed"),
        (10, "Blue", "buzzed"),
        (55.7, "Blue", "guessed"),
        (62, "Blue", "buzzed"),
        (86, "Blue", "guessed"),
    ]
    assert run.lines[-3:] == [
        event("wins", 106.5, team="Blue"),
        event("end", 110),
        event("state", 110, score={"Red": 2, "Blue": 5}),
    ]


@pytest.mark.parametrize(
    ("said", "entry", "rule"),
    [
        ("winter", "winter", "word"),
        ("built", "build", "form"),
        ("sounds like", None, "phrase"),
    ],
)
def test_a_buzz_says_what_was_heard_and_why_it_counts(judge, said, entry, rule):
    words = [word(1 + n, each) for n, each in enumerate(said.split())]
    (buzz,) = judge([START, *words]).of("buzz")
    assert (buzz["heard"], buzz["word"], buzz["rule"]) == (said, entry, rule)


@pytest.mark.parametrize(("language", "rule"), [("pt-BR", "phrase"), ("xx", "word")])
def test_the_language_chooses_the_word_rules(judge, language, rule):
    log = [START, word(1, "rima"), word(1.4, "com"), word(2, "winter")]
    run = judge(log, f'{TABLE}language = "{language}"')
    assert [buzz["rule"] for buzz in run.of("buzz")] == [rule]


def test_the_output_is_judged_again_alike_and_so_are_lines_in_any_order(judge):
    first = judge(GAME).lines
    assert judge(first).lines == judge(GAME[::-1]).lines == first


def test_a_log_with_no_end_ends_with_its_last_event(judge):
    assert judge([START, event("pass", 4)]).lines[-1] == event("state", 4, score=score(0, 1))


def score(red, blue):
    return {"Red": red, "Blue": blue}


def test_the_commentary(judge, referee):
    judge(GAME)
    out = referee("judge", "game.jsonl", "--table", "game.toml").out
    assert ' 0:05.0 >> Buzz for Ana: "keys" is on the card.\n' in out
    assert ">> Blue's point no longer stands: the table took it back.\n" in out
    assert out.endswith(">> Blue wins!\n\nScore: Red 2, Blue 5.\n")


def test_observe_lists_only_what_was_seen_and_heard(judge, referee):
    judge([event("senses", 0), *GAME[1:]])
    run = referee("observe", "game.jsonl", "--table", "game.toml", "--json")
    assert ([line["type"] for line in run.lines], run.err) == ([*["word"] * 5, "gesture"], "")


@pytest.mark.parametrize(
    ("log", "warning"),
    [
        ([word(1, "winter")], 'no "start_turn"'),
        ([START, event("start_turn", 5)], '"start_turn" at 5 s changes nothing'),
        ([START, event("pass", 21)], '"pass" at 21 s changes nothing'),
        ([START, event("confirm", 1)], "no suggestion"),
        ([event("start_turn", 0, speaker="Dan")], "Red is due, so Ana speaks"),
        ([START, event("end", 1), event("pass", 2)], 'after its "end"'),
    ],
)
def test_what_comes_to_nothing_is_not_lost_in_silence(judge, log, warning):
    run = judge(log)
    assert (run.status, run.lines[-1]["score"]) == (0, score(0, 0))
    assert warning in run.err


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.replace("shuffle = false", "seed = 9"),
        TABLE.split("deck")[0] + 'side = "green"',
    ],
    ids=["in order", "shuffled", "shipped"],
)
def test_a_recording_holds_its_deck_and_is_judged_again_alike(judge, referee, table):
    first = judge(GAME, table, "--out", "saved")
    for name in ("cards.json", "game.toml", "game.jsonl"):
        Path(name).unlink()
    shutil.move("saved", "moved")
    keys = tomllib.loads(Path("moved/table.toml").read_text())
    assert (keys["deck"], "seed" in keys) == ("deck.json", True)
    assert [*map(json.loads, Path("moved/events.jsonl").read_text().splitlines())] == first.lines
    assert referee("judge", "moved", "--json", "--out", "again").lines == first.lines
    assert referee("judge", "again", "--json").lines == first.lines


def test_a_recording_whose_log_was_cut_off_is_judged_as_far_as_it_goes(judge, referee):
    judge(GAME[:3], TABLE, "--out", "saved")
    log = Path("saved/events.jsonl")
    log.write_text(log.read_text().partition('"point"')[0])
    run = referee("judge", "saved", "--json")
    assert (run.lines[-1]["score"], "cut off" in run.err) == (score(1, 0), True)


def test_printed_cards_come_from_the_log_and_need_no_deck(judge, referee):
    table = TABLE.replace('deck = "cards.json"', "printed = true")
    log = [START, event("card", 1, target="moon", forbidden=["night"]), word(2, "night")]
    run = judge(log, table, "--out", "saved")
    assert run.lines[-1]["score"] == score(0, 1)
    assert referee("judge", "saved", "--json").lines == run.lines


@pytest.mark.parametrize(
    ("keys", "deck"), [("", ("en", "purple")), ('language = "pt"\nside = "green"', ("pt", "green"))]
)
def test_a_shipped_deck_goes_by_language_and_side(judge, keys, deck):
    (dealt,) = judge([START], TABLE.replace('deck = "cards.json"', keys)).of("dealt")
    assert dealt["target"] == shipped_deck(*deck)[0].target


def test_a_deck_is_found_from_the_table_files_folder(judge, referee):
    lines = judge(GAME).lines
    Path("club").mkdir()
    for name in ("game.toml", "cards.json"):
        shutil.move(name, "club")
    assert referee("judge", "game.jsonl", "--table", "club/game.toml", "--json").lines == lines


def assert_refused(run, file, *phrases):
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith("referee: ") and run.err.count("\n") == 1
    assert [phrase for phrase in (f"{file}: ", *phrases) if phrase not in run.err] == []


@pytest.mark.parametrize(
    ("old", "new", "cause", "mend"),
    [
        ('"taboo"', '"Taboo"', "no game 'Taboo'", 'game = "taboo"'),
        ('game = "taboo"', "", '"game" is missing', 'game = "taboo"'),
        ("teams", "# teams", '"teams" is missing', "Add teams"),
        ("teams", "team", 'Unknown key "team"', 'Did you mean "teams"'),
        ('["Ana", "Ben"]', '"Ana, Ben"', '"Red" cannot be', '["Ana", "Ben"]'),
        ('"Ana", ', "", '"Red" needs', "Add players"),
        ('"Dan"', '"Ana"', "Two players", "of their own"),
        ("false", '"no"', "shuffle is", "true or false"),
        ("20", '"60"', "turn_seconds is", "number of seconds"),
        ("20", '20\nside = "green"', "each choose the cards", "Keep one"),
        ("20", "20\ncalls = 1", '"calls" cannot be', "[calls]"),
        ("20", '20\n[calls]\nflinch = "off"', "no clue rule", "gesture"),
        ("20", '20\nvoices = "ours"', "does not exist", "Correct it"),
        ("20", "20\n[[camera]]\nseats = { Zed = [0, 0] }", "no player", "Ana"),
        ("20", "20\n[[camera]]\nrounds = 2", 'Unknown key "rounds"', "Move it above"),
        ('deck = "cards.json"', 'side = "red"', 'no side "red"', "green"),
        ('deck = "cards.json"', 'language = "de"', "No deck comes", "name your own"),
        ('"cards.json"', "3", '"deck" cannot be', "cards.csv"),
        ('"cards.json"', '""', "no path", "cards.csv"),
        ('"cards.json"', r'"decks\new.csv"', "no path", "decks/cards.csv"),
    ],
)
def test_a_bad_table_file(judge, old, new, cause, mend):
    assert_refused(judge(GAME, TABLE.replace(old, new)), "game.toml", cause, mend)


@pytest.mark.parametrize(("name", "cause"), [("gone.csv", "no such file"), ("n" * 300, "too long")])
def test_a_deck_that_cannot_be_opened(judge, name, cause):
    assert_refused(judge(GAME, TABLE.replace("cards.json", name)), name, cause, "Check its name")


def test_a_deck_with_no_card(judge):
    assert_refused(judge(GAME, deck=[]), "cards.json", "no card")


@pytest.mark.parametrize(
    ("line", "cause", "mend"),
    [
        (event("word", 1, word="cold"), 'no "voice"', "or null"),
        (word(1, "cold", "Ana"), 'no voice "Ana"', "speaker, other"),
        (word(1, None), '"word" of the word event', "text in quotes"),
        (word(-1, "cold"), '"t" of', "0 or more"),
        (word(1, "cold", taken_at="soon"), "no time", "number of seconds"),
        (event("slap", 1, player="Ana"), "belongs to Taco Cat", "Remove it"),
        (event("buzzin", 1), "Unknown event type", 'Did you mean "buzz_in"'),
        (event("set_score", 1, team="Red", points=-1), '"points" of', "0 or more"),
        (event("card", 1, target="moon", forbidden=[]), "printed card", "printed = true"),
        ("pass", "not JSON", "one object a line"),
    ],
)
def test_a_bad_log_leaves_no_recording(judge, line, cause, mend):
    run = judge([START, line], TABLE, "--out", "saved")
    assert_refused(run, "game.jsonl", "line 2", cause, mend)
    assert not Path("saved").exists()


def test_a_source_of_cards_that_is_false_is_as_good_as_left_out(judge):
    assert judge(GAME, f"side = false\nprinted = false\n{TABLE}").lines == judge(GAME).lines


def test_observing_a_log_keeps_when_each_word_was_made_out(judge, referee):
    judge([START, late := word(1, "hello", taken_at=1.5)])
    assert referee("observe", "game.jsonl", "--table", "game.toml", "--json").lines == [late]
