"""This speech engine is always at hand, since it needs only Whisper's weights."""

from collections.abc import Mapping, Sequence

from audio.backends.keywords.enrolment import print_of
from audio.backends.keywords.listener import KeywordListener, Namer
from audio.backends.keywords.namers import ByPrint, BySpelling, ByTraining
from audio.backends.keywords.network import is_trained_on
from audio.backends.whisper.recogniser import WhisperRecogniser
from audio.backends.whisper.special_names import name_recogniser
from audio.samples import Floats
from audio.speech import WHISPER, Listener

# A take is a recording of one word, said alone.
Takes = Mapping[str, Sequence[Floats]]


class WhisperEngine:
    name = WHISPER

    def __init__(self, enrolled: Takes | None = None) -> None:
        self._prints = {
            word: [each for each in map(print_of, takes) if each is not None]
            for word, takes in (enrolled or {}).items()
        }
        self._namers: dict[tuple[str, ...], Namer] = {}

    def listen(self, words: Sequence[str], language: str, names: Sequence[str] = ()) -> Listener:
        """Returns a new listener, which keeps what earlier ones have learnt of the players."""
        if (key := (language, *words)) not in self._namers:
            self._namers[key] = self._namer(words, language)
        specials = name_recogniser(tuple(names), tuple(words), language)
        return KeywordListener(self._namers[key], specials)

    def lacks(self, words: Sequence[str]) -> list[str]:
        """Returns the words to enrol, without which the whole chant is heard by its spelling."""
        if is_trained_on(words):
            return []
        return [word for word in words if not self._prints.get(word)]

    def _namer(self, words: Sequence[str], language: str) -> Namer:
        if self.lacks(words):
            return BySpelling(WhisperRecogniser(words, language))
        return (ByTraining if is_trained_on(words) else ByPrint)(words, self._prints)
