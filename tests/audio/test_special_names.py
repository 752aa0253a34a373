"""A special card's name is heard when it is said alone, and costs the chant nothing."""

from pathlib import Path

import numpy as np
import pytest

from audio.backends.keywords.engine import WhisperEngine
from audio.backends.whisper.special_names import SpecialNameRecogniser, name_recogniser
from audio.chant.listener import ChantListener
from audio.chant.special_names import ways_to_say
from audio.samples import SAMPLE_RATE
from bench.chant.trials import NAMES, listen
from engine.events import Din, End, Flip, Senses, TakesPile, Word
from engine.tacocat import EDITIONS, start, step
from referee.games.tacocat.detectors import chant_ear
from referee.games.tacocat.live.chant_practice import ChantTrial
from referee.games.tacocat.table import table_from
from referee.media.file import SoundBlock
from simulator.scripts.acts import CHANT
from tests.chanting import spoken

PACE = 1.1


def start_of(turn):
    return (turn + 0.7) * PACE


def heard(words, chant=CHANT, language="en", names=NAMES):
    listener = ChantListener(chant, language, names=names)
    return [report.event for report in listen(listener, spoken(words, pace=PACE))]


def test_each_usual_name_is_heard_once_from_its_start_and_is_no_din():
    said = ["taco", "gorilla", "groundhog", "narwhal"]
    events = heard(said)
    assert [getattr(event, "word", event) for event in events] == said
    assert [event.t for event in events] == pytest.approx([*map(start_of, range(4))], abs=0.1)


def test_a_name_in_place_of_the_due_word_takes_the_pile():
    table = table_from(Path("table.toml"), {"game": "tacocat", "players": ["Ana", "Ben"]})
    ear = chant_ear(table, pytest.fail)
    words = [*ear.process(SoundBlock(0.0, spoken(["taco", "gorilla"], pace=PACE))), *ear.finish()]
    flips = [Flip(start_of(0), "Ana", "goat"), Flip(start_of(1), "Ben", "gorilla")]
    state, rulings = start(table.setup), []
    for event in [Senses(0.0), *sorted([*flips, *words], key=lambda each: each.t), End(5.0)]:
        state, new = step(state, event)
        rulings += new
    assert [(type(each), each.player, each.reason) for each in rulings] == [
        (TakesPile, "Ben", "wrong_word")
    ]


def test_the_chant_is_heard_as_without_names_and_never_reaches_the_decoder(monkeypatch):
    monkeypatch.setattr(SpecialNameRecogniser, "recognise", lambda *_: pytest.fail("it was asked"))
    sound = spoken(CHANT[:3])
    with_names, without = (listen(ChantListener(CHANT, names=each), sound) for each in (NAMES, ()))
    assert with_names == without
    assert [report.event.word for report in without] == list(CHANT[:3])


def test_another_lone_word_is_a_din():
    assert {type(event) for event in heard(["oops", "waffle"])} == {Din}


def test_a_custom_name_and_a_translation_are_heard_beside_names_that_cannot_be():
    names = ["7", "", "x" * 5000, "groundhog", "panda"]
    events = heard(["marmota", "panda"], EDITIONS["portuguese"].chant, "pt", names)
    assert [event.word for event in events if isinstance(event, Word)] == ["groundhog", "panda"]


def test_a_translation_that_is_in_the_chant_is_no_name():
    assert ways_to_say(["groundhog"], "pt", ["gato", "marmota"]) == {"groundhog": "groundhog"}


def test_a_language_that_whisper_lacks_has_a_chant_and_no_names():
    assert name_recogniser(NAMES, CHANT, "klingon") is None
    assert WhisperEngine().listen(CHANT, "klingon", NAMES).add(np.zeros(9, np.float32)) == []


def test_a_shouted_name_makes_the_chant_no_fainter_and_breaks_no_trial_of_it():
    sound = spoken(["taco", "gorilla", "cat"], pace=PACE)
    shout = slice(*(round((start_of(turn) - 0.1) * SAMPLE_RATE) for turn in (1, 2)))
    sound[shout] *= 10
    trial = ChantTrial(ChantListener(CHANT, names=NAMES), EDITIONS["classic"], ["Ana", "Ben"])
    trial.process(SoundBlock(0.0, sound / 10))
    assert (trial.run, trial.latest) == (2, "cat")
