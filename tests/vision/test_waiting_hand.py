"""The real networks look at a drawn hand, which is like nothing that they were trained on."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from bench.sight import gestures_above
from engine.events import Evidence, Slap
from vision.frame import Frame
from vision.table.view.layout import PilePlace
from vision.waiting.special_race import SpecialRace

WIDTH, HEIGHT, PILE_X, RESTS_X, OUTSIDE_X = 640, 360, 300, 490, 800
PILE = PilePlace((PILE_X / WIDTH, 0.5), 48 / WIDTH)
CARD_T, LANDS_T = 0.3, 1.7
SLAP = Slap(LANDS_T, "Ana", 0.01, evidence=Evidence(0, LANDS_T, 0.01, 0.5, 0.0))
STILL = [(0, RESTS_X)]


def film(stops):
    """The palm goes through these times and columns, and then slaps from the last."""
    rng = np.random.default_rng(0)
    grain = cv2.resize(rng.normal(0, 8, (40, 20, 1)), (WIDTH, HEIGHT))[..., None]
    table = np.add((70, 110, 90), grain).astype(np.uint8)
    cv2.rectangle(table, (PILE_X - 20, 152), (PILE_X + 20, 208), (220, 220, 230), -1)
    frames = []
    for t in np.arange(0, 2, 1 / 30):
        x = np.interp(t, *zip(*stops, strict=True))
        x = round(x + (PILE_X + 20 - x) * np.clip((t - LANDS_T) / 0.2 + 1, 0, 1) ** 2)
        image, skin = table.copy(), (120, 150, 210)
        cv2.line(image, (x + 20, 180), (x + 600, 180), skin, 40)
        cv2.circle(image, (x, 180), 30, skin, -1)
        for turn in (-0.9, -0.3, -0.1, 0.12, 0.35):
            tip = round(x - 75 * math.cos(turn)), round(180 + 75 * math.sin(turn))
            cv2.line(image, (x, round(180 + 25 * turn)), tip, skin, 10)
        frames.append(Frame(float(t), image))
    return frames


def marked(frames, gesture="chest_beat", slap=SLAP):
    return SpecialRace(CARD_T, gesture, 3, PILE).marked(slap, frames)


@pytest.mark.parametrize("gesture", ["chest_beat", "overhead_clap", "knock", "double_clap"])
def test_a_hand_that_lies_still_until_it_slaps_has_stayed(gesture):
    assert marked(film(STILL), gesture) == [replace(SLAP, stayed=True)]


def test_it_may_stay_while_the_other_hand_rubs_the_belly():
    assert marked(film(STILL), "belly_rub") == [SLAP]


@pytest.mark.parametrize(
    ("gesture", "stops"),
    [
        ("chest_beat", [(0, OUTSIDE_X)]),
        ("chest_beat", [(0.4, RESTS_X), (0.6, OUTSIDE_X)]),
        ("chest_beat", [(0.4, RESTS_X), (0.6, OUTSIDE_X), (0.8, OUTSIDE_X), (1.0, RESTS_X)]),
        ("knock", [(0.5 + 0.09 * beat, RESTS_X + 18 * (beat % 2)) for beat in range(7)]),
        ("knock", [(0.9 + 0.05 * beat, RESTS_X + 18 * (beat % 2)) for beat in range(5)]),
    ],
)
def test_a_hand_that_was_out_of_sight_or_busy_has_not(gesture, stops):
    assert marked(film(stops), gesture) == [SLAP]


def test_a_hand_that_only_lies_in_the_way_of_the_slap_is_not_the_one_that_made_it():
    neighbours = film(STILL)[0].image
    bare, *frames = film([(0, OUTSIDE_X)])
    for frame in frames:
        np.copyto(frame.image, neighbours, where=(frame.image == bare.image).all(2, keepdims=True))
    assert marked(frames) == [SLAP]


@pytest.mark.parametrize(("start", "end"), [(0.5, 1.1), (1.3, 1.6), (0, 1.0)])
def test_a_gesture_may_have_been_made_while_the_camera_stalled(start, end):
    assert marked([frame for frame in film(STILL) if not start <= frame.t < end]) == [SLAP]


def test_an_arm_that_lands_again_after_time_for_a_gesture_has_slapped_twice():
    soon, later = (replace(SLAP.evidence, again=LANDS_T + gap) for gap in (0.25, 0.7))
    assert len(marked(film(STILL), slap=replace(SLAP, evidence=soon))) == 1
    slaps = marked(film(STILL), slap=replace(SLAP, evidence=later))
    assert [(each.t, each.stayed) for each in slaps] == [(LANDS_T, True), (LANDS_T + 0.7, False)]


def test_a_filmed_player_who_waits_a_second_and_makes_no_gesture_loses(tmp_path):
    figures = dict(gestures_above.rows([98], tmp_path, with_misses=False))
    assert figures["  a high camera, after a second"].startswith("1 of 1")
    assert figures["Honest players who lose for a gesture"].startswith("0 of 1")
