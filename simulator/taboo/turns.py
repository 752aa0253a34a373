"""A microphone hears a turn of Taboo in a ray-traced room."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyroomacoustics
from scipy import signal

from simulator.common.arrays import Floats
from simulator.common.seeds import random_stream
from simulator.sound.noises import gain, mix_in, rms
from simulator.sound.sentences import speak
from simulator.sound.traced_room import RATE, WORD_LEVEL, room_hum
from simulator.taboo.topics import Topic

HOLDER, EQUAL, SHOULDER = LAYOUTS = ("holder", "equal", "shoulder")
SPEAKER_SEAT, OPPONENT_SEAT, SEATS = 0, 3, 4
CLUE, SLIP, GUESS, FORBIDDEN_GUESS, RIGHT_GUESS = "clue", "slip", "guess", "forbidden", "right"
GUESS_KINDS = (GUESS, FORBIDDEN_GUESS, RIGHT_GUESS)
# Each seat's nearest and furthest from the microphone, in metres: speaker, team of two, opponent.
_DISTANCES_M = {
    HOLDER: ((0.35, 0.65), (1.1, 1.7), (1.1, 1.7), (1.0, 1.4)),
    EQUAL: ((0.85, 0.95),) * SEATS,
    SHOULDER: ((0.35, 0.65), (1.1, 1.7), (1.1, 1.7), (0.5, 0.75)),
}
_BEARINGS = (0.0, 2.7, 3.6, 0.8)
_MOST_REFLECTIONS = 20
_LEANS, _LEAN_M = 2, 0.06  # nobody keeps their head in one place
_SHOUT_SHARE, _INTERRUPTING_SHARE = 0.4, 0.15
_BETWEEN_CARDS_S = 1.6


@dataclass(frozen=True)
class DryLine:
    """Someone says this line. Its `sound` is at RATE, and has no echo yet."""

    seat: int
    kind: str
    sound: Floats


@dataclass(frozen=True)
class CardTalk:
    """The `lines` are all that is said about one card."""

    target: str
    forbidden: tuple[str, ...]
    lines: Sequence[DryLine]


@dataclass(frozen=True)
class SpokenLine:
    start: float
    end: float
    seat: int
    kind: str
    episode: int


class TabooRoom:
    def __init__(self, seed: int, layout: str) -> None:
        self._rng = rng = random_stream(seed, "taboo room")
        size = rng.uniform((4.5, 4.5, 2.4), (8, 7, 3.2))
        absorption, order = pyroomacoustics.inverse_sabine(rng.uniform(0.25, 0.55), size)
        walls, order = pyroomacoustics.Material(absorption), min(order, _MOST_REFLECTIONS)
        room = pyroomacoustics.ShoeBox(size, RATE, materials=walls, max_order=order)
        microphone, turned = rng.uniform(2, size[:2] - 2), rng.uniform(0, 2 * np.pi)
        for span, bearing in zip(_DISTANCES_M[layout], _BEARINGS, strict=True):
            way = np.array([np.cos(turned + bearing), np.sin(turned + bearing)])
            head = np.array([*microphone + rng.uniform(*span) * way, rng.uniform(1.05, 1.25)])
            for _ in range(_LEANS):
                room.add_source(head + rng.uniform(-_LEAN_M, _LEAN_M, 3))
        room.add_microphone([*microphone, 0.95])
        room.compute_rir()
        self._responses = [each / np.linalg.norm(room.rir[0][0]) for each in room.rir[0]]
        self._loudness_db = rng.normal(0, 2, SEATS)

    def at_the_laptop(self, sound: Floats) -> Floats:
        """Returns `sound` as it is heard when someone enrols from the speaker's seat."""
        return self._with_hum(
            signal.oaconvolve(sound * WORD_LEVEL / rms(sound), self._responses[1])
        )

    def play(self, episodes: Sequence[CardTalk]) -> tuple[Floats, list[SpokenLine]]:
        rng, t, heard, spoken_lines = self._rng, 0.6, [], list[SpokenLine]()
        for number, episode in enumerate(episodes):
            for place, line in enumerate(episode.lines):
                interrupts = place > 0 and line.seat != SPEAKER_SEAT
                interrupts &= line.seat != spoken_lines[-1].seat if spoken_lines else False
                is_early = interrupts and rng.random() < _INTERRUPTING_SHARE
                start = t + (rng.uniform(-0.3, 0) if is_early else rng.uniform(0.1, 0.9))
                dry = self._with_vocal_effort(line)
                response = self._responses[line.seat * _LEANS + rng.integers(_LEANS)]
                heard.append((start, signal.oaconvolve(dry, response)))
                t = max(t, end := start + len(dry) / RATE)
                spoken_lines.append(SpokenLine(start, end, line.seat, line.kind, number))
            t += _BETWEEN_CARDS_S
        track = np.zeros(round(t * RATE))
        for start, sound in heard:
            mix_in(track, sound, round(start * RATE))
        return self._with_hum(track), spoken_lines

    def _with_vocal_effort(self, line: DryLine) -> Floats:
        """A raised voice is louder, higher and brighter."""
        rng, sound = self._rng, line.sound
        is_shout = line.seat != SPEAKER_SEAT and rng.random() < _SHOUT_SHARE
        effort = rng.uniform(0.4, 1) if is_shout else rng.uniform(-0.1, 0.3)
        sound = signal.resample_poly(sound, 100, round(100 + 8 * effort + rng.normal(0, 1)))
        sound = signal.lfilter([1, -0.6 * effort], [1], sound)
        level_db = self._loudness_db[line.seat] + 7 * effort + rng.normal(0, 1.5)
        return np.asarray(sound * WORD_LEVEL / rms(sound) * gain(level_db))

    def _with_hum(self, track: Floats) -> Floats:
        track = track + room_hum(len(track), self._rng)
        return np.asarray(track / max(np.abs(track).max(), 1), np.float32)


def talk_about_card(
    topic: Topic, voices: Sequence[str], language: str, slips: bool, rng: np.random.Generator
) -> CardTalk:
    """Returns a clue, a wrong guess, a forbidden one, and a slip or a clue and the answer."""

    def line(seat: int, kind: str, text: str) -> DryLine:
        return DryLine(seat, kind, speak(voices[seat], text, language))

    first, second = rng.permutation([1, 2])
    lines = [
        line(SPEAKER_SEAT, CLUE, topic.clues[0]),
        line(first, GUESS, f"{topic.guesses[0]}?"),
        line(second, FORBIDDEN_GUESS, f"{topic.forbidden[0]}!"),
        line(OPPONENT_SEAT, FORBIDDEN_GUESS, f"{topic.forbidden[1]}!"),
    ]
    if slips:
        lines.append(line(SPEAKER_SEAT, SLIP, topic.slip))
    else:
        lines += [
            line(SPEAKER_SEAT, CLUE, topic.clues[1]),
            line(first, RIGHT_GUESS, f"{topic.target}!"),
        ]
    return CardTalk(topic.target, topic.forbidden, lines)
