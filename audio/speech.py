"""These interfaces are what the referee asks of a speech engine."""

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
class HeardWord:
    """`word` is None for a lone word that is none of those listened for.

    A `confidence` of 0.8 means very nearly certain. A word is `noisy` if the background was loud
    against it.
    """

    start: float
    end: float
    word: str | None
    confidence: float
    noisy: bool = False


class Listener(Protocol):
    """A listener takes unbroken sound from time 0, and reports each word once, in order."""

    @property
    def settled(self) -> float:
        """No word that is still to come starts before this."""

    def add(self, samples: Floats) -> list[HeardWord]: ...

    def hurry(self) -> None:
        """Report the words that have begun as soon as possible, since a ruling waits for them."""

    def finish(self) -> list[HeardWord]: ...


@dataclass(frozen=True)
class ExpectedWords:
    """`words` are likelier than usual. A word `matters` if it is one of them, or akin to one.

    Those that are also in `answers` are likelier still, since the guessers are trying to say them.
    """

    words: tuple[str, ...]
    matters: Callable[[str], bool]
    answers: tuple[str, ...] = ()


class Dictation(Protocol):
    """A dictation takes down any word, in lower case, from unbroken sound that starts at time 0."""

    name: str

    def add(self, samples: Floats) -> None: ...

    def listen(self, expected: ExpectedWords, is_last: bool = False) -> list[HeardWord]:
        """Returns the words that have become clear. One that matters may come after later ones."""

    def skip(self) -> None:
        """Drop all that has been said until now."""


class SpeechEngine(Protocol):
    name: str

    def listen(self, words: Sequence[str], language: str, names: Sequence[str] = ()) -> Listener:
        """Listen for any of `words`, each as likely as the next. Raises UnsupportedChant.

        `names` are said far more rarely. Those that the engine cannot listen for are left out.
        """
