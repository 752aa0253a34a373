"""The rules are told of a hole in the picture or the sound, as a phone's Wi-Fi makes them."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest

from engine.events import Din, Stall, Word
from engine.taboo.events import SPEAKER, Said
from referee.games.registry import GAMES
from referee.games.slapping.perceiver import SlapPerceiver
from referee.games.taboo import perceiver as taboo
from referee.media.file import SoundBlock
from referee.perception.perceiver import Inputs
from vision.frame import Frame

TABLE = Path(__file__).parents[3] / "recordings" / "demo" / "table.toml"


class SeesNothing:
    settled = 0.0

    def process(self, frame):
        return []

    def finish(self):
        return []


@pytest.mark.parametrize(
    ("times", "stalls"),
    [([0.5, 0.6, 0.7], []), ([0, 0.1, 0.45, 0.5], [Stall(0.1, 0.45)]), ([0, 0.1, 3, 3.1], [])],
    ids=["a slow camera", "a short hole", "a lost picture"],
)
def test_only_a_short_hole_is_a_stall(times, stalls):
    perceiver = SlapPerceiver(GAMES.read(TABLE, pytest.fail).table, SeesNothing(), None)
    reports = [perceiver.take(Frame(t, np.zeros((2, 2, 3), np.uint8))) for t in times]
    assert [e for report in reports for e in report.events if isinstance(e, Stall)] == stalls


class HearsTheCutEnds(SeesNothing):
    """Like the real ear, it makes a word of what is left on each side of a hole."""

    def __init__(self, since, until):
        self.held, self.until = [Word(since - 0.1, "cat")], until

    def process(self, block):
        if block.t == self.until:
            return [*self.finish(), Word(block.t + 0.05, "goat")]
        return [Word(block.t, "taco")] if block.t == self.until + 0.5 else []

    def finish(self):
        held, self.held = self.held, []
        return held


@pytest.mark.parametrize("until", [1.5, 4.0])
def test_a_word_that_a_hole_in_the_sound_has_cut_can_cost_nobody_a_pile(until):
    table = GAMES.read(TABLE, pytest.fail).table
    perceiver = SlapPerceiver(table, None, HearsTheCutEnds(1.0, until))
    blocks = (SoundBlock(t, np.full(8000, 0.01, np.float32)) for t in (0, 0.5, until, until + 0.5))
    events = [event for block in blocks for event in perceiver.take(block).events]
    words = [(event.word, event.confidence) for event in events if isinstance(event, Word)]
    assert words == [("cat", 0.75), ("taco", 1.0)]
    assert Din(until) in events


@pytest.mark.parametrize(("microphones", "confidence"), [([0], 0.75), ([0, 1], 1.0)])
def test_a_word_of_taboo_is_in_doubt_only_if_no_microphone_had_its_end(
    monkeypatch, microphones, confidence
):
    monkeypatch.setattr(taboo, "SpeakerEar", lambda *_: SeesNothing())
    game = GAMES.read(TABLE.parents[1] / "taboo-en" / "table.toml", pytest.fail)
    perceiver = game.perceiver(Inputs([], microphones), game.start, pytest.fail)
    for t, microphone in product((0, 0.5, 1.0, 1.5), microphones):
        if (t, microphone) != (1.0, 0):
            perceiver.take(SoundBlock(t, np.full(8000, 0.01, np.float32), microphone))
    (said,) = perceiver.report([Said(0.8, "car", SPEAKER)]).events
    assert said.confidence == confidence
