"""A collage is a film made of hands cut from real photographs, with recorded slaps for thuds.

The networks have seen neither these hands nor this way of drawing them, so their figures on such
films say whether they learnt more than their training sets. Places are complex numbers, in pixels.
"""

import cmath
import json
import math
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np

from bench.common.real_samples import cut_out_hands, recorded_thuds
from simulator.artwork.tacocat_cards import (
    CARD_HEIGHT_MM,
    CARD_WIDTH_MM,
    GROUND_COLOURS,
    card_picture,
)
from simulator.common.arrays import Floats, Pixels
from simulator.common.seeds import random_stream
from simulator.filming.film import DEFAULT_CRF, QUICKEST_PRESET
from simulator.filming.matroska import write_matroska
from simulator.optics.camera import PinholeCamera, choose_camera
from simulator.optics.sensor import Sensor
from simulator.optics.surroundings import choose_surroundings, table_picture
from simulator.rendering.layers import Box, Layer, average
from simulator.scripts.acts import (
    Script,
    ScriptedFlinch,
    ScriptedFlip,
    ScriptedGather,
    ScriptedGesture,
    ScriptedSlap,
)
from simulator.sound.soundtrack import make_soundtrack

HAND_MM = (175, 115)
ARM_MM = (650, 75)
WAITS_MM = 330
HOLDS_CARD_MM = 95
TO_THE_BODY_MM, SWING_MM, SWING_S, COMES_BACK_S = 200, 30, 0.06, 0.2
SHADOW_DEPTH = 0.3
BLUR_SAMPLES = 7
_SHARES = np.linspace(0, 1, 13)[1:]
# How much of its way a slap has gone at those shares of its time. Each film has one manner.
EASINGS = (_SHARES, _SHARES**2, 1 - np.cos(0.8 * np.pi * _SHARES), 1 - np.cos(np.pi * _SHARES))


@dataclass
class _CutOut:
    """A cut-out goes in straight lines between `stops`. An arm that `lands` later lies on top."""

    picture: Pixels
    pivot: complex
    turn: complex
    stops: list[tuple[float, complex]]
    shown: tuple[float, float] = (-math.inf, math.inf)
    lands: list[float] = field(default_factory=list)
    _drawn: tuple[list[complex], Layer | None] = ([], None)

    def go(self, start: float, *stops: tuple[float, complex]) -> None:
        self.stops = [*(stop for stop in self.stops if stop[0] < start), (start, self._at(start))]
        self.stops += stops

    def lunge(self, start: float, end: float, target: complex, easing: Floats) -> None:
        places = self._at(start) + (target - self._at(start)) * easing / easing[-1]
        self.go(start, *zip(start + (end - start) * _SHARES, places, strict=True))

    def layer(self, t: float, exposure_s: float, frame: Box) -> Layer | None:
        moments = t + exposure_s * np.linspace(-0.5, 0.5, BLUR_SAMPLES)
        places = list(dict.fromkeys(map(self._at, moments)))
        if places != self._drawn[0]:
            self._drawn = places, self._draw(places, frame)
        return self._drawn[1]

    def _at(self, t: float) -> complex:
        times, places = zip(*self.stops, strict=True)
        return complex(np.interp(t, times, places))

    def _draw(self, places: list[complex], frame: Box) -> Layer | None:
        height, width = self.picture.shape[:2]
        corners = np.array([0, width, 1j * height, complex(width, height)]) - self.pivot
        reach = (self.turn * corners + np.array(places)[:, None]).ravel()
        box = Box.around(np.column_stack([reach.real, reach.imag])).within(frame)
        if box is None:
            return None
        origin = complex(*box.corners[0]) + self.turn * self.pivot
        warps = [np.array([self.turn, 1j * self.turn, place - origin]) for place in places]
        seen = [cv2.warpAffine(self.picture, np.array([w.real, w.imag]), box.size) for w in warps]
        return Layer(box, average(seen))


def film_collage(
    script: Script, out: Path, real: Path, camera: PinholeCamera | None = None
) -> None:
    """Write game.mkv and table.toml to `out`, seen from straight above."""
    rng = random_stream(script.seed, "collage")
    camera = replace(camera or choose_camera(script.seed), tilt=0.0)
    room = choose_surroundings(script.seed)
    mm, size = camera.px_per_m / 1000, np.array([camera.width, camera.height])
    pile = complex(*(size * camera.pile_at))
    first, hands = rng.uniform(0, math.tau), cut_out_hands(real)
    outward = {
        name: cmath.rect(
            1, first + math.tau * (seat + rng.uniform(-0.1, 0.1)) / len(script.players)
        )
        for seat, name in enumerate(script.players)
    }
    arms = {}
    for name, way in outward.items():
        picture = _arm(hands[rng.integers(len(hands))], mm, rng)
        palm = complex(picture.shape[1] - 0.55 * HAND_MM[0] * mm, picture.shape[0] / 2)
        arms[name] = _CutOut(picture, palm, -way, [(-1.0, pile + WAITS_MM * mm * way)])
    cards = _play(script, arms, pile, mm, rng)
    table, sensor = table_picture(script.seed, room, camera), Sensor(script.seed, camera, room)

    def picture_at(t: float) -> Pixels:
        canvas = table.copy()
        stack = sorted(arms.values(), key=lambda arm: max([0, *(s for s in arm.lands if s < t)]))
        for thing in (*cards, *stack):
            if thing.shown[0] <= t < thing.shown[1] and (
                layer := thing.layer(t, camera.exposure_s, Box(0, 0, *size))
            ):
                layer.lay_on(canvas)
        return sensor.develop(canvas, t)

    out.mkdir(parents=True, exist_ok=True)
    frames = ((t, picture_at(t)) for t in sensor.frame_times(script.duration))
    sound = make_soundtrack(script, thuds=recorded_thuds(real))
    write_matroska(out / "game.mkv", frames, sound, camera, DEFAULT_CRF, QUICKEST_PRESET)

    def fractions(*places: complex) -> list[float]:
        points = np.array([(place.real, place.imag) for place in places]) / size
        return [float(fraction) for fraction in points.clip(0, 1).ravel()]

    half = rng.uniform(60, 95) * mm * (1 + 1j)
    seats = ", ".join(f"{name} = {fractions(pile + 300 * way)}" for name, way in outward.items())
    (out / "table.toml").write_text(
        f'game = "tacocat"\nplayers = {json.dumps(script.players)}\ndeal = {script.deal}\n'
        f"[[camera]]\npile = {fractions(pile - half, pile + half)}\nseats = {{ {seats} }}\n"
    )


def _play(
    script: Script, arms: dict[str, _CutOut], pile: complex, mm: float, rng: np.random.Generator
) -> list[_CutOut]:
    """Plan the arms' moves, and return the cards."""
    cards: list[_CutOut] = []
    easing = EASINGS[script.seed % len(EASINGS)]
    card_size = (round(CARD_WIDTH_MM * mm), round(CARD_HEIGHT_MM * mm))
    for act in script.acts:
        arm, spot = arms[act.player], pile + complex(*rng.normal(0, 9 * mm, 2))
        home, grip = arm.stops[0][1], -arm.turn * HOLDS_CARD_MM * mm
        if isinstance(act, ScriptedFlip):
            face = card_picture(act.card, script.seed, int(rng.integers(GROUND_COLOURS)))
            face = cv2.resize(face * (face[..., 3:] > 0), card_size, interpolation=cv2.INTER_AREA)
            start, turn = act.shown - 0.08, cmath.rect(1, rng.uniform(0, math.tau))
            stops = [(start, home - grip), (act.t, spot)]
            cards.append(_CutOut(face, complex(*card_size) / 2, turn, stops, (start, math.inf)))
            arm.go(start, (act.t, spot + grip), (act.t + 0.22, home))
        elif isinstance(act, ScriptedSlap):
            arm.lands.append(act.t - 0.1)
            arm.lunge(act.t - rng.uniform(0.12, 0.2), act.t, spot, easing)
            arm.go(act.lifted, (act.lifted + 0.3, home))
        elif isinstance(act, ScriptedGesture):
            arm.go(act.started, *_gesture_stops(act, home, -arm.turn * mm))
        elif isinstance(act, ScriptedFlinch):
            arm.lunge(act.t, act.stops, home + rng.uniform(0.4, 0.75) * (spot - home), EASINGS[-1])
            arm.go(act.leaves, (act.leaves + 0.3, home))
        elif isinstance(act, ScriptedGather):
            arm.go(act.grabbed - 0.4, (act.grabbed, pile), (act.t, pile), (act.stowed, home))
            for card in (card for card in cards if card.shown[1] == math.inf):
                card.go(act.t, (act.stowed, card.stops[-1][1] + home - pile))
                card.shown = (card.shown[0], act.stowed)
    return cards


def _gesture_stops(
    made: ScriptedGesture, home: complex, outward_mm: complex
) -> list[tuple[float, complex]]:
    """A knock shakes the hand in its place. After any gesture it may wait there again."""
    struck = home + outward_mm * (0 if made.gesture == "knock" else TO_THE_BODY_MM)
    poised = struck + outward_mm * made.size * SWING_MM
    stops = [stop for t in made.beats for stop in ((t - SWING_S, poised), (t, struck))]
    return [*stops, (made.beats[-1] + COMES_BACK_S, home)]


def _arm(hand: Pixels, mm: float, rng: np.random.Generator) -> Pixels:
    """Draw the hand on a plain sleeve or a bare arm, pointing right, over its shadow."""
    length, breadth, hand_length, hand_breadth = (round(side * mm) for side in (*ARM_MM, *HAND_MM))
    hand = cv2.resize(hand, (hand_length, hand_breadth))
    skin = hand[hand[..., 3] == 255].mean(axis=0)
    picture = np.zeros((hand_breadth + breadth, length, 4), np.uint8)
    arm_rows = np.s_[hand_breadth // 2 : hand_breadth // 2 + breadth]
    picture[arm_rows, : -hand_length * 2 // 3] = skin
    if rng.random() < 0.6:
        picture[arm_rows, :-hand_length] = (*rng.uniform(20, 230, 3), 255)
    Layer(
        Box(length - hand_length, breadth // 2, length, breadth // 2 + hand_breadth), hand
    ).lay_on(picture)
    shadow = cv2.blur(np.roll(picture[..., 3], breadth // 5, axis=0), (breadth // 4, breadth // 4))
    picture[..., 3] = np.maximum(picture[..., 3], SHADOW_DEPTH * shadow)
    return picture
