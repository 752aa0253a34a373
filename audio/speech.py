"""What the referee asks of a speech engine."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from audio.samples import Floats

AUTO, VOSK, WHISPER = ENGINES = ("auto", "vosk", "whisper")


class UnsupportedChant(ValueError):
    """The engine cannot listen for these words, or in this language."""


class UnsupportedLanguage(ValueError):
    """The engine cannot take dictation in this language."""


@dataclass(frozen=True)
class Heard:
    """`word` is None for a lone word that is none of those listened for.

    A `confidence` of 0.8 means very nearly certain.
    """

    start: float
    end: float
    word: str | None
    confidence: float


class Listener(Protocol):
    """Listens to unbroken sound that starts at time 0, and reports each word once, in order."""

    @property
    def settled(self) -> float:
        """No word that is still to come starts before this."""

    def add(self, samples: Floats) -> list[Heard]: ...

    def hurry(self) -> None:
        """A ruling is waiting for the words that have begun."""

    def finish(self) -> list[Heard]: ...


@dataclass(frozen=True)
class Expected:
    """`words` are likelier than usual. A word `matters` if it is one of them, or akin to one."""

    words: tuple[str, ...]
    matters: Callable[[str], bool]
    is_known: Callable[[str], bool]


class Dictation(Protocol):
    """Takes down any word, in lower case, from unbroken sound that starts at time 0."""

    name: str

    def add(self, samples: Floats) -> None: ...

    def listen(self, expected: Expected, is_last: bool = False) -> list[Heard]:
        """The words that have become clear. One that matters may come after later ones."""

    def skip(self) -> None:
        """Nothing that has been said until now is wanted."""


class SpeechEngine(Protocol):
    name: str

    def listen(self, words: Sequence[str], language: str) -> Listener:
        """For any of `words`, each as likely as the next. Raises UnsupportedChant."""
