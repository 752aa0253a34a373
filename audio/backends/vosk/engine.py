"""This engine runs one language's Vosk model, with a chant's grammar or for free dictation."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import vosk

from audio.backends.vosk.decoding import VoskDecoding
from audio.backends.vosk.dictation import VoskDictation
from audio.backends.vosk.grammar import ChantOrName, GrammarRecogniser, decoys_for
from audio.backends.word_spotter import WordSpotter
from audio.samples import SAMPLE_RATE
from audio.speech import VOSK, Listener, UnsupportedChant
from models import ModelError
from models.runtime.native_output import without_lines
from models.runtime.plain_path import plain_path
from models.vosk import NotAModel

_SILENT = -3  # Kaldi's warnings are at -1 and its errors at -2. We explain those.


class VoskEngine:
    name = VOSK

    def __init__(self, folder: Path, language: str) -> None:
        """Load the model in `folder`. Raises ModelError."""
        if (path := plain_path(folder)) is None:
            raise ModelError(
                f"Vosk cannot open {folder}, as its path has an accent and its disk keeps no short "
                "names. Set REFEREE_CACHE to a folder with a plain name, and run: referee models."
            )
        vosk.SetLogLevel(_SILENT)
        self._language = language
        try:
            # Given anything but a path, the library would download a model.
            with without_lines(b"ERROR: "):  # OpenFst obeys no log level.
                self._model = vosk.Model(model_path=path)
        except Exception as error:  # Vosk raises nothing more exact.
            raise NotAModel(
                f"Vosk cannot load the model in {folder} ({error}). Delete that folder, and run: "
                "referee models."
            ) from None

    def knows(self, word: str) -> bool:
        return all(self._model.vosk_model_find_word(part) >= 0 for part in word.split())

    def listen(self, words: Sequence[str], language: str, names: Sequence[str] = ()) -> Listener:
        if language != self._language:
            raise UnsupportedChant(
                f"Cannot listen in {language!r} with a Vosk model of {self._language!r}."
            )
        # Vosk would leave them out of the grammar without a word.
        if unknown := [word for word in words if not self.knows(word)]:
            raise UnsupportedChant(f"Cannot listen for {', '.join(unknown)}: Vosk lacks the word.")
        chant = self._by_grammar(words)
        if names := [name for name in names if name.split() and self.knows(name)]:
            return WordSpotter(ChantOrName(chant, self._by_grammar([*words, *names]), names))
        return WordSpotter(chant)

    def take_dictation(self) -> VoskDictation:
        """Listen for any word that the model knows, as Taboo needs."""
        return VoskDictation(VoskDecoding(self._recogniser()), self.knows)

    def _by_grammar(self, words: Sequence[str]) -> GrammarRecogniser:
        others = (word for word in decoys_for(self._language) if word not in words)
        grammar = json.dumps([*words, *filter(self.knows, others)], ensure_ascii=False)
        return GrammarRecogniser(self._recogniser(grammar), words)

    def _recogniser(self, *grammar: str) -> Any:
        """Returns a new recogniser, since changing a grammar in mid-speech aborts the process."""
        recogniser = vosk.KaldiRecognizer(self._model, SAMPLE_RATE, *grammar)
        recogniser.SetWords(True)
        return recogniser
