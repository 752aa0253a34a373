"""These records say what the players of Taboo are to say, and when they said it."""

from collections.abc import Sequence
from dataclasses import dataclass

from simulator.sound.alignment import TimedWord
from simulator.taboo.phrases import Phrase

# The speaker says the first two kinds. An opener comes from someone else, before the first clue.
CLUE, SLIP, OPENER = "clue", "slip", "opener"
WRONG_GUESS, FORBIDDEN_GUESS, RIGHT_GUESS = GUESSES = ("wrong", "forbidden", "right")


@dataclass(frozen=True)
class DryLine:
    """Someone is to say this. It holds the card's `entry`, if it has one, and no other."""

    seat: int
    kind: str
    phrase: Phrase
    entry: str | None = None


@dataclass(frozen=True)
class CardTalk:
    """The `lines` are all that is said about one card."""

    target: str
    forbidden: tuple[str, ...]
    lines: Sequence[DryLine]


@dataclass(frozen=True)
class TurnTalk:
    speaker: int
    cards: Sequence[CardTalk]


@dataclass(frozen=True)
class SpokenLine:
    """Its times are on the laptop's clock. Its `effort` is 0 for a calm voice and 1 for a shout."""

    seat: int
    kind: str
    entry: str | None
    words: tuple[TimedWord, ...]
    effort: float

    @property
    def start(self) -> float:
        return self.words[0].start

    @property
    def end(self) -> float:
        return self.words[-1].end

    @property
    def card_word(self) -> TimedWord | None:
        """Returns the first word that is the `entry`, or else a longer form of it."""
        forms = (word for word in self.words if self.entry and word.text.startswith(self.entry))
        return min(forms, key=lambda word: word.text != self.entry, default=None)


@dataclass(frozen=True)
class PlayedCard:
    shown_at: float
    target: str
    forbidden: tuple[str, ...]
    lines: Sequence[SpokenLine]

    def is_talked_over(self, line: SpokenLine) -> bool:
        """Returns whether someone else talks during the line's card word, or the line if none."""
        span = line.card_word or line
        words = (word for other in self.lines if other.seat != line.seat for word in other.words)
        return any(word.start < span.end and span.start < word.end for word in words)


@dataclass(frozen=True)
class PlayedTurn:
    speaker: int
    start: float
    end: float
    cards: Sequence[PlayedCard]

    @property
    def lines(self) -> list[SpokenLine]:
        return [line for card in self.cards for line in card.lines]


def partner_of(seat: int) -> int:
    return (seat + 2) % 4


def opponents_of(seat: int) -> tuple[int, int]:
    return (seat + 1) % 4, (seat + 3) % 4
