"""The soundtrack is what a microphone on the table hears of a scripted game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import signal

from simulator.common.arrays import Floats
from simulator.common.seeds import random_stream
from simulator.scripts.acts import (
    Refreshment,
    Script,
    ScriptedFlip,
    ScriptedGather,
    ScriptedGesture,
    ScriptedRefreshment,
    ScriptedSlap,
    ScriptedTidying,
    ScriptedWord,
    SlapStyle,
)
from simulator.sound.kokoro import SAMPLE_RATE_HZ
from simulator.sound.noises import gain, mix_in
from simulator.sound.voices import TAKES, VOICES, say

# Takes a voice, a word and a take, as `voices.say` does.
Speaker = Callable[[str, str, int], Floats]

SPEECH_PEAK = 0.2
# A word's mean level is about this share of its peak.
SPEECH_LEVEL_SHARE = 0.2
FIRST_REFLECTION_S = 0.004
LOUDNESS = {SlapStyle.SLIDE: 0.15, SlapStyle.FROM_ABOVE: 0.6, SlapStyle.HOVER: 0.7}
GENTLE_LOUDNESS = 0.12
DECAY_TO_SILENCE = 6.9  # 60 dB, as a natural logarithm


@dataclass(frozen=True)
class Acoustics:
    """These values describe the room and the microphone. Sound lags the truth by `offset_s`."""

    reverberation_s: float
    direct_to_echo_db: float
    speech_to_noise_db: float
    offset_s: float
    table_pitch_hz: float


def choose_acoustics(seed: int) -> Acoustics:
    rng = random_stream(seed, "acoustics")
    return Acoustics(
        reverberation_s=rng.uniform(0.2, 0.6),
        direct_to_echo_db=rng.uniform(2, 14),
        speech_to_noise_db=rng.uniform(15, 35),
        offset_s=rng.uniform(-0.04, 0.04),
        table_pitch_hz=rng.uniform(90, 190),
    )


def make_soundtrack(
    script: Script,
    *,
    rate: int = SAMPLE_RATE_HZ,
    acoustics: Acoustics | None = None,
    speaker: Speaker = say,
    thuds: Sequence[Floats] = (),
) -> Floats:
    """Returns the whole game as mono float32 samples between -1 and 1, `rate` a second.

    Recorded `thuds`, at SAMPLE_RATE_HZ and with a peak of 1, stand in for the synthetic ones.
    """
    room = acoustics or choose_acoustics(script.seed)
    rng = random_stream(script.seed, "sound")
    dry = np.zeros(_samples(script.duration))
    for t, sound in _speech(script, speaker, rng) + table_noises(script, room, thuds, rng):
        mix_in(dry, sound, _samples(t + room.offset_s))
    wet = signal.oaconvolve(dry, _room_response(room, rng))[: len(dry)]
    wet += _room_noise(len(wet), room, rng)
    resampled = signal.resample_poly(wet, rate, SAMPLE_RATE_HZ)
    return np.asarray(np.clip(resampled, -1, 1), np.float32)


def _speech(
    script: Script, speaker: Speaker, rng: np.random.Generator
) -> list[tuple[float, Floats]]:
    voices = dict(zip(script.players, rng.permutation(VOICES), strict=False))
    usual_pitch = {name: rng.uniform(0.94, 1.1) for name in script.players}
    usual_level_db = {name: rng.uniform(-6, 3) for name in script.players}
    sounds = []
    for word in script.acts:
        if isinstance(word, ScriptedWord):
            spoken = speaker(str(voices[word.player]), word.word, int(rng.integers(len(TAKES))))
            # Playing a word faster also raises it, as excitement does.
            pitch = usual_pitch[word.player] * rng.uniform(0.96, 1.05)
            level = SPEECH_PEAK * gain(usual_level_db[word.player] + rng.normal(0, 2))
            sounds.append((word.t, level * signal.resample(spoken, round(len(spoken) / pitch))))
    return sounds


def table_noises(
    script: Script, room: Acoustics, thuds: Sequence[Floats], rng: np.random.Generator
) -> list[tuple[float, Floats]]:
    sounds = []
    for act in script.acts:
        match act:
            case ScriptedFlip():
                sounds.append((act.shown - 0.2, 0.008 * _rustle(0.12, rng)))
                sounds.append((act.t - 0.02, rng.uniform(0.01, 0.07) * _burst(1500, 0.006, rng)))
            case ScriptedSlap():
                for t in filter(None, (act.t, act.again)):
                    thud = _burst(500, 0.009, rng) + _ring(room.table_pitch_hz, 0.03, rng)
                    if thuds:
                        thud = np.asarray(thuds[int(rng.integers(len(thuds)))], float)
                    loudness = GENTLE_LOUDNESS if act.gentle else LOUDNESS.get(act.style, 1)
                    sounds.append((t, rng.uniform(0.12, 0.5) * loudness * thud))
            case ScriptedTidying():
                sounds.append((act.arrives, 0.015 * _rustle(act.leaves - act.arrives, rng)))
            case ScriptedRefreshment(refreshment=Refreshment.SNACK):
                sounds.append((act.arrives, 0.04 * _rustle(0.4, rng)))
            case ScriptedRefreshment():
                knock = _ring(3 * room.table_pitch_hz, 0.015, rng) + _burst(1200, 0.003, rng)
                sounds.append((act.leaves, rng.uniform(0.03, 0.15) * knock))
            case ScriptedGesture():
                sounds += [(t, _strike(act.gesture, room, rng)) for t in act.beats]
            case ScriptedGather():
                sounds.append((act.grabbed, 0.015 * _rustle(act.stowed - act.grabbed, rng)))
    return sounds


def _strike(gesture: str, room: Acoustics, rng: np.random.Generator) -> Floats:
    level = rng.uniform(0.08, 0.25)
    if gesture == "knock":
        return level * (_ring(2.5 * room.table_pitch_hz, 0.015, rng) + _burst(900, 0.003, rng))
    if gesture == "chest_beat":
        return 0.4 * level * _ring(80, 0.025, rng)
    return level * _burst(900, 0.007, rng)


def _burst(lowest_hz: float, decay_s: float, rng: np.random.Generator) -> Floats:
    """Returns the crack of an impact, which is noise that dies away."""
    t = np.arange(_samples(0.2)) / SAMPLE_RATE_HZ
    noise = _band(rng.normal(size=len(t)), lowest_hz, 6 * lowest_hz) * np.exp(-t / decay_s)
    return np.asarray(noise / np.abs(noise).max())


def _ring(pitch_hz: float, decay_s: float, rng: np.random.Generator) -> Floats:
    """Returns the body of an impact: a few inharmonic modes, struck differently each time."""
    t = np.arange(_samples(0.2)) / SAMPLE_RATE_HZ
    modes = np.array([[1.0], [1.7], [2.9], [4.3]])
    waves = np.sin(2 * np.pi * pitch_hz * modes * t) * np.exp(-t * np.sqrt(modes) / decay_s)
    return np.asarray((rng.uniform(0.3, 0.7, modes.shape) / modes * waves).sum(axis=0))


def _rustle(seconds: float, rng: np.random.Generator) -> Floats:
    count = _samples(seconds)
    return _band(rng.normal(size=count), 1500, 7000) * np.hanning(count)


def _room_response(room: Acoustics, rng: np.random.Generator) -> Floats:
    t = np.arange(_samples(room.reverberation_s)) / SAMPLE_RATE_HZ
    response = _band(rng.normal(size=len(t)), 100, 5000)
    response *= np.exp(-DECAY_TO_SILENCE * t / room.reverberation_s) * (t > FIRST_REFLECTION_S)
    response *= gain(-room.direct_to_echo_db) / np.linalg.norm(response)
    response[0] = 1
    return response


def _room_noise(count: int, room: Acoustics, rng: np.random.Generator) -> Floats:
    rumble = _band(rng.normal(size=count), 40, rng.uniform(300, 2000))
    noise = rumble / rumble.std() + 0.2 * rng.normal(size=count)
    return np.asarray(noise * SPEECH_PEAK * SPEECH_LEVEL_SHARE * gain(-room.speech_to_noise_db))


def _band(samples: Floats, low_hz: float, high_hz: float) -> Floats:
    sections = signal.butter(1, (low_hz, high_hz), "bandpass", fs=SAMPLE_RATE_HZ, output="sos")
    return np.asarray(signal.sosfilt(sections, samples))


def _samples(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE_HZ)
