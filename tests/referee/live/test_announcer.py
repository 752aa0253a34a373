"""A test stands in for the page: it takes each sentence that the view offers."""

import json

import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from engine.taboo.events import TabooVerdict
from referee.games.registry import GAMES
from referee.games.taboo.web.view import view_of
from referee.live import announcer
from referee.pipeline.judging import judge
from referee.pipeline.source import open_source
from tests.referee.films import PITCHES
from tests.referee.live.running import until
from tests.referee.live.taboo_toys import TABLE

DECK = "snowman,winter,carrot,build\nrabbit,carrots,ears\nwinter,season,cold\nguitar,strings\n"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy computer must not let an offer go stale."""
    monkeypatch.setattr(announcer, "_STALE_S", 600.0)
    monkeypatch.setattr(announcer, "AFTER_A_TONE_S", 0.0)


def offered(room):
    return room.view()["speech"]["id"]


def said(room):
    """Says the next sentence, and returns its phrases."""
    voice, offer = room.session.announcer, until(lambda: offered(room))
    sentence, _ = voice.begin(offer)
    voice.note_sound(offer)
    voice.end(offer)
    return [(phrase.key, *phrase.values.values()) for phrase in sentence]


@pytest.fixture
def turn(taboo, tmp_path):
    """Ana is describing the first card of DECK."""
    (tmp_path / "cards.csv").write_text(DECK, encoding="utf-8")
    (path := tmp_path / "taboo.toml").write_text(f"{TABLE}turn_seconds = 600", encoding="utf-8")
    with taboo.open():
        taboo.session.start(GAMES.read(path, pytest.fail).table)
        taboo.wait(1)  # She has had time to read it.
        taboo.session.game.catch_up()
        yield taboo


def test_one_page_gets_a_call_and_the_game_is_deaf_before_it_has_the_words(room):
    with room.open():
        room.start()
        margin = room.race()["margin"]
        voice, offer = room.session.announcer, until(lambda: offered(room))
        assert room.of("speech") == []
        (phrase,), seconds = voice.begin(offer)
        assert phrase.values["name"] == "Ana"
        assert margin >= 1 or abs(phrase.values["n"] - 1000 * margin) < 1
        (bound,) = room.of("speech")
        assert bound["until"] - bound["at"] == pytest.approx(seconds + 0.5, abs=0.001)
        assert voice.begin(offer) is None
        voice.end(offer)
        ended = room.of("speech")[-1]
        assert ended["at"] == bound["at"] < ended["until"] - 0.49 < bound["until"]
        assert offered(room) is None
        until(lambda: room.of("din") and room.cues == ["go", "pile"])


def test_a_voice_takes_the_tones_place_unless_it_is_refused(room, monkeypatch):
    monkeypatch.setattr(announcer, "_SOUNDS_WITHIN_S", 600.0)
    with room.open():
        room.start()
        (voice := room.session.announcer).has_voice = True
        room.race()
        offer = until(lambda: offered(room))
        assert voice.begin(offer)
        assert room.session.sounds.latest == (1, "cue/go")
        voice.end(offer)
        assert room.session.sounds.latest == (2, "cue/pile")
        assert not voice.has_voice


def test_a_page_that_has_gone_leaves_the_tone_and_an_old_call_is_not_said(room, monkeypatch):
    monkeypatch.setattr(announcer, "_STALE_S", 0.8)
    with room.open():
        room.start()
        (voice := room.session.announcer).has_voice = True
        room.race()
        until(lambda: room.cues == ["go", "pile"])
        assert not voice.has_voice
        until(lambda: offered(room) is None)
        assert room.of("speech") == []


def test_a_page_that_dies_in_a_sentence_deafens_the_game_only_for_its_bound(taboo, monkeypatch):
    monkeypatch.setattr(announcer, "_LONGEST_S", 0.1)
    with taboo.open():
        taboo.is_talking = True
        taboo.start()
        assert taboo.session.announcer.begin(until(lambda: offered(taboo)))
        (speech,) = taboo.of("speech")
        until(lambda: any(b.t > speech["until"] and b.samples.max() > 0.1 for b in taboo.heard))
        until(lambda: offered(taboo) is None)


def test_a_newer_call_replaces_the_sentence_and_a_lost_camera_is_told(room):
    with room.open():
        room.start()
        room.race()
        older = until(lambda: offered(room))
        room.act("undo")
        assert room.session.announcer.begin(older) is None
        assert said(room) == [("cancelled",)]
        room.faults["0"] = "lost"
        assert said(room) == [("lost.camera",)]


@pytest.mark.parametrize(("setting", "cues"), [("speak", ["go", "pile"]), ("sounds", [])])
def test_a_setting_switches_speech_off(room, setting, cues):
    with room.open():
        room.act("settings", **{setting: False})
        room.start()
        room.session.announcer.has_voice = True
        room.race()
        assert offered(room) is None
        until(lambda: room.cues == cues)


def test_a_rematch_does_not_hear_the_end_of_the_last_games_sentence(room):
    with room.open():
        room.start()
        room.race()
        assert room.session.announcer.begin(until(lambda: offered(room)))
        room.number = 0
        room.act("end")
        room.act("rematch")
        assert room.of("speech")[-1]["at"] == 0 < room.of("speech")[-1]["until"]


def test_neither_the_game_nor_judging_its_recording_hears_it(room, tmp_path, monkeypatch):
    monkeypatch.setattr(announcer, "ECHO_S", 0.2)
    tone = (0.5 * np.sin(2 * np.pi * PITCHES["cat"] * np.arange(400) / SAMPLE_RATE)).astype("f")
    voice_blocks = []
    room.sound = lambda: voice_blocks.pop() if voice_blocks else np.zeros(400, np.float32)

    def words_in_the_recording():
        source = open_source(GAMES, tmp_path / "game", None, print)
        return [line.word for line in judge(source, print) if getattr(line, "type", "") == "word"]

    with room.open(out=tmp_path / "game"):
        room.start()
        room.race()
        voice, offer = room.session.announcer, until(lambda: offered(room))
        assert voice.begin(offer)
        until(lambda: room.of("din"))
        voice_blocks += [tone] * 8
        until(lambda: not voice_blocks)
        voice.end(offer)
        until(lambda: room.session.game.state.t > room.of("speech")[-1]["until"])
        room.act("end")
    assert room.of("word") == words_in_the_recording() == []
    lines = (log := tmp_path / "game" / "events.jsonl").read_text(encoding="utf-8").splitlines()
    log.write_text("".join(f"{each}\n" for each in lines if "speech" not in each), encoding="utf-8")
    assert set(words_in_the_recording()) == {"cat"}


def test_taboo_is_told_from_the_first_speaker_to_the_winner(taboo):
    with taboo.open():
        taboo.start()
        assert said(taboo) == [("first", "Ana", "Red")]
        taboo.act("start_turn")
        taboo.act("pass")
        assert offered(taboo) is None
        for speaker in ("Cleo", "Ben", "Dan"):
            taboo.run_out()
            assert said(taboo) == [("time_up",)]
            assert said(taboo) == [("score", "Red", 0, "Blue", 1), ("next", speaker)]
            assert offered(taboo) is None
            taboo.act("start_turn")
        taboo.run_out()
        assert said(taboo) == [("team_wins", "Blue", 1, 0)]


def test_the_buzzer_never_waits_and_the_word_is_said_as_it_was_heard(turn):
    turn.session.announcer.has_voice = True
    turn.say("built")
    assert offered(turn)
    assert turn.session.sounds.latest[1] == "cue/buzz"
    assert "built" not in json.dumps(view_of(turn.session, True, "scoreboard"))
    assert said(turn) == [("buzz.word", "built")]


@pytest.mark.parametrize("word", ["snowman", "snowmen", "snow", "carrot"])
def test_a_buzz_keeps_back_the_target_and_a_word_of_the_next_card(turn, word):
    turn.say(word)
    assert said(turn) == [("buzz",)]
    assert turn.of("buzz")[0]["heard"] == word


@pytest.mark.parametrize("action", ["undo", "pass"])
def test_a_word_is_not_said_once_a_card_that_has_it_is_in_play(turn, action):
    turn.say("winter")
    offer = until(lambda: offered(turn))
    turn.wait(2)
    turn.act(action)
    assert "winter" in json.dumps(turn.card())
    assert offered(turn) is turn.session.announcer.begin(offer) is None


def test_a_suggestion_waits_for_the_turns_end_and_its_word_is_never_said(turn):
    turn.say("snowman", None)
    turn.say("winter", "speaker", 0.5)
    assert offered(turn) is None
    assert len(turn.of("suggestion")) == 2
    turn.act("confirm")
    assert said(turn) == [("buzz",)]


def test_a_late_buzz_does_not_talk_over_the_next_clue(turn):
    turn.say("snowman", "other")
    turn.wait(1.05)
    turn.session.game.obey(TabooVerdict(0.0, turn.of("word")[0]["t"], "buzzed", True, "snowman"))
    assert turn.of("buzz")
    assert offered(turn) is None


def test_a_printed_card_that_is_read_stops_a_word_of_it(taboo):
    with taboo.open():
        taboo.start(deck=None, cards="printed")
        taboo.act("start_turn")
        taboo.cards.put(("snowman", ("winter", "carrot")))
        until(taboo.card)
        taboo.say("winter")
        assert offered(taboo)
        taboo.cards.put(("winter", ("season", "cold")))
        until(taboo.card)
        assert offered(taboo) is None
