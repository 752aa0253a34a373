"""Taboo's self-test has clues and lone guesses, each with a card that also holds sound-alikes."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import av
import numpy as np
from tqdm import tqdm

from audio.backends.self_test import FOLDER
from audio.samples import SAMPLE_RATE, Floats
from audio.speech import Dictation, ExpectedWords, HeardWord
from audio.thresholds.chant import SURE_CONFIDENCE
from engine.taboo.cards import Card, Lexicon

_BLOCK_SAMPLES = SAMPLE_RATE // 10


@dataclass(frozen=True)
class Utterance:
    """Its `card` is in play from `start` to `end`. Only the entries in `said` are spoken."""

    start: float
    end: float
    card: Card
    said: frozenset[str]


@dataclass(frozen=True)
class SentenceTest:
    sound: Floats
    utterances: tuple[Utterance, ...]

    @staticmethod
    def bundled(language: str) -> "SentenceTest | None":
        lines = json.loads((FOLDER / "sentences.json").read_bytes()).get(language)
        if lines is None:
            return None
        utterances = (
            Utterance(start, end, Card(target, tuple(forbidden)), frozenset(said))
            for start, end, (target, *forbidden), said in lines
        )
        return SentenceTest(_read_sound(language), tuple(utterances))

    def score(
        self, dictation: Dictation, lexicon: Lexicon, expect: Callable[[Card], ExpectedWords]
    ) -> float:
        """Returns the right firm card words less the wrong ones, as a share of those said."""
        firm = [e for e in self._take_down(dictation, expect) if e.confidence >= SURE_CONFIDENCE]
        points = 0
        for spoken in self.utterances:
            words = (each.word for each in firm if spoken.start <= each.start < spoken.end)
            breaches = (lexicon.breach([str(word)], spoken.card) for word in words)
            called = {each.word for each in breaches if each and each.is_sure and each.word}
            points += len(called & spoken.said) - len(called - spoken.said)
        return points / sum(len(each.said) for each in self.utterances)

    def _take_down(
        self, dictation: Dictation, expect: Callable[[Card], ExpectedWords]
    ) -> Iterator[HeardWord]:
        title = f"Testing {dictation.name.title()} on Taboo"
        for spoken in tqdm(self.utterances, title, leave=False, unit="card", disable=None):
            sound = self.sound[round(spoken.start * SAMPLE_RATE) : round(spoken.end * SAMPLE_RATE)]
            expected = expect(spoken.card)
            for start in range(0, len(sound), _BLOCK_SAMPLES):
                dictation.add(sound[start : start + _BLOCK_SAMPLES])
                yield from dictation.listen(expected)
        yield from dictation.listen(expected, is_last=True)


def _read_sound(language: str) -> Floats:
    resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE)
    with (FOLDER / f"sentences-{language}.opus").open("rb") as file, av.open(file, "r") as sound:
        frames = (*sound.decode(audio=0), None)
        pieces = [each.to_ndarray()[0] for frame in frames for each in resampler.resample(frame)]
    return np.concatenate(pieces, dtype=np.float32)
