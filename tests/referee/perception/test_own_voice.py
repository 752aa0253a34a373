"""The stretches in which the referee talks are kept from every detector."""

import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from engine.events import Din, Speech, Word
from referee.games.registry import GAMES
from referee.games.slapping.perceiver import SlapPerceiver
from referee.games.slapping.photo_finish import PhotoFinish
from referee.games.slapping.race_buffer import weigh_races
from referee.games.tacocat.detectors import NoWords
from referee.media.file import SoundBlock
from referee.perception.own_voice import OwnVoice
from referee.perception.report import Report
from tests.referee.films import TABLE
from tests.referee.games.slapping.test_photo_finish import RACE, thuds

SPEECH = Speech(0.0, 2.0, 3.3)


def blocks_of(sound, microphone=0, size=480):
    starts = range(0, len(sound), size)
    return [SoundBlock(n / SAMPLE_RATE, sound[n : n + size], microphone) for n in starts]


def room(level, *bangs):
    sound = np.random.default_rng(1).normal(0, level, 5 * SAMPLE_RATE).astype(np.float32)
    for t in bangs:
        sound[round(t * SAMPLE_RATE) :][:800] *= 200
    return sound


@pytest.fixture
def perceiver(tmp_path):
    (path := tmp_path / "table.toml").write_text(TABLE, encoding="utf-8")
    table = GAMES.read(path, pytest.fail).table
    return lambda *commands: SlapPerceiver(table, None, NoWords(), commands=commands)


def test_each_microphone_hears_its_own_background_in_the_stretch_and_all_else_as_it_was():
    own_voice, inside = OwnVoice([SPEECH]), slice(32_000, 52_800)
    for microphone, level in enumerate((0.001, 0.004)):  # The second comes wholly after the first.
        sound = room(level, 1.0, 2.0, 3.2, 4.0)
        cleared = [own_voice.taken_out_of(each) for each in blocks_of(sound, microphone)]
        heard = np.concatenate([each.samples for each in cleared])
        assert heard[inside].std() == pytest.approx(level, rel=0.15)
        assert np.array_equal(np.delete(heard, inside), np.delete(sound, inside))
        assert abs(sound[inside]).max() > 100 * level


def test_the_end_of_a_sentence_replaces_its_bound_but_not_the_next_sentence():
    own_voice = OwnVoice([Speech(0, 1.0, 9.0), Speech(0, 2.0, 4.0), Speech(0, 7.0, 6.0)])
    assert own_voice.between(0, 99) == [(1.0, 9.0)]
    own_voice.add(Speech(0, 1.0, 2.5))
    assert own_voice.between(0, 99) == [(1.0, 4.0)]
    assert own_voice.between(4.1, 99) == own_voice.between(0, 0.9) == []


def test_its_voice_makes_no_thud_and_is_a_din_to_the_rules(perceiver):
    def heard(*commands):
        reports = [*map(perceiver(*commands).take, blocks_of(room(0.001, 1.0, 2.5, 4.0)))]
        loud = (thud for report in reports for thud in report.thuds if thud.rise_db > 20)
        thuds = [round(thud.t, 1) for thud in loud]
        return thuds, [event for report in reports for event in report.events]

    assert heard() == ([1.0, 2.5, 4.0], [])
    thuds, dins = heard(SPEECH)
    assert thuds == [1.0, 4.0]
    assert all(isinstance(each, Din) for each in dins)
    assert [round(each.t, 1) for each in dins] == [2.0, 2.5, 3.0, 3.3]


def test_a_word_that_a_stretch_may_have_cut_can_cost_nobody_a_pile(perceiver):
    words = perceiver(SPEECH).report([Word(t, "cat") for t in (1.2, 1.8, 3.6, 3.8)]).events
    assert words == [Word(1.2, "cat"), Word(1.8, "cat", 0.75), Din(3.6), Word(3.8, "cat")]


def test_a_race_that_it_talked_into_is_timed_by_the_picture_alone():
    def heard(*commands):
        race = Report(RACE, 3.0, 3.0, 3.0, thuds(*(slap.t for slap in RACE)), 3.0)
        (report,) = weigh_races([race], PhotoFinish(), own_voice=OwnVoice(commands))
        return {slap.evidence.heard is not None for slap in report.events if slap.evidence}

    assert True in heard(SPEECH)
    assert heard(Speech(0.0, 0.0, RACE[0].t)) == {False}
