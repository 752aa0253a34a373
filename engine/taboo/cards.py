"""A Taboo card, and what the rules need to know about words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

WORD, FORM, PART, ABBREVIATION, PHRASE = WORD_RULES = (
    "word",
    "form",
    "part",
    "abbreviation",
    "phrase",
)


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
    """What was `heard` breaks a `rule` of WORD_RULES. `word` is the card's entry, if one is hit."""

    heard: str
    word: str | None
    rule: str


class Lexicon(Protocol):
    """One language's words. `said` are one voice's latest words in lower case, the newest last.

    Each method speaks only of what the newest word completes, and always answers alike.
    """

    def breach(self, said: Sequence[str], card: Card) -> Breach | None:
        """If the speaker had said them."""

    def is_guess(self, said: Sequence[str], card: Card) -> bool:
        """Whether they name the target."""
