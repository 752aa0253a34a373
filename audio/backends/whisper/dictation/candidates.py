"""This module follows each word that matters from look to look, until it can be told once."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from audio.backends.whisper.dictation.words import DraftWord, chance_of, log_odds_of
from audio.thresholds import dictation as tuned


@dataclass(eq=False)
class _CandidateWord:
    """`word` is its best sighting. The rest are sums over the looks that heard all of its place."""

    word: DraftWord
    looks: int = 0
    weight: float = 0.0
    roots: float = 0.0
    bonuses: float = 0.0
    as_guess: float = -math.inf  # These are its best log odds as an answer in a short phrase.
    is_told: bool = False

    def count(self, seen: DraftWord | None) -> None:
        """A later look has heard more of the sentence, so the earlier ones fade."""
        kept, root = tuned.EARLIER_LOOK_WEIGHT, math.sqrt(seen.chance) if seen else 0.0
        self.looks += 1
        self.weight = kept * self.weight + 1
        self.roots = kept * self.roots + root
        self.bonuses = kept * self.bonuses + (root * seen.bonus if seen else 0.0)

    @property
    def chance(self) -> float:
        """Under this mean of roots, a look that missed the word weighs more than in a plain one."""
        return (self.roots / self.weight) ** 2

    @property
    def log_odds(self) -> float:
        bonus = self.bonuses / self.roots + tuned.CARD_LOG_ODDS
        return max(log_odds_of(self.chance) + bonus, self.as_guess)

    @property
    def is_sure(self) -> bool:
        """Until Whisper itself believes in a word, the rest of its sentence may undo it."""
        needed = tuned.AT_ONCE_LOG_ODDS if self.looks == 1 else tuned.SURE_LOG_ODDS
        is_steady = self.chance >= tuned.STEADY_CHANCE
        return (is_steady and self.log_odds >= needed) or self.as_guess >= tuned.SURE_LOG_ODDS

    @property
    def is_waiting(self) -> bool:
        return not self.is_told and chance_of(self.log_odds) >= tuned.LEAST_CONFIDENCE


class CandidateWords:
    def __init__(self) -> None:
        self._all: list[_CandidateWord] = []
        self._spans = deque[tuple[float, float]](maxlen=32)

    @property
    def waiting(self) -> list[DraftWord]:
        """Returns the words that another look may settle."""
        return [each.word for each in self._all if each.is_waiting]

    def note_look(self, start: float, end: float, seen: Sequence[DraftWord]) -> None:
        """Take what one look made of the sound from `start` to `end`."""
        self._all = [each for each in self._all if end - each.word.end < tuned.REMEMBERED_SECONDS]
        unseen = list(self._all)
        for word in sorted((w for w in seen if not w.has_no_time), key=lambda w: -w.chance):
            alike = (each for each in unseen if each.word.is_same(word))
            known = min(alike, key=lambda each: abs(each.word.start - word.start), default=None)
            if known:
                unseen.remove(known)
            else:
                self._all.append(known := _CandidateWord(word))
                for first, last in self._spans:
                    if _holds(first, last, word):
                        known.count(None)
            if not known.is_told and word.chance >= known.word.chance:
                known.word = word
            known.count(word)
        for each in unseen:
            if _holds(start, end, each.word):
                each.count(None)
        self._spans.append((start, end))

    def note_guesses(self, seen: Sequence[DraftWord], phrase_words: int) -> None:
        """Take the answers in a short phrase. No longer look undoes one: it may miss that voice."""
        bonus = tuned.GUESS_LOG_ODDS - tuned.FURTHER_WORD_LOG_ODDS * (phrase_words - 1)
        for word in seen:
            log_odds = log_odds_of(word.chance) + word.bonus + bonus
            if word.has_no_time or chance_of(log_odds) < tuned.LEAST_GUESS_CONFIDENCE:
                continue
            if not (known := next((each for each in self._all if each.word.is_same(word)), None)):
                self._all.append(known := _CandidateWord(word))
                known.count(word)
            if not known.is_told:
                known.word, known.as_guess = word, max(log_odds, known.as_guess)

    def note_review(self, start: float, end: float, seen: Sequence[DraftWord]) -> None:
        """A review's times are rougher, so a guesser's word could come again as the speaker's."""
        known = [e.word for e in self._all if e.word.end > start and (e.is_told or e.is_waiting)]
        placed = []
        for word in sorted(seen, key=lambda each: -each.chance):
            free = (each for each in known if each.text == word.text)
            own = min(free, key=lambda each: abs(each.start - word.start), default=word)
            # A word that the review has at its own time is not the one that it moved.
            if not own.is_same(word) and any(map(own.is_same, seen)):
                own = word
            known = [each for each in known if each is not own]
            placed.append(replace(word, start=own.start, end=own.end))
        self.note_look(start, end, placed)

    def take(self, settled_to: float) -> list[tuple[DraftWord, float]]:
        """Returns the sure words, and the doubtful ones that end before `settled_to`."""
        taken = []
        for each in sorted(self._all, key=lambda each: -each.log_odds):
            if each.is_waiting and (each.is_sure or each.word.end <= settled_to):
                taken += [(each.word, chance_of(each.log_odds))] * (not self._is_covered(each))
                each.is_told = True
        return taken

    def _is_covered(self, new: _CandidateWord) -> bool:
        """Returns whether its sound has been told already, as itself or as a likelier word."""
        told = (each for each in self._all if each.is_told and new.word.is_within(each.word))
        return any(e.word.text == new.word.text or e.log_odds >= new.log_odds for e in told)


def _holds(start: float, end: float, word: DraftWord) -> bool:
    return start <= word.start and word.end <= end
