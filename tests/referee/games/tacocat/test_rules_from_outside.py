"""Each rule is tried as a log through `referee judge --json`, with only the required fields.

A game is written as moves with their times. "Ana goat taco" is a flip of goat with the word "taco";
"?" is null and "-" is no word.
"""

import json
from pathlib import Path

import pytest

OPEN = "1 Ana goat taco"
MATCH = f"{OPEN}; 2 Ben cat cat"
GORILLA = f"{OPEN}; 2 Ben gorilla cat"
CLEO_LAST = f"{MATCH}; 2.4 slap Ana; 2.5 slap Ben; 2.6 slap Cleo"
TIE = f"{MATCH}; 2.4 slap Ana; 2.5 slap Ben .02; 2.51 slap Cleo .02"
BEATS = "2.5 gesture Ana chest_beat; 2.6 gesture Ben chest_beat"
WRONG = f"{OPEN}; 2 Ben pizza goat"
ROUND = f"{OPEN}; 2 Ben pizza cat; 3 Cleo taco goat"
ANA_EMPTY = f"0 set_cards Ana 1; {ROUND}"
ALL_CALLED = 'calls = {peek = "call", flinch = "call", no_word = "call", missed_turn = "call"}'
CLEO_TAKES = "takes_pile Cleo 2 last_slap"
BEN_WRONG = "takes_pile Ben 2 wrong_word"

# Each has its moves, rulings, each player's cards and then the pile, and more lines of its table.
GAMES = {
    "the chant goes round": (
        f"{ROUND}; 4 Ana cat cheese; 5 Ben cat pizza; 6 Cleo cat taco", "", "19 19 19 6"),
    "a fixed deal": (OPEN, "", "11 12 12 1", "deal = 12"),
    "last slap": (CLEO_LAST, CLEO_TAKES, "20 20 23 0"),
    "match on the first card": (
        "1 Ana taco taco; 1.4 slap Cleo; 1.5 slap Ana; 1.6 slap Ben",
        "takes_pile Ben 1 last_slap", "20 22 21 0"),
    "the loser restarts": (
        f"{CLEO_LAST}; 5 Cleo goat taco; 6 Ana pizza cat", CLEO_TAKES, "19 20 22 2"),
    "the loser restarts at once": (
        f"{CLEO_LAST}; 3.2 Cleo goat taco; 4 Ana pizza cat", CLEO_TAKES, "19 20 22 2"),
    "an empty hand only speaks": (f"{ANA_EMPTY}; 4 say cheese; 5 Ben cat pizza", "", "0 19 20 4"),
    "no match on an empty-handed turn": (
        f"0 set_cards Ana 1; {OPEN}; 2 Ben pizza cat; 3 Cleo cheese goat; 4 say cheese;"
        "4.4 slap Ben; 4.5 slap Cleo", "takes_pile Ben 3 false_slap", "0 23 20 0"),
    "an empty hand can lose": (
        f"0 set_cards Ana 1; {MATCH}; 2.4 slap Ben; 2.5 slap Cleo; 2.6 slap Ana",
        "takes_pile Ana 2 last_slap", "2 20 21 0"),
    "special card": (
        f"{GORILLA}; {BEATS}; 2.7 gesture Cleo chest_beat; 2.8 slap Cleo; 2.9 slap Ben; 3 slap Ana",
        "takes_pile Ana 2 last_slap", "22 20 21 0"),
    "special card with no word": (
        f"{OPEN}; 2 Ben gorilla -; {BEATS}; 2.7 gesture Cleo chest_beat; 2.8 slap Cleo;"
        "2.9 slap Ben; 3 slap Ana", "takes_pile Ana 2 last_slap", "22 20 21 0"),
    "a clap before the knock": (
        f"{OPEN}; 2 Ben groundhog cat; 2.3 gesture Ana double_clap; 2.5 gesture Ana knock;"
        "2.5 gesture Ben knock; 2.5 gesture Cleo knock; 2.7 slap Ana; 2.8 slap Ben; 2.9 slap Cleo",
        CLEO_TAKES, "20 20 23 0", "strict_gestures = true"),
    "a slap before the gesture is ignored": (
        f"{GORILLA}; 2.3 slap Cleo; {BEATS}; 2.7 gesture Cleo chest_beat; 2.8 slap Ana;"
        "2.9 slap Ben; 3 slap Cleo", CLEO_TAKES, "20 20 23 0"),
    "a wrong gesture is corrected": (
        f"{GORILLA}; 2.2 gesture Cleo knock; 2.4 gesture Cleo chest_beat; {BEATS}; 2.7 slap Cleo;"
        "2.8 slap Ana; 2.9 slap Ben", "takes_pile Ben 2 last_slap", "20 22 21 0"),
    "no right gesture": (
        f"{GORILLA}; 2.2 gesture Cleo knock; 2.4 slap Cleo; {BEATS}; 2.8 slap Ana; 2.9 slap Ben;"
        "6 end", "takes_pile Cleo 2 no_gesture too_soon", "20 20 23 0"),
    "no gesture is worse than no slap": (
        f"{GORILLA}; {BEATS}; 2.8 slap Ana; 6 end", "takes_pile Cleo 2 no_gesture none_seen",
        "20 20 23 0"),
    "several make no gesture": (
        f"{GORILLA}; 2.5 gesture Ana chest_beat; 2.8 slap Ana; 6 end", "unsure Ben,Cleo no_slap",
        "20 20 21 2"),
    "a gesture is no flinch": (
        f"{GORILLA}; 2.3 flinch Ana; {BEATS}; 2.7 gesture Cleo chest_beat; 2.8 slap Ana;"
        "2.9 slap Ben; 3 slap Cleo", CLEO_TAKES, "20 20 23 0", ALL_CALLED),
    "a gesture on a plain card": (f"{OPEN}; 1.5 gesture Ben knock", "", "20 21 21 1"),
    "strict gestures": (
        f"{GORILLA}; 2.4 gesture Cleo knock", "takes_pile Cleo 2 no_gesture wrong_gesture",
        "20 20 23 0", "strict_gestures = true"),
    "peek suggested": (f"{OPEN}; 1.6 peek Ben", "suggestion Ben peek", "20 21 21 1"),
    "peek called": (f"{OPEN}; 1.6 peek Ben", "takes_pile Ben 1 peek", "20 22 21 0", ALL_CALLED),
    "peek confirmed": (
        f"{OPEN}; 1.6 peek Ben; 3 confirm", "suggestion Ben peek; takes_pile Ben 1 peek",
        "20 22 21 0"),
    "a peeked card counts": (
        f"{OPEN}; 1.6 peek Ben; 2 Ben goat cat", "takes_pile Ben 2 peek", "20 22 21 0", ALL_CALLED),
    "peek at the first card of the game": (
        f"0.5 peek Ana; {OPEN}", "takes_pile Ana 1 peek", "21 21 21 0", ALL_CALLED),
    "wrong word": (WRONG, BEN_WRONG, "20 22 21 0"),
    "wrong first word": ("1 Ana goat cat", "takes_pile Ana 1 wrong_word", "21 21 21 0"),
    "taco too early": (f"{OPEN}; 2 Ben pizza taco", BEN_WRONG, "20 22 21 0"),
    "taco too early, after a think": (f"{OPEN}; 5 Ben pizza taco", BEN_WRONG, "20 22 21 0"),
    "the offender restarts": (f"{WRONG}; 5 Ben cat taco; 6 Cleo goat cat", BEN_WRONG, "20 21 20 2"),
    "a restart on a wrong word, past silent empty hands": (
        "0 set_cards Ben 0; 0 set_cards Cleo 0; 1 Ana goat pizza; 5 Ana goat cheese",
        "takes_pile Ana 1 wrong_word; takes_pile Ana 1 wrong_word", "21 0 0 0"),
    "wrong word switched off": (WRONG, "", "20 20 21 2", 'calls = {wrong_word = "off"}'),
    "a wrong word cancels the match": (
        f"{OPEN}; 2 Ben cat goat; 2.4 slap Ana; 2.5 slap Ben; 2.6 slap Cleo", BEN_WRONG,
        "20 22 21 0"),
    "the card shows the wrong word": (
        f"{OPEN}; 2 Ben goat goat; 2.4 slap Ana; 2.5 slap Cleo", BEN_WRONG, "20 22 21 0"),
    "an empty hand says the wrong word": (
        f"{ANA_EMPTY}; 4 say pizza", "takes_pile Ana 3 wrong_word", "3 20 20 0"),
    "table talk": (f"{OPEN}; 1.5 say hurry; 2 Ben pizza cat", "", "20 20 21 2"),
    "no word": (f"{OPEN}; 2 Ben pizza -; 4.5 end", "takes_pile Ben 2 no_word", "20 22 21 0"),
    "no word, not yet": (f"{OPEN}; 2 Ben pizza -; 3.9 end", "", "20 20 21 2", ALL_CALLED),
    "no word called": (
        f"{OPEN}; 2 Ben pizza -; 20 end", "takes_pile Ben 2 no_word", "20 22 21 0", ALL_CALLED),
    "a slow word": (f"{OPEN}; 2 Ben pizza -; 3.5 say cat; 5 end", "", "20 20 21 2", ALL_CALLED),
    "missed turn": (f"{OPEN}; 6.5 end", "suggestion Ben missed_turn", "20 21 21 1"),
    "missed turn, not yet": (f"{OPEN}; 5.7 end", "", "20 21 21 1", ALL_CALLED),
    "missed turn called": (
        f"{OPEN}; 30 end", "takes_pile Ben 1 missed_turn", "20 22 21 0", ALL_CALLED),
    "no missed turn before a pile": (
        f"{CLEO_LAST}; 30 Cleo cat taco", CLEO_TAKES, "20 20 22 1", ALL_CALLED),
    "no missed turn before the game": ("30 Ana cat taco", "", "20 21 21 1", ALL_CALLED),
    "a silent empty hand": (
        f"{ANA_EMPTY}; 9 end", "takes_pile Ana 3 missed_turn", "3 20 20 0", ALL_CALLED),
    "flinch": (f"{OPEN}; 1.4 flinch Cleo", "suggestion Cleo flinch", "20 21 21 1"),
    "flinch called": (
        f"{OPEN}; 1.4 flinch Cleo", "takes_pile Cleo 1 flinch", "20 21 22 0", ALL_CALLED),
    "flinch on a match": (f"{CLEO_LAST}; 2.3 flinch Ana", CLEO_TAKES, "20 20 23 0", ALL_CALLED),
    "false slap": (f"{OPEN}; 1.4 slap Cleo", "takes_pile Cleo 1 false_slap", "20 21 22 0"),
    "all slap falsely": (
        f"{OPEN}; 1.8 slap Cleo; 1.9 slap Ana; 2 slap Ben", "unsure Ben,Cleo weak_evidence",
        "20 21 21 1"),
    "out of turn": (f"{OPEN}; 2 Cleo goat cat", "takes_pile Cleo 2 out_of_turn", "20 21 22 0"),
    "out of turn in silence": (
        f"{OPEN}; 2 Cleo goat -", "takes_pile Cleo 2 out_of_turn", "20 21 22 0"),
    "out of turn in silence, after a think": (
        f"{OPEN}; 3 Cleo goat -", "takes_pile Cleo 2 out_of_turn", "20 21 22 0"),
    "two flips running": (f"{OPEN}; 2 Ana goat cat", "takes_pile Ana 2 out_of_turn", "21 21 21 0"),
    "out of turn on the first card": (
        "1 Ben goat taco", "takes_pile Ben 1 out_of_turn", "21 21 21 0"),
    "the earliest foul counts": (
        f"{OPEN}; 1.3 flinch Ana; 1.4 slap Cleo; 1.6 say goat", "takes_pile Ana 1 flinch",
        "21 21 21 0", ALL_CALLED),
    "a suggested foul is the earliest too": (
        f"{OPEN}; 1.3 flinch Ana; 1.6 slap Cleo", "suggestion Ana flinch", "20 21 21 1"),
    "an old suggestion does not hide a call": (
        f"{OPEN}; 1.3 flinch Ana; 2 Ben pizza cat; 2.4 slap Cleo",
        "suggestion Ana flinch; takes_pile Cleo 2 false_slap", "20 20 23 0"),
    "strays belong to the lost pile": (
        f"{WRONG}; 2.5 slap Ana; 2.8 say cheese; 3 flinch Cleo; 4 slap Cleo; 4.5 say pizza;"
        "7 Ben cat taco", BEN_WRONG, "20 21 21 1", ALL_CALLED),
    "a stray that goes on with the chant": (
        f"{CLEO_LAST}; 3 say goat; 3.5 slap Ana; 6 Cleo cat taco", CLEO_TAKES, "20 20 22 1"),
    "fouls count from the first turn": (
        f"{CLEO_LAST}; 5 Cleo goat taco; 5.4 slap Ben",
        f"{CLEO_TAKES}; takes_pile Ben 1 false_slap", "20 21 22 0"),
    "running out is no win": (ANA_EMPTY, "", "0 20 20 3"),
    "an empty hand slaps first": (
        f"0 set_cards Ana 1; {MATCH}; 2.4 slap Ana", "wins Ana", "0 20 21 2"),
    "an empty hand slaps second": (f"0 set_cards Ana 1; {MATCH}; 2.4 slap Ben; 2.5 slap Ana;"
        "2.6 slap Cleo", CLEO_TAKES, "0 20 23 0"),
    "a win on the own last card": (
        "1 Ana taco taco; 1.4 slap Ana; 1.5 slap Ben", "wins Ana", "0 1 1 1", "deal = 1"),
    "a win after the gesture": (
        f"0 set_cards Ana 1; {GORILLA}; 2.3 slap Cleo; {BEATS}; 2.8 slap Ana; 2.9 slap Ben",
        "wins Ana", "0 20 21 2"),
    "no win without the gesture": (
        f"0 set_cards Ana 1; {GORILLA}; 2.3 slap Ana; 2.5 gesture Ben chest_beat; 2.8 slap Ben;"
        "2.6 gesture Cleo chest_beat; 2.9 slap Cleo; 6 end",
        "takes_pile Ana 2 no_gesture too_soon", "2 20 21 0"),
    "a tie for the win": (
        f"0 set_cards Ana 1; {MATCH}; 2.4 slap Ana .02; 2.41 slap Ben .02; 2.6 slap Cleo",
        "unsure Ana,Ben too_close", "0 20 21 2"),
    "a tie for last beside a win": (
        f"0 set_cards Ana 1; {TIE}", "wins Ana", "0 20 21 2"),
    "no slap in time": (f"{MATCH}; 2.4 slap Ana; 2.5 slap Ben; 5.1 end", CLEO_TAKES, "20 20 23 0"),
    "time is up at the very end": (
        f"{MATCH}; 2.4 slap Ana; 2.5 slap Ben; 5 end", CLEO_TAKES, "20 20 23 0"),
    "a slap too late": (
        f"{MATCH}; 2.4 slap Ana; 2.5 slap Ben; 5.5 slap Cleo", CLEO_TAKES, "20 20 23 0"),
    "several do not slap": (
        f"{MATCH}; 2.4 slap Ana; 9 end", "unsure Ben,Cleo no_slap", "20 20 21 2"),
    "nobody slaps": (f"{MATCH}; 9 end", "unsure Ana,Ben,Cleo no_slap", "20 20 21 2"),
    "errors overlap": (TIE, "unsure Ben,Cleo too_close", "20 20 21 2"),
    "errors just apart": (
        f"{MATCH}; 2.4 slap Ana; 2.5 slap Ben .02; 2.541 slap Cleo .02", CLEO_TAKES, "20 20 23 0"),
    "the table answers": (
        f"{TIE}; 4 give_pile Ben", "unsure Ben,Cleo too_close; takes_pile Ben 2 table",
        "20 22 21 0"),
    "the restart answers": (
        f"{TIE}; 6 Ben cat taco", "unsure Ben,Cleo too_close; takes_pile Ben 2 table",
        "20 21 21 1"),
    "another player restarts": (
        f"{CLEO_LAST}; 6 Ben cat taco; 7 Cleo goat cat",
        f"{CLEO_TAKES}; cancelled takes_pile Cleo table; takes_pile Ben 2 table", "20 21 20 2"),
    "the chant goes on": (
        f"{WRONG}; 3 Cleo cat goat; 4 Ana cat cheese",
        f"{BEN_WRONG}; cancelled takes_pile Ben table", "19 20 20 4"),
    "the chant goes on after a race": (
        f"{MATCH}; 2.4 slap Ben; 2.5 slap Cleo; 2.6 slap Ana; 4 Cleo cat goat; 5 Ana cat cheese",
        "takes_pile Ana 2 last_slap; cancelled takes_pile Ana table", "19 20 20 4"),
    "the chant goes on at taco": (
        f"{ROUND}; 4 Ana cat cheese; 5 Ben cat pizza; 5.4 slap Ana; 6 Cleo cat taco;"
        "7 Ana goat cat", "takes_pile Ana 5 false_slap; cancelled takes_pile Ana table",
        "18 19 19 7"),
    "two slap an unread card": (
        f"{OPEN}; 2 Ben ? cat; 2.4 slap Ana; 2.5 slap Ben; 6 end", "unsure Ana,Cleo weak_evidence",
        "20 20 21 2"),
    "an unread card and no slap": (f"{OPEN}; 2 ? ? cat; 3 Cleo cat goat", "", "20 20 20 3"),
    "the scooper concedes": (
        f"{MATCH}; 2.4 slap Ana; 2.5 slap Ben; 4 Cleo cat taco", CLEO_TAKES, "20 20 22 1"),
    "a missed flip": (f"{OPEN}; 2 say cat; 3 Cleo cat goat", "", "20 20 20 3"),
    "a flip shows a card": (
        f"{ANA_EMPTY}; 4 Ana cat cheese; 5 Ben cat pizza", "", "0 18 20 5"),
    "a win on a doubtful count": (
        f"{ANA_EMPTY}; 4 Ana cheese cheese; 4.4 slap Ana", "unsure Ana doubtful_count",
        "0 19 20 4"),
    "dealt again": (f"{ROUND}; 9 end", "redeal 3", "1 1 1 0", "deal = 1"),
    "dealt again, and on": (f"{ROUND}; 9 Ana cat taco", "redeal 3", "0 1 1 1", "deal = 1"),
    "pause": (
        f"{OPEN}; 1.5 pause; 3 slap Ben; 30 resume; 31 Ben goat cat", "", "20 20 21 2", ALL_CALLED),
    "undo": (
        f"{CLEO_LAST}; 4 undo", f"{CLEO_TAKES}; cancelled takes_pile Cleo undo", "20 20 21 2"),
    "undo and give": (
        f"{WRONG}; 4 undo; 5 give_pile Ana; 7 Ana cat taco",
        f"{BEN_WRONG}; cancelled takes_pile Ben undo; takes_pile Ana 2 table", "21 20 21 1"),
    "portuguese": (
        f"{OPEN}; 2 Ben cat gato; 2.4 slap Ana; 2.5 slap Ben; 2.6 slap Cleo", CLEO_TAKES,
        "20 20 23 0", 'language = "pt"'),
    "christmas": (
        "1 Ana santa santa; 1.4 slap Ana; 1.5 slap Ben; 1.6 slap Cleo",
        "takes_pile Cleo 1 last_slap", "20 21 22 0", 'edition = "christmas"'),
}  # fmt: skip

FIELDS = {
    "say": ("word",),
    "slap": ("player", "error"),
    "gesture": ("player", "gesture"),
    "set_cards": ("player", "cards"),
}


def events_of(move, lag):
    t, kind, *values = (None if part == "?" else part for part in move.split())
    t = float(t)
    if kind is None or kind.istitle():
        card, word = values
        spoken = [] if word == "-" else [{"type": "word", "t": t + lag, "word": word}]
        return [{"type": "flip", "t": t, "player": kind, "card": card}, *spoken]
    event = {"type": "word" if kind == "say" else kind, "t": t}
    event |= {"error": 0.005} if kind == "slap" else {}
    for name, value in zip(FIELDS.get(kind, ("player",)), values, strict=False):
        event[name] = {"error": float, "cards": int}.get(name, str)(value)
    return [event]


def in_brief(ruling):
    left_out = ("t", "margin", "first", "call", "evidence")
    values = (value for key, value in ruling.items() if key not in left_out)
    return " ".join(",".join(v) if isinstance(v, list) else str(v) for v in values)


@pytest.mark.parametrize(
    ("lag", "ended"), [(0.1, False), (-0.2, False), (0, True), (0.25, True), (-0.3, True)]
)
@pytest.mark.parametrize("name", GAMES)
def test_a_minimal_log_is_judged_by_the_rules(referee, name, lag, ended):
    moves, rulings, counts, *settings = GAMES[name]
    log = [event for move in moves.split(";") for event in events_of(move, lag)]
    log.sort(key=lambda event: event["t"])
    if ended and log[-1]["type"] != "end":
        log.append({"type": "end", "t": log[-1]["t"] + 1})
    table = ['game = "tacocat"', 'players = ["Ana", "Ben", "Cleo"]', *settings]
    Path("table.toml").write_text("\n".join(table))
    Path("game.jsonl").write_text("\n".join(map(json.dumps, log)))

    run = referee("judge", "game.jsonl", "--json")

    state = run.lines[-1]
    assert "; ".join(map(in_brief, run.rulings)) == rulings
    assert [*state["cards"].values(), state["pile"]] == [int(count) for count in counts.split()]
    assert (run.status, run.err, state["t"]) == (0, "", pytest.approx(log[-1]["t"]))
