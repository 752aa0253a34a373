"""These types describe a Taboo card, and what the rules need to know about words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

WORD_RULES = ("word", "form", "part", "abbreviation", "phrase")
WORD, FORM, PART, ABBREVIATION, PHRASE = WORD_RULES


@dataclass(frozen=True)
class Card:
    """Each entry is as its author wrote it, and may be of several words."""

    target: str
    forbidden: tuple[str, ...]

    @property
    def entries(self) -> tuple[str, ...]:
        return (self.target, *self.forbidden)


@dataclass(frozen=True)
class Breach:
    """What was `heard` breaks a `rule` of WORD_RULES. `word` is the card's entry, if one is hit.

    It `is_sure` unless another word may have been meant, such as one that sounds the same.
    """

    heard: str
    word: str | None
    rule: str
    is_sure: bool = True


class Lexicon(Protocol):
    """A lexicon knows one language. `said` is one voice's latest words in lower case, newest last.

    Each method speaks only of what the newest word completes, and always answers alike.
    """

    def breach(self, said: Sequence[str], card: Card) -> Breach | None:
        """Returns the rule that the speaker would break with these words, if any."""

    def is_guess(self, said: Sequence[str], card: Card) -> bool:
        """Returns whether these words name the card's target."""

    def is_compound(self, said: Sequence[str], card: Card) -> bool:
        """Returns whether these words end in a compound that holds the target: "dog house"."""
