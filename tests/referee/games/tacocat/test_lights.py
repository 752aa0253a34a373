"""The real detectors watch the demo's first pile while the light changes."""

from functools import cache
from itertools import takewhile

import cv2
import numpy as np
import pytest

from engine.events import Flinch, Flip, Slap, Unsure
from referee.games.registry import GAMES
from referee.games.slapping import detectors
from referee.games.slapping.perceiver import SlapPerceiver
from referee.pipeline.judging import ruled
from referee.pipeline.source import open_source
from referee.pipeline.umpire import Umpire
from tests.referee.live.running import DEMO
from vision.frame import Frame

# These lie between two cards, and just before the first hand lands.
ON_AT_S, RACE_AT_S = 2.05, 3.85


def a_tube_flickers_on_and_dazzles(t, image):
    is_off = t < ON_AT_S or (t < ON_AT_S + 0.3 and int(10 * t) % 2)
    return cv2.convertScaleAbs(image, alpha=0.3 if is_off else 1 + 2 * np.exp(3 * (ON_AT_S - t)))


def a_lamp_lights_the_far_side(t, image):
    return cv2.multiply(image, _shade(image.shape), scale=1 / 255) if t < RACE_AT_S else image


@cache
def _shade(shape):
    warm = np.linspace(255, 64, shape[1])[:, None] * (0.7, 0.9, 1)
    return np.broadcast_to(warm, shape).astype(np.uint8, order="C")


@pytest.mark.parametrize("light", [a_tube_flickers_on_and_dazzles, a_lamp_lights_the_far_side])
def test_a_light_that_is_switched_on_makes_no_flip_and_no_slap(light):
    source = open_source(GAMES, DEMO, None, pytest.fail)
    watcher, seen = detectors.watcher(source.table, pytest.fail), []
    for frame in takewhile(lambda frame: frame.t < 5.2, source.picture.frames()):
        seen += watcher.process(Frame(frame.t, light(frame.t, frame.image)))
    seen = sorted(seen + watcher.finish(), key=lambda event: event.t)
    assert [event.card for event in seen if isinstance(event, Flip)] == ["pizza", "cheese", "goat"]
    hands = [(event.type, event.player) for event in seen if isinstance(event, Slap | Flinch)]
    assert hands == [("slap", "Ana"), ("slap", "Cleo"), ("slap", "Ben")]


def test_nobody_loses_for_a_hand_that_a_sudden_light_has_burnt_out():
    def dazzled(frame):
        gain = 0.6 if frame.t < RACE_AT_S else 1 + 1.5 * np.exp((RACE_AT_S - frame.t) / 0.3)
        return Frame(frame.t, cv2.convertScaleAbs(frame.image, alpha=gain))

    source = open_source(GAMES, DEMO, None, pytest.fail)
    perceiver = SlapPerceiver(source.table, detectors.watcher(source.table, pytest.fail), None)
    frames = map(dazzled, takewhile(lambda frame: frame.t < 6.5, source.picture.frames()))
    reports = [perceiver.open(), *map(perceiver.take, frames), perceiver.close(6.5)]
    lines = ruled(Umpire(source.game), perceiver.weighed(reports))
    assert [line.players for line in lines if isinstance(line, Unsure)] == [("Ana", "Ben")]
