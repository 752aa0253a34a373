"""Several microphones become one sound here, and their difference tells who is talking."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from audio.samples import SAMPLE_RATE, Floats
from audio.sound_buffer import SoundBuffer
from audio.thresholds import voices as tuned

WITH_SPEAKER, IN_ROOM = PLACES = ("speaker", "room")

_KEPT_S = 10.0
_STEP = 320
_STEP_S = _STEP / SAMPLE_RATE
_WINDOW = np.hanning(_STEP)
_FADE_IN = np.linspace(0, 1, _STEP, dtype=np.float32)
_SPEECH_BINS = slice(4, 80)  # They run from 200 Hz to 4 kHz.
_LEAST_POWER = 1e-9
_LONGEST_GATED_TALK_S = 8.0  # People stop for breath sooner.
# A background that is fainter than this share of another's (25 dB) is muted or suppressed.
_FAINTEST_REAL_BACKGROUND = 0.003


class _Microphone:
    """It holds one microphone's latest sound by the game's clock, and knows its background."""

    def __init__(self, place: str) -> None:
        self.place = place
        self.since, self.until = math.inf, -math.inf  # The sound is unbroken between these.
        self.background = self.recent = self.usual_background = _LEAST_POWER
        self._steps = 0
        self._late_s = 0.0
        self._sounding_s = self._silent_s = 0.0  # The latest run of sound, and the zeros since.
        self._sound = SoundBuffer(_KEPT_S)
        self._powers = deque[float](maxlen=round(tuned.BACKGROUND_SECONDS / _STEP_S))

    def add(self, t: float, samples: Floats) -> None:
        if abs(t - self._late_s - self.until) > tuned.MAX_JITTER_SECONDS:
            self.since = self.until = t - self._late_s
        self._sound.add(samples)
        self.until += (seconds := len(samples) / SAMPLE_RATE)
        if samples.any():
            self._sounding_s = seconds + (0.0 if self._silent_s else self._sounding_s)
            self._silent_s = 0.0
        else:
            self._silent_s += seconds

    @property
    def works_until(self) -> float:
        """A noise gate is silent in every pause. One that never was has been muted."""
        is_gated = self._sounding_s < _LONGEST_GATED_TALK_S
        return self.until - (0.0 if is_gated else self._silent_s)

    def bring_forward(self, seconds: float) -> None:
        if abs(self._late_s + seconds) <= tuned.MOST_LATE_SECONDS:
            self._late_s += seconds
            self.since, self.until = self.since - seconds, self.until - seconds

    def holds(self, t: float) -> bool:
        return self.since - _STEP_S < t and t + _STEP_S <= self.until + 1 / SAMPLE_RATE

    def step_at(self, t: float) -> tuple[Floats, float]:
        """Returns the next step of sound, and its power."""
        start = round((self._sound.now - self.until + t) * SAMPLE_RATE)
        step = self._sound.between(start / SAMPLE_RATE, (start + _STEP) / SAMPLE_RATE)
        power = float(np.square(np.abs(np.fft.rfft(step * _WINDOW)[_SPEECH_BINS])).sum())
        if power > _LEAST_POWER:  # A muted microphone says nothing about the room.
            self._powers.append(power)
            self.background = sorted(self._powers)[int(len(self._powers) * tuned.BACKGROUND_SHARE)]
            self._steps += 1
            share = 1 / min(self._steps, tuned.USUAL_BACKGROUND_SECONDS / _STEP_S)
            self.usual_background *= (self.background / self.usual_background) ** share
        self.recent += (power - self.recent) * _STEP_S / tuned.RECENT_SECONDS
        return step, power


class MicrophoneMixer:
    """It passes on whichever microphone hears the talk furthest above its own background."""

    def __init__(self, places: Sequence[str]) -> None:
        self._microphones = [_Microphone(place) for place in places]
        self._chosen = self._microphones[0]
        self._mixed_to, self._gain = -math.inf, 1.0
        self._unaligned: list[list[float]] = []  # Each row has every microphone's power in a step.
        # Each has a time, and the power above the background with the speaker and in the room.
        self._powers = deque[tuple[float, float, float]](maxlen=round(_KEPT_S / _STEP_S))

    def add(self, t: float, samples: Floats, microphone: int) -> list[tuple[float, Floats]]:
        """Returns the timed blocks of the one sound that these samples complete."""
        if len(self._microphones) == 1:
            return [(t, samples)]
        self._microphones[microphone].add(t, samples)
        newest = max(each.until for each in self._microphones)
        awaited = [m for m in self._microphones if newest - m.until < tuned.AWAITED_SECONDS]
        return self._mix_to(min(each.until for each in awaited))

    @property
    def live_places(self) -> frozenset[str]:
        """Returns the places that have a microphone which has not dropped out or been muted."""
        newest = max(each.until for each in self._microphones)
        since = newest - tuned.DROPPED_OUT_SECONDS
        return frozenset(each.place for each in self._microphones if each.works_until >= since)

    def finish(self) -> list[tuple[float, Floats]]:
        return self._mix_to(max(each.until for each in self._microphones))

    def lead_db(self, start: float, end: float) -> float | None:
        """Returns how much louder a stretch was with the speaker, if both places heard it.

        The microphones' gains are unknown, so each is measured against its own usual background.
        """
        powers = [each[1:] for each in self._powers if start - _STEP_S <= each[0] <= end]
        if not powers:
            return None
        near, far = np.sum(powers, axis=0)
        return float(10 * np.log10(near / far))

    def _mix_to(self, until: float) -> list[tuple[float, Floats]]:
        blocks = []
        while waiting := [m for m in self._microphones if m.until >= self._mixed_to + _STEP_S]:
            t = max(self._mixed_to, min(max(m.since, m.until - _KEPT_S) for m in waiting))
            if t + _STEP_S > until:
                break
            if heard := {m: m.step_at(t) for m in waiting if m.holds(t)}:
                self._note_powers(t, {each: power for each, (_, power) in heard.items()})
                blocks.append((t, self._best({each: step for each, (step, _) in heard.items()})))
            if len(heard) == len(self._microphones):
                self._unaligned.append([power for _, power in heard.values()])
            self._mixed_to = t + _STEP_S
        if len(self._unaligned) * _STEP_S > tuned.ALIGNS_EVERY_SECONDS:
            first, *others = np.transpose(self._unaligned)
            for microphone, powers in zip(self._microphones[1:], others, strict=True):
                microphone.bring_forward(_steps_late(powers, first) * _STEP_S)
            self._unaligned = []
        return blocks

    def _note_powers(self, t: float, powers: dict[_Microphone, float]) -> None:
        by_place = [
            [
                max(power - each.background, each.background * tuned.FAINTEST_SHARE)
                / each.usual_background
                for each, power in powers.items()
                if each.place == place and power > _LEAST_POWER
            ]
            for place in PLACES
        ]
        if all(by_place):
            self._powers.append((t, max(by_place[0]), max(by_place[1])))

    def _best(self, steps: dict[_Microphone, Floats]) -> Floats:
        def clearness(each: _Microphone) -> float:
            return each.recent / each.background * (tuned.SWITCH_RATIO if each is before else 1)

        before, gain_before = self._chosen, self._gain
        self._chosen = max(steps, key=clearness)
        if self._chosen is before:
            return steps[before] * np.float32(gain_before)
        # The background keeps its level, or the switch would sound like the start of a word.
        shares = (each.background / self._chosen.background for each in steps)
        self._gain = math.sqrt(min(each for each in shares if each > _FAINTEST_REAL_BACKGROUND))
        fading = steps.get(before, 0) * (1 - _FADE_IN) * gain_before
        return np.asarray(steps[self._chosen] * _FADE_IN * self._gain + fading, np.float32)


def _steps_late(powers: NDArray[np.float64], first: NDArray[np.float64]) -> int:
    """A wireless microphone's sound is stamped late. Returns 0 unless talk shows by how much."""
    most = round(tuned.MOST_LATE_SECONDS / _STEP_S)

    def onsets(each: NDArray[np.float64]) -> NDArray[np.float64]:
        rises = np.diff(np.log(each + np.median(each) + _LEAST_POWER))
        return np.asarray((rises - rises.mean()) / (np.linalg.norm(rises) + _LEAST_POWER))

    fits = np.correlate(np.pad(onsets(powers), most), onsets(first), "valid")
    is_clear = fits.max() > max(tuned.LEAST_ONSET_FIT, fits[most] + tuned.LEAST_BETTER_FIT)
    return int(fits.argmax()) - most if is_clear else 0
