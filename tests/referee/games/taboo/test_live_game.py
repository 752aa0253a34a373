"""These tests play a live game of Taboo, with toy devices and a toy ear."""

import json
import shutil

import pytest

from audio.samples import SAMPLE_RATE
from referee.live import game as game_module
from referee.media.file import open_media
from referee.web.requests import Refusal
from tests.referee.films import write_film
from tests.referee.live.running import logged, until
from tests.referee.live.taboo_toys import DECK, TABLE

RULINGS = ("turn", "dealt", "buzz", "suggestion", "point", "time_up", "wins", "cancelled")


def rulings(lines):
    return [line for line in lines if line["type"] in RULINGS]


def refusal(room, do, **fields):
    with pytest.raises(Refusal) as refused:
        room.act(do, **fields)
    return refused.value.code


@pytest.fixture
def turn(taboo):
    with taboo.open():
        taboo.start()
        taboo.act("start_turn")
        yield taboo


def test_a_whole_game_is_ruled_sounded_stored_and_judged_alike(turn, referee):
    turn.say(turn.card()["target"], "other")
    turn.say(turn.card()["forbidden"][0])
    turn.act("pass")
    assert turn.score() == [1, 2]
    turn.run_out()
    outcomes = [card["outcome"] for card in turn.game()["last_turn"]["cards"]]
    assert outcomes == ["guessed", "buzzed", "passed", None]
    turn.act("choose_speaker", speaker="Dan")
    for _ in range(3):
        turn.act("start_turn")
        turn.run_out()
    assert [line["player"] for line in turn.of("turn")] == ["Ana", "Dan", "Ben", "Cleo"]
    assert turn.game()["winner"] == "Blue"
    best = {"name": "Ana", "team": "Red", "guessed": 1, "buzzed": 1, "passed": 1}
    assert turn.game()["speakers"][0] == best
    until(lambda: "time_up" in turn.cues)
    assert turn.cues[:3] == ["go", "point", "buzz"]
    folder = turn.session.game.recorder.folder
    turn.act("rematch")
    assert turn.score() == [0, 0]
    assert turn.tables[0].setup.seed != turn.tables[1].setup.seed
    again = referee("judge", folder / "events.jsonl", "--json").lines
    assert rulings(again) == rulings(logged(folder))
    listed = referee("recordings").out
    assert "Taboo: Red (Ana, Ben) against Blue (Cleo, Dan); won by Blue" in listed


def test_a_tap_for_a_card_that_has_gone_is_refused(turn):
    deal = turn.game()["deal"]
    turn.say(turn.card()["target"], "other")
    turn.wait(2)
    codes = {refusal(turn, do, deal=deal) for do in ("pass", "guessed", "buzz_in")}
    assert (codes, turn.score()) == ({"stale_card"}, [1, 0])
    turn.act("pass", deal=deal + 1)
    calls = turn.game()["calls"]
    turn.act("undo", call=calls)
    assert (refusal(turn, "undo", call=calls), turn.score()) == ("stale", [1, 0])
    turn.run_out()
    assert refusal(turn, "guessed") == "no_turn"


def test_a_suggestion_is_confirmed_only_as_it_was_shown(turn):
    first, second = turn.card()["forbidden"][:2]
    turn.say(first, None)
    earlier = turn.game()["suggestion"]
    turn.say(second, None)
    assert refusal(turn, "confirm", call=earlier["number"]) == "stale"
    turn.act("confirm", call=turn.game()["suggestion"]["number"])
    call = turn.game()["call"]
    assert (call["type"], call["heard"], call["rule"]) == ("buzz", second, "word")
    assert (turn.game()["suggestion"], turn.score()) == (None, [0, 1])


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("set_score", {"team": "Green", "points": 1}),
        ("set_score", {"team": "Red", "points": -1}),
        ("set_score", {"team": "Red"}),
        ("start_turn", {"speaker": "Cleo"}),
        ("choose_speaker", {"speaker": ["Ana"]}),
    ],
)
def test_a_command_that_fits_no_one_is_refused(taboo, do, fields):
    with taboo.open():
        taboo.start()
        assert refusal(taboo, do, **fields) == "bad_input"
        assert not rulings(taboo.lines)


def test_nothing_counts_while_a_buzz_is_played_back(turn):
    turn.say(turn.card()["forbidden"][0])
    call = until(lambda: turn.game()["call"]["has_sound"] and turn.game()["call"])
    slip = turn.card()["forbidden"][0]
    turn.may_end.clear()
    turn.act("replay", call=call["number"])
    left = turn.view()["seconds_left"]
    turn.say(slip)
    assert refusal(turn, "replay", call=call["number"]) == "not_now"
    assert (turn.score(), turn.view()["seconds_left"]) == ([0, 1], left)
    turn.may_end.set()
    until(lambda: turn.game()["is_running"])
    assert 0 < len(turn.clips[0]) <= 3.6 * SAMPLE_RATE
    assert "pause" not in turn.cues


def test_an_ear_that_is_busy_holds_up_no_button_and_loses_no_sound(turn):
    turn.may_think.clear()
    blocks = turn._blocks
    until(lambda: turn._blocks > blocks + 10)
    turn.act("guessed")
    assert turn.score() == [1, 0]
    turn.may_think.set()
    turn.act("end")
    recent = turn.session.game.board.sounds._recent
    assert [block.t for block in turn.heard] == [block.t for block in recent][: len(turn.heard)]
    assert len(turn.heard) >= max(len(recent) - 1, 10)


def test_a_microphone_that_is_lost_pauses_the_turn_until_it_is_back(turn):
    until(lambda: turn.heard)
    turn.faults[""] = "lost"
    until(lambda: turn.of("pause"))
    assert turn.game()["awaited"]["kind"] == "microphone"
    del turn.faults[""]
    until(lambda: turn.of("resume"))
    assert [line["sound"] for line in turn.of("senses")] == [True, False, True]


def test_with_no_device_the_timer_runs_and_the_buttons_work(taboo):
    taboo.faults = {"": "missing", "0": "missing"}
    with taboo.open():
        taboo.act("settings", watch=True)
        until(lambda: len(taboo.view()["faults"]) == 2)
        taboo.start(turn_seconds=0.2)
        taboo.act("start_turn")
        until(lambda: taboo.of("time_up"))
        taboo.act("set_score", team="Red", points=3)
        assert (taboo.score(), taboo.game()["listens"], taboo.of("pause")) == ([3, 0], False, [])
        assert [fault["kind"] for fault in taboo.view()["faults"]] == ["microphone"]


def test_printed_cards_open_the_camera_and_wait_for_it(taboo):
    with taboo.open():
        assert taboo.view()["cameras"] == []
        taboo.start(deck=None, cards="printed")
        taboo.act("start_turn")
        assert taboo.card() is None
        taboo.cards.put(("kettle", ("boil", "tea")))
        assert until(taboo.card)["target"] == "kettle"
        taboo.faults["0"] = "lost"
        until(lambda: taboo.of("pause"))


def test_a_failure_of_the_ear_reaches_the_main_thread(turn):
    turn.words.put(())
    until(lambda: turn.session.game.is_over)
    with pytest.raises(TypeError):
        turn.session.poll()


def test_a_long_pause_is_not_recorded(turn, monkeypatch):
    monkeypatch.setattr(game_module, "_RESTS_AFTER_S", 0.1)
    turn.act("pause")
    until(lambda: turn.game()["recording"] == "resting")
    turn.act("resume")
    until(lambda: turn.game()["recording"] == "on")


@pytest.mark.parametrize("has_crashed", [False, True])
def test_a_turn_that_broke_off_comes_back_paused(taboo, referee, has_crashed):
    with taboo.open():
        taboo.start()
        taboo.act("start_turn")
        taboo.say(taboo.card()["forbidden"][0])
        card, folder = taboo.card(), taboo.session.game.recorder.folder
    if has_crashed:
        log = (folder / "events.jsonl").read_text()
        (folder / "events.jsonl").write_text(log[: log.index('{"type": "point"') + 20])
    with taboo.open():
        assert taboo.view()["recordings"][0]["can_resume"]
        taboo.act("resume_game", name=folder.name)
        game = taboo.game()
        assert (game["is_paused"], game["card"], taboo.score()) == (True, card, [0, 1])
        assert game["call"]["type"] == "buzz"
        taboo.act("resume")
        taboo.act("guessed")
        taboo.act("end")
    again = referee("judge", folder / "events.jsonl", "--json").lines
    assert rulings(again) == rulings(logged(folder))
    assert again[-1]["score"] == {"Red": 1, "Blue": 1}


@pytest.fixture
def taboo_table(tmp_path):
    (tmp_path / "cards.csv").write_bytes(DECK)
    (tmp_path / "taboo.toml").write_text(TABLE)
    return tmp_path / "taboo.toml"


def test_a_file_starts_the_first_turn_at_once_and_its_end_ends_the_game(
    taboo, taboo_table, referee, tmp_path
):
    write_film("talk.flac", 1, picture=None, sound="flac")
    options = ("--mic", "talk.flac", "--json", "--no-browser", "--port", 0)
    run = referee("play", "taboo", "--table", taboo_table, "--out", "game", *options)
    assert [(line["type"], line["t"]) for line in run.lines[:4]] == [
        (kind, 0) for kind in ("senses", "start_turn", "turn", "dealt")
    ]
    assert [line["type"] for line in run.lines[-2:]] == ["end", "state"]
    assert len(taboo.heard) == len(list(open_media(tmp_path / "talk.flac").sound()))
    assert (run.status, run.lines) == (0, logged(tmp_path / "game"))
    assert "has ended" in referee("play", "taboo", "--out", "game").err

    shutil.copytree(tmp_path / "game", tmp_path / "broken")
    unfinished = "".join(json.dumps(line) + "\n" for line in run.lines[:-2])
    (tmp_path / "broken" / "events.jsonl").write_text(unfinished)
    run = referee("play", "taboo", "--table", taboo_table, "--out", "broken", *options)
    assert (run.status, run.lines[0]["type"]) == (0, "pause")


def test_a_table_or_a_recording_of_the_other_game_is_named(referee, taboo_table, table, tmp_path):
    for game, own in (("tacocat", table), ("taboo", taboo_table)):
        (tmp_path / "log.jsonl").write_text('{"type": "pause", "t": 1}\n')
        assert referee("judge", "log.jsonl", "--table", own, "--out", game).status == 0
        other = "taboo" if game == "tacocat" else "tacocat"
        for arguments in (("--table", own), ("--out", game)):
            run = referee("play", other, *arguments)
            assert (run.status, f"referee play {game}" in run.err) == (2, True)


def test_a_stall_cuts_no_word_short_and_forgets_no_card(taboo):
    with taboo.open():
        taboo.start(deck=None, cards="printed")
        taboo.act("start_turn")
        until(lambda: all(taboo.of("senses")[-1][sense] for sense in ("picture", "sound")))
        known = len(taboo.of("senses"))
        with taboo.session.game.at_present():
            taboo.session.game._zero -= 3  # Nothing has come from either device for so long.
        taboo.say("hello")
        assert (taboo.finished, len(taboo.of("senses"))) == ([], known)
    assert sorted(taboo.finished) == ["ear", "watcher"]
    assert [line["type"] for line in taboo.lines[-2:]] == ["pause", "state"]


def test_a_name_that_is_too_long_is_refused_and_not_cut(taboo):
    teams = [{"name": "Red", "players": ["A" * 25, "Ben"]}, {"name": "Blue", "players": ["C", "D"]}]
    with taboo.open():
        assert refusal(taboo, "table", teams=teams) == "bad_input"
