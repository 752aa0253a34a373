"""This module chooses where a clip begins. Whisper hears far better with what led up to a word."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from audio.backends.whisper.dictation.words import DraftWord
from audio.backends.whisper.vocabulary import Tokens
from audio.thresholds import dictation as tuned

Runs = Sequence[tuple[float, float]]

_REMEMBERED_CLIPS = 8


class ClipStart:
    """The clip begins `at` this time. Its `draft` and `words` are those of the latest look."""

    def __init__(self, earliest: float) -> None:
        self.at = self._earliest = earliest
        self.talk_end = -math.inf
        self.draft: Tokens = ()
        self.words: list[DraftWord] = []
        self._earlier = deque[tuple[float, Tokens]](maxlen=_REMEMBERED_CLIPS)

    def move_to(self, start: float) -> None:
        if start > self.at:
            self._earlier.append((start, self.draft))
            self.at = start

    def shorten(self, now: float, runs: Runs) -> None:
        """Whisper stumbles over a broken first word, so a long clip is cut at a pause if it can be.

        Otherwise it is cut between the clearest two words.
        """
        if now - self.at <= tuned.LONGEST_CLIP_SECONDS:
            return
        first = now - tuned.LONGEST_CLIP_SECONDS + tuned.SHORTEST_CUT_SECONDS
        last = now - tuned.CONTEXT_SECONDS
        cuts = [(math.inf, max(a[1], b[0] - tuned.LEAD_SECONDS)) for a, b in pairwise(runs)]
        for before, after in pairwise(self.words):
            cuts += [(min(before.chance, after.chance), after.start - tuned.LOOKS_AHEAD_SECONDS)]
        self.move_to(max((cut for cut in cuts if first <= cut[1] <= last), default=(0, last))[1])

    def of_sentence(self, now: float, runs: Runs) -> float:
        """Returns the start of a clip that holds all of a halting sentence."""
        start = runs[-1][1]
        for began, ended in reversed(runs):
            is_too_old = now - began > tuned.LONGEST_REVIEW_SECONDS
            if is_too_old or start - ended > tuned.LONGEST_HALT_SECONDS:
                break
            start = began
        return min(max(start - tuned.LEAD_SECONDS, self._earliest), self.at)

    def draft_from(self, start: float) -> Tokens:
        drafts = (draft for end, draft in self._earlier if end > start + tuned.LEAD_SECONDS)
        return sum(drafts, ()) + self.draft
