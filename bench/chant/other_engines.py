"""These other ways to hear a chant are kept so that they can be measured beside the shipped one."""

import functools
from collections.abc import Callable, Mapping, Sequence

import pocketsphinx

from audio.backends.choice import open_vosk
from audio.backends.clips import ClipReading, Recogniser
from audio.backends.keywords.engine import WhisperEngine
from audio.backends.keywords.listener import KeywordListener, LoneWord
from audio.backends.keywords.namers import BySpelling, ByTraining
from audio.backends.whisper.recogniser import WhisperRecogniser
from audio.backends.word_spotter import WordSpotter
from audio.samples import SAMPLE_RATE, Floats, as_pcm
from audio.speech import Listener, SpeechEngine

_PHONES = "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW P R S SH T UW V W Y Z"
# Each sound of a garbage path costs this much, or the path would win even over a clear word.
_GARBAGE_CHANCE = 1e-20


class _Assembled:
    name = "rival"

    def __init__(self, listen: Callable[[Sequence[str], str], Listener]) -> None:
        self._listen = listen

    def listen(self, words: Sequence[str], language: str, names: Sequence[str] = ()) -> Listener:
        return self._listen(words, language)


class _Sphinx:
    """This engine is PocketSphinx in English, with a grammar of the chant or of single sounds."""

    def __init__(self, words: Sequence[str], language: str) -> None:
        self._words = words
        self._decoder = decoder = pocketsphinx.Decoder(lm=None, bestpath=False, loglevel="FATAL")
        garbage = [f"_{phone}" for phone in _PHONES.split()]
        for name in garbage:
            decoder.add_word(name, name[1:], False)
        paths = [(0, 2, 1 / len(words), word) for word in words]
        paths += [
            (at, to, _GARBAGE_CHANCE, name) for name in garbage for at in (0, 1) for to in (1, 2)
        ]
        decoder.add_fsg("chant", decoder.create_fsg("chant", 0, 2, paths))
        decoder.activate_search("chant")

    def recognise(self, clip: Floats) -> ClipReading | None:
        self._decoder.start_utt()
        self._decoder.process_raw(as_pcm(clip[: 2 * SAMPLE_RATE]), full_utt=True)
        self._decoder.end_utt()
        best = self._decoder.hyp()
        return ClipReading(best.hypstr, 1.0) if best and best.hypstr in self._words else None


class _Unadapting(ByTraining):
    def _odds(self, word: LoneWord) -> Floats:
        return self._trained_odds(word)


def _by_syllables(recogniser: Callable[[Sequence[str], str], Recogniser]) -> SpeechEngine:
    return _Assembled(lambda words, language: WordSpotter(recogniser(words, language)))


def _found_then_scored(words: Sequence[str], language: str) -> Listener:
    return KeywordListener(BySpelling(WhisperRecogniser(words, language)))


WAYS: Mapping[str, Callable[[], SpeechEngine]] = {
    "A grammar with garbage (PocketSphinx)": lambda: _by_syllables(_Sphinx),
    "Whisper scores words cut at syllables": lambda: _by_syllables(WhisperRecogniser),
    "Whisper scores words that the network finds": lambda: _Assembled(_found_then_scored),
    "The keyword network": lambda: _Assembled(lambda w, _: KeywordListener(_Unadapting(w, {}))),
    "  adapting to the players (shipped)": WhisperEngine,
}


def engine_named(name: str, language: str) -> Callable[[], SpeechEngine]:
    return WhisperEngine if name == WhisperEngine.name else functools.partial(_vosk, language)


_vosk = functools.cache(open_vosk)
