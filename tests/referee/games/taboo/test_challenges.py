"""A call is challenged at a live table, and the buzzer is pressed as people press it."""

import pytest

from tests.referee.games.taboo.test_live_game import refusal, rulings, turn
from tests.referee.live.running import logged, until

__all__ = ["turn"]

CALLS = {
    "buzz": lambda room: room.say(room.card()["forbidden"][0]),
    "guess": lambda room: room.say(room.card()["target"], "other"),
    "buzzer": lambda room: room.act("buzz_in"),
    "got it": lambda room: room.act("guessed"),
    "pass": lambda room: room.act("pass"),
    "slip?": lambda room: room.say(room.card()["forbidden"][0], None),
    "target?": lambda room: room.say(room.card()["target"], None),
    "guess?": lambda room: room.say(room.card()["target"], "other", 0.6),
}


def challenged(room, kind):
    """Makes a call of this kind, challenges it, and returns its card."""
    card = room.card()
    CALLS[kind](room)
    game = room.game()
    assert game["is_running"]
    room.act("challenge", call=(game["suggestion"] or game["call"])["number"])
    return card


@pytest.mark.parametrize(
    ("kind", "outcome", "score"),
    [
        ("buzz", "buzzed", [0, 1]),
        ("buzz", "guessed", [1, 0]),
        ("buzz", None, [0, 0]),
        ("guess", "guessed", [1, 0]),
        ("guess", "buzzed", [0, 1]),
        ("guess", None, [0, 0]),
        ("buzzer", None, [0, 0]),
        ("got it", None, [0, 0]),
        ("pass", "passed", [0, 1]),
        ("pass", None, [0, 0]),
        ("slip?", "buzzed", [0, 1]),
        ("slip?", None, [0, 0]),
        ("target?", "guessed", [1, 0]),
        ("guess?", "guessed", [1, 0]),
        ("guess?", None, [0, 0]),
    ],
)
def test_the_clock_waits_for_the_answer_and_keeps_its_time(turn, kind, outcome, score):
    card = challenged(turn, kind)
    left = turn.view()["seconds_left"]
    turn.wait(30)
    assert (turn.view()["seconds_left"], turn.card()) == (left, None)
    turn.act("settle", outcome=outcome)
    game, (resume,) = turn.game(), turn.of("resume")
    assert (game["is_running"], game["challenge"], game["suggestion"]) == (True, None, None)
    assert turn.session.game.state.turn.ends_at - resume["t"] == pytest.approx(left, abs=0.01)
    assert (turn.score(), game["card"] == card) == (score, outcome is None)


def test_nothing_decides_the_waiting_card_and_the_first_answer_counts(turn):
    challenged(turn, "buzz")
    waiting = turn.of("dealt")[-1]["target"]
    assert waiting not in str(turn.view())
    turn.say(waiting, "other")
    taps = ("pass", "guessed", "buzz_in", "undo", "confirm")
    assert {refusal(turn, do) for do in taps} == {"challenged"}
    turn.act("challenge")
    turn.act("resume")
    assert refusal(turn, "settle", outcome="passed") == "bad_input"
    assert refusal(turn, "settle", call=7, outcome=None) == "stale"
    assert (turn.score(), turn.game()["is_running"], len(turn.of("challenge"))) == (
        [0, 1],
        False,
        1,
    )
    turn.act("settle", outcome="buzzed")
    assert (refusal(turn, "settle", outcome=None), turn.card()["target"]) == ("settled", waiting)


def test_with_no_call_there_is_nothing_to_challenge(turn):
    assert (refusal(turn, "challenge"), turn.game()["is_running"]) == ("stale", True)


def test_settling_ends_no_other_pause(turn):
    challenged(turn, "pass")
    turn.act("pause")
    turn.act("settle", outcome="passed")
    assert (turn.game()["is_paused"], turn.of("resume")) == (True, [])
    turn.act("resume")
    turn.act("challenge")
    turn.faults[""] = "lost"
    until(lambda: turn.game()["awaited"])
    turn.act("settle", outcome=None)
    assert (turn.game()["awaited"]["kind"], len(turn.of("resume"))) == ("microphone", 1)


def test_a_point_is_heard_again_and_the_card_waits_for_its_end(turn):
    challenged(turn, "guess")
    call = turn.game()["challenge"]["call"]
    turn.may_end.clear()
    turn.act("replay", call=call["number"])
    turn.act("settle", outcome="guessed")
    assert (turn.game()["is_running"], turn.card()) == (False, None)
    turn.may_end.set()
    until(turn.card)
    assert len(turn.clips[0]) > 0


def test_a_suggestion_on_the_next_card_goes_with_that_card(turn):
    card = turn.card()
    turn.act("guessed")
    point = turn.game()["call"]["number"]
    turn.say(turn.card()["forbidden"][0], None)
    turn.act("challenge", call=point)
    turn.act("settle", outcome=None)
    assert (turn.card(), turn.game()["suggestion"]) == (card, None)


def test_an_earlier_card_is_challenged_between_turns(turn):
    for do in ("guessed", "pass", "guessed"):
        turn.act(do)
        turn.wait(5)
    turn.run_out()
    first = turn.game()["last_turn"]["cards"][0]
    turn.act("challenge", call=first["call"]["number"])
    assert turn.game()["challenge"]["target"] == first["target"]
    assert refusal(turn, "start_turn") == "challenged"
    turn.act("settle", outcome=None)
    outcomes = [card["outcome"] for card in turn.game()["last_turn"]["cards"]]
    assert (outcomes, turn.score()) == ([None, "passed", "guessed", None], [1, 1])


@pytest.mark.parametrize(("last_line", "seconds"), [(None, 5), ("pause", 5), ("challenge", 0)])
def test_a_challenge_outlives_a_crash(taboo, referee, last_line, seconds):
    with taboo.open():
        taboo.start()
        taboo.act("start_turn")
        card = challenged(taboo, "buzz")
        folder, left = taboo.session.game.recorder.folder, taboo.view()["seconds_left"]
        taboo.wait(seconds)
        taboo.say("hello")
    if last_line:
        log = (folder / "events.jsonl").read_text()
        end = log.index("\n", log.index(f'{{"type": "{last_line}"'))
        (folder / "events.jsonl").write_text(log[: end + 1])
    with taboo.open():
        taboo.act("resume_game", name=folder.name)
        assert taboo.game()["challenge"]["call"]["heard"] == card["forbidden"][0]
        assert taboo.view()["seconds_left"] == pytest.approx(left, abs=1)
        taboo.act("settle", outcome=None)
        assert (taboo.card(), taboo.score(), taboo.game()["is_paused"]) == (card, [0, 0], True)
        taboo.act("end")
    again = referee("judge", folder / "events.jsonl", "--json").lines
    assert rulings(again) == rulings(logged(folder))


@pytest.mark.parametrize(
    ("kind", "note"),
    [("guess", "replaces_guess"), ("buzz", "adds_nothing"), ("pass", "adds_nothing")],
)
def test_a_buzzer_just_after_a_card_is_meant_for_it(taboo, kind, note):
    with taboo.open():
        taboo.start(buzzer_seconds=60)
        taboo.act("start_turn")
        deal = taboo.game()["deal"]
        CALLS[kind](taboo)
        following = taboo.card()
        taboo.act("buzz_in", deal=deal)
        assert (taboo.score(), taboo.card()) == ([0, 1], following)
        assert taboo.game()["call"]["note"] == note
        taboo.wait(61)
        assert refusal(taboo, "buzz_in", deal=deal) == "stale_card"


def test_a_buzz_that_replaced_a_guess_is_taken_back_to_the_guess(taboo):
    with taboo.open():
        taboo.start(buzzer_seconds=60)
        taboo.act("start_turn")
        CALLS["guess"](taboo)
        guess = taboo.game()["call"]["number"]
        taboo.wait(1.4)
        taboo.act("buzz_in")
        taboo.act("challenge")
        taboo.act("settle", outcome=None)
        assert (taboo.score(), taboo.game()["call"]["type"]) == ([1, 0], "cancelled")
        taboo.act("challenge", call=guess)
        assert taboo.game()["challenge"]["call"]["number"] == guess


def test_the_last_card_is_answered_after_the_turn_which_says_why_it_asked(turn):
    turn.say(turn.card()["forbidden"][0], "speaker", 0.6)
    CALLS["target?"](turn)
    CALLS["target?"](turn)
    turn.run_out()
    game = turn.game()
    assert (game["suggestion"]["because"], game["last_turn"]["doubts"]) == (
        "voice",
        ["voice", "word"],
    )
    assert refusal(turn, "buzz_in") == "no_turn"
    turn.act("guessed", deal=game["suggestion"]["deal"])
    assert turn.score() == [1, 0]
    turn.act("start_turn")
    turn.run_out()
    assert turn.game()["last_turn"]["doubts"] == []
