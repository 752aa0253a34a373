"""This module measures the voice in a stretch of talk, and pools the stretches of one person."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from audio.dictation.voices.nearness import nearness
from audio.dictation.voices.timbre import timbre
from audio.dictation.voices.voice_print import unit_vector, voice_print
from audio.samples import Floats
from audio.sound_buffer import SoundBuffer
from audio.thresholds import voices as tuned

# The lead is how much louder the speaker's microphone hears something than the room's.
NEARNESS, LEVEL, LEAD = "nearness", "level", "lead"


@dataclass(frozen=True)
class Estimate:
    """It is a mean in dB, and the inverse of its variance."""

    db: float
    weight: float

    def __add__(self, other: "Estimate") -> "Estimate":
        weight = self.weight + other.weight
        return Estimate((self.db * self.weight + other.db * other.weight) / weight, weight)


@dataclass(frozen=True, eq=False)
class VoiceTraits:
    """The two vectors are sums over `seconds` of talk. The `signs` tell which seat it came from."""

    seconds: float
    timbres: Floats
    prints: Floats
    signs: Mapping[str, Estimate]

    def __add__(self, other: "VoiceTraits") -> "VoiceTraits":
        signs = dict(self.signs)
        for name, estimate in other.signs.items():
            signs[name] = signs[name] + estimate if name in signs else estimate
        seconds, timbres = self.seconds + other.seconds, self.timbres + other.timbres
        return VoiceTraits(seconds, timbres, self.prints + other.prints, signs)

    @cached_property
    def timbre(self) -> Floats:
        return unit_vector(self.timbres)

    @cached_property
    def voice_print(self) -> Floats:
        return unit_vector(self.prints)


def measure(sound: SoundBuffer, start: float, end: float, lead_db: float | None) -> VoiceTraits:
    """A stretch that is too short to measure is widened on both sides."""
    lacking = max(tuned.SHORTEST_CLIP_SECONDS - (end - start), 0)
    last = min(end + lacking / 2, sound.now)
    first = last - (end - start) - lacking
    clip = sound.between(first, last)
    seconds = max(end - start, tuned.LEAST_SECONDS)
    echoing = sound.between(first - tuned.ONSET_SECONDS, min(last + tuned.ECHO_SECONDS, sound.now))
    levels = {NEARNESS: nearness(echoing), LEVEL: 20 * math.log10(clip.std() + 1e-7), LEAD: lead_db}
    signs = {
        name: Estimate(db, tuned.SIGNS[name].own_db ** -2 / (1 + tuned.SIGN_SECONDS / seconds))
        for name, db in levels.items()
        if db is not None
    }
    return VoiceTraits(seconds, timbre(clip) * seconds, voice_print(clip) * seconds, signs)
