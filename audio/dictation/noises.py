"""This module finds noises that may give a word away: humming, and imitations such as "woof"."""

import re
from collections import deque

from audio.samples import FRAME_SECONDS
from audio.speech import HeardWord
from audio.thresholds import voices as tuned
from audio.voicing import VoicingFrame

# "Hmm", "um" and "ha" are left out, since people think and laugh aloud.
_IMITATIONS = re.compile(
    r"(wo+f+|ru+ff+|ar+f|bow-?wow|m[ei]+a?o+w+|m[ie]a+u+|moo+|mu{2,}|baa+|b[ée]{2,}|oinc?k?|qua+ck"
    r"|qu[áa]-?qu[áa]|v+ro+m+|v+ru+m+|bz+|z{3,}|gr{2,}|ra+wr|ribbit|choo|piu[íi]?|cocoric[óo]"
    r"|cock-a-doodle\S*|beep|bi-?bi|tick-?tock|tique-?taque|ding-?dong|din-?don|ah?choo|atchim"
    r"|au-?au|la-?la[-la]*)s?"
)
_SUNG_SYLLABLES = frozenset(("au", "la", "lá", "da", "na", "doo", "dum", "ba", "tum", "tã", "pam"))
_FILLERS = re.compile(r"[mhn-]+|[aeou]+h*m*|hu+m+|you")  # A hum is written as these.


def is_imitation(word: str, previous: str) -> bool:
    return bool(_IMITATIONS.fullmatch(word)) or (word == previous and word in _SUNG_SYLLABLES)


class HumFinder:
    """It finds long stretches of voice that hold no word."""

    def __init__(self) -> None:
        self._background_db: float | None = None
        self._voiced: list[float] = []
        self._stretches = deque[tuple[float, float]]()
        self._words = deque[tuple[float, float]](maxlen=32)
        self._now = self._quiet_until = 0.0

    def add(self, frames: list[VoicingFrame]) -> None:
        for frame in frames:
            self._now, floor = frame.t, self._background_db
            floor = frame.level_db if floor is None else floor + tuned.BACKGROUND_RISE_PER_FRAME_DB
            self._background_db = min(floor, frame.level_db)
            is_faint = frame.level_db < floor + tuned.HUM_ABOVE_BACKGROUND_DB
            if is_faint or frame.voicing < tuned.HUM_VOICING:
                continue
            if self._voiced and frame.t - self._voiced[-1] > tuned.LONGEST_BREATH_SECONDS:
                self._voiced = []
            self._voiced.append(frame.t)
            if len(self._voiced) * FRAME_SECONDS >= tuned.HUM_SECONDS:
                self._stretches.append((self._voiced[0], frame.t))
                self._voiced = []

    def note_word(self, heard: HeardWord) -> None:
        is_filler = _FILLERS.fullmatch(str(heard.word))
        if heard.confidence >= tuned.REAL_WORD_CONFIDENCE and not is_filler:
            self._words.append((heard.start, heard.end))

    def skip(self) -> None:
        self._stretches.clear()
        self._voiced = []

    def take(self, is_last: bool) -> list[float]:
        """Returns the start of each new hum."""
        hums, wait = [], tuned.AWAITS_WORDS_SECONDS
        while self._stretches and (is_last or self._now - self._stretches[0][1] > wait):
            start, end = self._stretches.popleft()
            if not any(first < end and start < last for first, last in self._words):
                hums += [start] * (start > self._quiet_until)
                self._quiet_until = end + tuned.SAME_HUM_SECONDS
        return hums
