"""Vosk names a clip by a grammar of the chant's words, with decoys to soak up other speech."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from audio.backends.clips import ClipReading, Recogniser
from audio.samples import SAMPLE_RATE, Floats, as_pcm
from audio.thresholds import vosk_chant as tuned

# Models spell "some other word" in these ways.
UNKNOWN = ("[unk]", "<unk>", "<UNK>")
# A small grammar hears its words in any noise, even beside those. These are what a table says
# most, less those that could be a chant word in an accent.
_DECOYS = {
    "en": """a and again are but come do ha here hey how i in is it me my nice no not now of oh
        okay on one right so sorry stop sure the this turn two uh up wait was well what who wow
        yeah yes you""",
    "pt": """a ah agora aqui assim bem bom com de dois e ela ele em espera eu foi gente isso já
        mais mas meu muito nossa não o olha por que se sim sua só tem um uma vai vamos vez você""",
    "de": """aber ach also auch bin bitte da dann das der die doch dran du ein es gut halt hier ich
        ist ja jetzt los mal mit nein nicht noch oh schon so und warte was wer wie wir""",
}
_PEAK = 0.5
# The model looks this far to each side of a sound.
_MARGIN_SAMPLES = SAMPLE_RATE // 10


def decoys_for(language: str) -> list[str]:
    return [*_DECOYS.get(language, "").split(), *UNKNOWN]


class GrammarRecogniser:
    def __init__(self, recogniser: Any, words: Sequence[str]) -> None:
        self._recogniser, self._words = recogniser, words

    def recognise(self, clip: Floats) -> ClipReading | None:
        level = clip * (_PEAK / max(float(np.abs(clip).max(initial=0)), 1e-6))
        # A pause within the clip ends a result early.
        has_paused = self._recogniser.AcceptWaveform(as_pcm(np.pad(level, _MARGIN_SAMPLES)))
        results = [self._recogniser.Result()] if has_paused else []
        results.append(self._recogniser.FinalResult())
        parts = [part for result in results for part in json.loads(result).get("result", ())]
        text = " ".join(part["word"] for part in parts)
        said = [word for word in self._words if f" {word} " in f" {text} "]
        if len(said) != 1:
            return None
        confidence = min(part["conf"] for part in parts if part["word"] in said[0].split())
        limit = 1.0 if text == said[0] else tuned.MAX_CONFIDENCE_BESIDE_DECOY
        return ClipReading(said[0], min(confidence, limit))


class ChantOrName:
    """The grammar `with_names` also has the special cards'. What it leaves in doubt is no name."""

    def __init__(self, chant: Recogniser, with_names: Recogniser, names: Sequence[str]) -> None:
        self._chant, self._with_names, self._names = chant, with_names, names

    def recognise(self, clip: Floats) -> ClipReading | None:
        reading = self._with_names.recognise(clip)
        if reading and reading.word not in self._names:
            return reading
        if reading and reading.confidence >= tuned.MIN_NAME_CONFIDENCE:
            return ClipReading(reading.word, tuned.NAME_CONFIDENCE)
        return self._chant.recognise(clip)
