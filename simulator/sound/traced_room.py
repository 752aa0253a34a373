"""A microphone hears a game in a ray-traced room, with whatever else is going on there."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyroomacoustics
from scipy import signal

from simulator.common.arrays import Floats
from simulator.common.seeds import random_stream
from simulator.scripts.acts import CHANT, Script, ScriptedWord
from simulator.sound.kokoro import SAMPLE_RATE_HZ
from simulator.sound.noises import drawn_out, gain, mix_in, rms
from simulator.sound.soundtrack import (
    SPEECH_LEVEL_SHARE,
    SPEECH_PEAK,
    choose_acoustics,
    table_noises,
)
from simulator.sound.voices import RAW_TAKES, TAKES, say

RATE = 16_000
WORD_LEVEL = SPEECH_PEAK * SPEECH_LEVEL_SHARE
Span = tuple[float, float]
_MOST_REFLECTIONS = 30


@dataclass(frozen=True)
class Intrusion:
    """One of `sounds` comes about `every_s` or never stops, `level_db` above the words."""

    sounds: Sequence[Floats]
    level_db: Span
    every_s: float | None = None


@dataclass(frozen=True)
class SoundSetting:
    """`neighbours_db` is the level of another table's chant. `stretch` draws the words out."""

    echo_s: Span = (0.25, 0.4)
    intrusions: Sequence[Intrusion] = ()
    neighbours_db: float | None = None
    stretch: Span = (1.0, 1.0)


@dataclass(frozen=True)
class SpokenWord:
    start: float
    end: float
    word: str


def room_hum(count: int, rng: np.random.Generator) -> Floats:
    hum = signal.lfilter([1], [1, -0.95], rng.normal(size=count))
    return np.asarray(hum / rms(hum) * WORD_LEVEL * gain(-rng.uniform(25, 40)))


class TracedRoom:
    """Players sit round a table, with the microphone somewhere on it."""

    def __init__(
        self, seed: int, voices: Sequence[str], setting: SoundSetting, players: int
    ) -> None:
        self._rng = rng = random_stream(seed, "loud table")
        self._setting, self._voices = setting, np.resize(rng.permutation(voices), players + 3)
        size = rng.uniform((4, 4, 2.4), (9, 7, 3.4))
        absorption, order = pyroomacoustics.inverse_sabine(rng.uniform(*setting.echo_s), size)
        walls, order = pyroomacoustics.Material(absorption), min(order, _MOST_REFLECTIONS)
        room = pyroomacoustics.ShoeBox(size, RATE, materials=walls, max_order=order)
        middle = rng.uniform(1.2, size[:2] - 1.2)
        for angle in np.linspace(0, 2 * np.pi, players, endpoint=False):
            seat = middle + rng.uniform(0.6, 1.0) * np.array([np.cos(angle), np.sin(angle)])
            room.add_source([*seat, rng.uniform(1.0, 1.3)])
        room.add_source([*np.where(middle > size[:2] / 2, 0.4, size[:2] - 0.4), 1.2])
        room.add_microphone([*middle + rng.uniform(-0.35, 0.35, 2), 0.85])
        room.compute_rir()
        *near, far = (response[np.abs(response[:600]).argmax() - 10 :] for response in room.rir[0])
        usual = np.mean([np.linalg.norm(response) for response in near])
        self._responses = [each / usual * gain(rng.uniform(-3, 3)) for each in near]
        self._far_response = far / np.linalg.norm(far)
        self._pitches = rng.uniform(0.94, 1.12, len(self._voices))

    def speak(self, seat: int, word: str, take: int) -> tuple[Floats, float]:
        """Returns a word as the microphone gets it, and how long it took to say."""
        rng, spoken = self._rng, say(str(self._voices[seat]), word, take)
        pitch = self._pitches[seat] * rng.uniform(0.96, 1.05)
        dry = signal.resample(spoken, round(len(spoken) * RATE / SAMPLE_RATE_HZ / pitch))
        if (times := rng.uniform(*self._setting.stretch)) != 1:
            dry = drawn_out(dry, times, RATE)
        dry = dry * WORD_LEVEL / rms(dry) * gain(rng.normal(0, 2))
        response = self._responses[seat] if seat >= 0 else self._far_response
        return signal.oaconvolve(dry, response), len(dry) / RATE

    def play(
        self, script: Script, chant: Sequence[str] = CHANT, takes: Sequence[int] | None = None
    ) -> tuple[Floats, list[SpokenWord]]:
        """Returns the game's sound and its words, which are swapped for those of `chant`."""
        rng, track, spoken = self._rng, np.zeros(round(script.duration * RATE)), []
        takes = takes or range(len(TAKES) + len(RAW_TAKES))
        swapped = dict(zip(CHANT, chant, strict=False))
        for act in script.acts:
            if isinstance(act, ScriptedWord):
                word, seat = swapped.get(act.word, act.word), script.players.index(act.player)
                sound, seconds = self.speak(seat, word, int(rng.choice(takes)))
                mix_in(track, sound, round(act.t * RATE))
                spoken.append(SpokenWord(act.t, act.t + seconds, word))
        for t, noise in table_noises(script, choose_acoustics(script.seed), (), rng):
            heard = signal.resample_poly(noise, RATE, SAMPLE_RATE_HZ)
            mix_in(track, signal.oaconvolve(heard, self._responses[0]), round(t * RATE))
        if (level_db := self._setting.neighbours_db) is not None:
            for turn, t in enumerate(np.cumsum(rng.uniform(0.8, 1.6, int(script.duration)))):
                sound, _ = self.speak(-1 - turn % 3, chant[turn % len(chant)], takes[0])
                mix_in(track, gain(level_db) * sound, round(t * RATE))
        return self.with_background(track), spoken

    def with_background(self, track: Floats) -> Floats:
        track = track + room_hum(len(track), self._rng)
        for intrusion in self._setting.intrusions:
            track += self._intrusion_track(intrusion, len(track))
        return np.asarray(track.clip(-1, 1), np.float32)

    def _intrusion_track(self, intrusion: Intrusion, count: int) -> Floats:
        rng, track = self._rng, np.zeros(count)
        if intrusion.every_s is None:
            sound = intrusion.sounds[int(rng.integers(len(intrusion.sounds)))]
            endless = np.resize(np.roll(sound, rng.integers(len(sound))), count)
            return endless / rms(endless) * WORD_LEVEL * gain(rng.uniform(*intrusion.level_db))
        for start in rng.integers(count, size=round(count / RATE / intrusion.every_s)):
            sound = intrusion.sounds[int(rng.integers(len(intrusion.sounds)))]
            sound = sound / rms(sound) * WORD_LEVEL * gain(rng.uniform(*intrusion.level_db))
            response = self._responses[rng.integers(len(self._responses))]
            mix_in(track, signal.oaconvolve(sound, response), int(start))
        return track
