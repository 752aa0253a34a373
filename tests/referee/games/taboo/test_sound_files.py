"""Taboo is judged from the files of two microphones, by a toy that hears tones as words."""

import json
import math
import shutil
from pathlib import Path

import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from engine.taboo.events import Said
from referee import api
from referee.games.taboo import detectors
from referee.live.track_writer import TrackWriter
from referee.media.file import SoundBlock
from referee.review.replay.footage_reader import FootageReader
from tests.referee.films import TABLE as TACOCAT
from tests.referee.films import write_film, write_sound

TABLE = """\
game = "taboo"
teams = { Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }
deck = "cards.csv"
shuffle = false
"""
BOTH = 'microphones = ["room", "speaker"]\n'
PITCHES = {"winter": 400, "piano": 800, "stripes": 1200}
# The speaker slips, a guesser scores, and the speaker slips again.
TALK = [(1, "winter", "speaker"), (3, "piano", "room"), (6, "stripes", "speaker")]
CALLS = ["buzzed", "guessed", "buzzed"]
SECONDS = 8


class LouderPlace:
    """A word is the speaker's if it is louder there. With one microphone it cannot tell."""

    def __init__(self, dictation, lexicon, voices, microphones):
        self.places, self.began, self.now, self.heard = microphones, math.inf, 0.0, {}

    def add(self, t, samples, microphone):
        self.now = max(self.now, t)
        if samples.std() > 0.01:
            self.began = min(self.began, t)
            self.heard.setdefault(self.places[microphone], []).extend(samples)

    def listen(self, focus):
        if self.now < self.began + 0.6:
            return []
        t, heard, self.began, self.heard = self.began, self.heard, math.inf, {}
        louder = max(heard, key=lambda place: np.std(heard[place]))
        word = max(PITCHES, key=lambda each: strength(heard[louder], each))
        voice = None if len(heard) == 1 else "speaker" if louder == "speaker" else "other"
        return [Said(t, word, voice)]

    def finish(self):
        return []


def strength(samples, word):
    turns = 2j * np.pi * PITCHES[word] * np.arange(len(samples)) / SAMPLE_RATE
    return abs(np.dot(samples, np.exp(turns)))


def heard_at(place, near=0.4, far=0.05, seconds=SECONDS):
    t = np.arange(seconds * SAMPLE_RATE) / SAMPLE_RATE
    sound = np.random.default_rng(0).normal(0, 0.001, len(t))
    for at, word, where in TALK:
        tone = np.sin(2 * np.pi * PITCHES[word] * t) * (t >= at) * (t < at + 0.3)
        sound += (near if where == place else far) * tone
    return sound


def calls(run):
    assert run.status == 0, run.err
    return [
        line["reason"] if line["type"] == "point" else "asked"
        for line in run.of("point", "suggestion")
    ]


@pytest.fixture(autouse=True)
def files(referee, monkeypatch):
    monkeypatch.setattr(detectors, "TurnListener", LouderPlace)
    monkeypatch.setattr(detectors, "choose_dictation", lambda *_: None)
    Path("table.toml").write_text(TABLE + BOTH)
    Path("cards.csv").write_text("snowman,winter,cold\npiano,keys,music\ntiger,stripes,cat\n")
    write_sound("room.wav", [heard_at("room")])
    write_sound("near.wav", [heard_at("speaker")])
    write_sound("both.wav", [heard_at("room"), heard_at("speaker")])


@pytest.mark.parametrize("inputs", [["room.wav", "near.wav"], ["both.wav"]])
def test_each_microphone_is_recorded_and_judged_again_alike(referee, inputs):
    first = referee("judge", *inputs, "--out", "game", "--json")
    assert calls(first) == CALLS
    assert "warning" not in first.err.lower()
    assert sorted(path.name for path in Path("game").glob("*.mkv")) == [
        "sound-1.mkv",
        "sound-2.mkv",
    ]
    again = referee("judge", "game", "--json")
    assert (calls(again), again.err) == (CALLS, "")


def test_the_files_come_in_the_tables_order(referee):
    Path("table.toml").write_text(TABLE + 'microphones = ["Speaker", "room"]')
    words = referee("observe", "near.wav", "room.wav", "--json").of("word")
    assert [word["voice"] for word in words] == ["speaker", "other", "speaker"]
    assert list(api.observe([Path("near.wav"), "room.wav"])) == words


def test_with_one_microphone_the_channels_are_mixed(referee):
    Path("table.toml").write_text(TABLE)
    words = referee("observe", "both.wav", "--json").of("word")
    assert [(word["word"], word.get("voice")) for word in words] == [(w, None) for _, w, _ in TALK]


def test_a_films_own_sound_is_the_first_microphone(referee):
    write_film("film.mkv", SECONDS, said_at={})
    run = referee("judge", "film.mkv", "near.wav", "--out", "game", "--json", "--slow-motion", 1)
    assert run.status == 0
    sounds = FootageReader(Path("game"), pytest.fail).sounds
    assert {n: file.path.name for n, file in sounds.items()} == {
        0: "camera-1.mkv",
        1: "sound-2.mkv",
    }


def test_a_stereo_film_keeps_its_picture_and_each_channel(referee):
    write_film("film.mkv")
    assert referee("judge", "film.mkv", "--out", "game", "--slow-motion", 1).status == 0
    footage = FootageReader(Path("game"), pytest.fail)
    assert list(footage.pictures) == [0]
    assert [np.abs(footage.samples_of(n, 0, 4)).max() > 0.1 for n in (0, 1)] == [False, True]


def test_a_microphone_that_falls_silent_leaves_the_other_listening(referee):
    near = heard_at("speaker", seconds=12)
    near[5 * SAMPLE_RATE :] = 0
    write_sound("near.wav", [near])
    write_sound("room.wav", [heard_at("room", seconds=12)])
    run = referee("judge", "room.wav", "near.wav", "--json")
    assert calls(run) == ["buzzed", "guessed", "asked"]
    assert [line["sound"] for line in run.of("senses")] == [True]
    assert "Microphone 2 (near.wav) is silent from 5." in run.err


def test_the_sound_is_lost_only_with_its_last_microphone(referee):
    dying = np.array([heard_at("room", seconds=16), heard_at("speaker", seconds=16)])
    dying[0, 4 * SAMPLE_RATE :] = dying[1, 8 * SAMPLE_RATE :] = 0
    senses = referee("judge", write_sound("both.wav", dying), "--json").of("senses")
    assert [(round(line["t"]), line["sound"]) for line in senses] == [(0, True), (8, False)]


def test_a_microphone_that_joins_late_and_drops_out_stays_on_the_clock(referee):
    referee("judge", "room.wav", "near.wav", "--out", "game")
    Path("game/sound-2.mkv").unlink()
    assert "game lacks sound-2.mkv" in referee("judge", "game").err
    writer, near = TrackWriter(Path("game"), "sound-2", 0), heard_at("speaker")
    for number, block in enumerate(np.split(near.astype(np.float32), SECONDS * 40)):
        if 2 <= (t := number / 40) < 4 or t >= 5.5:
            writer.add(SoundBlock(t, block))
    writer.close()
    run = referee("observe", "game", "--json")
    voices = [(round(word["t"], 1), word.get("voice")) for word in run.of("word")]
    assert (voices, run.err) == ([(1, None), (3, "other"), (6, "speaker")], "")


def test_a_dispute_keeps_both_microphones(referee):
    referee("judge", "both.wav", "--out", "game")
    run = referee("dispute", "game", "--call", 3, "--right", "--out", "test", "--json")
    assert run.of("test")[0]["passes"]
    assert calls(referee("judge", "test", "--json"))[-1] == "buzzed"


def test_the_replay_plays_a_faint_guesser_as_loud_as_the_speaker(referee):
    write_sound("room.wav", [heard_at("room", near=0.05, far=0)])
    write_sound("near.wav", [heard_at("speaker", near=0.9, far=0)])
    referee("judge", "room.wav", "near.wav", "--out", "game")
    sound = FootageReader(Path("game"), pytest.fail).samples(0, 4)
    assert strength(sound, "piano") == pytest.approx(strength(sound, "winter"), rel=0.15)


def test_files_that_may_not_begin_together_are_warned_of(referee):
    write_sound("near.wav", [heard_at("speaker", seconds=10)])
    assert "near.wav is 2.0 s longer than room.wav" in referee("judge", "room.wav", "near.wav").err


@pytest.mark.parametrize(
    ("table", "inputs", "message"),
    [
        (TABLE + BOTH, ["room.wav"], "lists 2 microphones. Name 2 files"),
        (TABLE, ["room.wav", "near.wav"], 'microphones = ["room", "speaker"]'),
        (TABLE + BOTH, ["room.wav", "./room.wav"], "it is named twice"),
        (TABLE + BOTH, ["room.wav", "gone.wav"], "gone.wav: there is no such file"),
        (TABLE + BOTH, ["room.wav", "mute.mkv"], "mute.mkv: there is no sound in it"),
        (TABLE + BOTH, ["log.jsonl", "near.wav"], "log.jsonl is judged by itself"),
        (TABLE + 'microphones = ["speakers"]', ["room.wav"], 'Did you mean "speaker"?'),
        (TABLE + 'microphones = "speaker"', ["room.wav"], "Write it as a list of 1 to 16 places"),
        (TABLE + "microphones = []", ["room.wav"], "Write it as a list of 1 to 16 places"),
        (TABLE + "microphones = [1, 2]", ["room.wav"], "Write it as a list of 1 to 16 places"),
        (TACOCAT, ["room.wav", "near.wav"], "listens to one microphone"),
        (BOTH + TACOCAT, ["both.wav"], 'Unknown key "microphones"'),
    ],
)
def test_microphones_that_do_not_fit_the_table_are_refused(referee, table, inputs, message):
    Path("table.toml").write_text(table)
    Path("log.jsonl").write_text(json.dumps({"type": "start_turn", "t": 0}))
    write_film("mute.mkv", 0.2, sound=None)
    run = referee("judge", *inputs, "--out", "game")
    assert (run.status, Path("game").exists()) == (2, False)
    assert message in run.err


def test_taco_cat_leaves_out_a_second_microphone_and_says_so(referee, toy_detectors):
    Path("table.toml").write_text(TACOCAT)
    referee("judge", write_film("chant.mkv", picture=None), "--out", "game")
    alone = referee("judge", "game", "--json")
    shutil.copy("game/sound-1.mkv", "game/sound-2.mkv")
    run = referee("judge", "game", "--json")
    assert alone.of("word")
    assert run.lines == alone.lines
    assert "sound-2.mkv is left out, as the table has no microphone 2" in run.err
