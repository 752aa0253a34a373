"""This module finds syllables, which are swells of loudness that have a voice's pitch."""

from dataclasses import dataclass

from audio.thresholds import vosk_chant as tuned
from audio.voicing import SILENCE_DB, VoicingFrame


@dataclass(frozen=True)
class Syllable:
    """`start` and `end` are those of its vowel, and `level_db` is the vowel's loudest."""

    start: float
    end: float
    level_db: float


class SyllableFinder:
    """It cuts the level into swells at its dips, and keeps the voiced ones."""

    def __init__(self) -> None:
        self._swell: list[VoicingFrame] = []
        self._peak_db = SILENCE_DB
        self._trough_db = SILENCE_DB
        self._now = 0.0

    @property
    def settled(self) -> float:
        """No syllable that is still to come starts before this."""
        voiced = (frame.t for frame in self._swell if frame.voicing >= tuned.MIN_VOICING)
        return next(voiced, self._now)

    def add(self, frame: VoicingFrame) -> Syllable | None:
        """Take the next frame, and return the syllable that it shows to be over."""
        self._now = frame.t
        level = frame.level_db
        has_dipped = not self._swell or self._peak_db - self._trough_db >= tuned.DIP_DB
        if has_dipped and level - self._trough_db >= tuned.DIP_DB:
            syllable = self._close_swell()
            self._swell = [frame]
            self._peak_db = self._trough_db = level
            return syllable
        self._trough_db = min(self._trough_db, level)
        if not self._swell:
            return None
        self._swell.append(frame)
        if level > self._peak_db:
            self._peak_db = self._trough_db = level
        has_faded = self._peak_db - level >= tuned.FADED_DB
        if has_faded or frame.t - self._swell[0].t >= tuned.MAX_SWELL_SECONDS:
            self._trough_db = level
            return self._close_swell()
        return None

    def _close_swell(self) -> Syllable | None:
        swell, self._swell = self._swell, []
        voiced = [frame for frame in swell if frame.voicing >= tuned.MIN_VOICING]
        if not voiced:
            return None
        level_db = max(frame.level_db for frame in voiced)
        vowel = [frame for frame in voiced if frame.level_db >= level_db - tuned.VOWEL_RANGE_DB]
        if len(vowel) < tuned.MIN_VOICED_FRAMES:
            return None
        return Syllable(vowel[0].t, vowel[-1].t, level_db)
