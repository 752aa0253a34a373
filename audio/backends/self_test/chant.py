"""The chant's self-test has lone words: those of the chant, and a few others."""

import json
from dataclasses import dataclass

from audio.backends.self_test import FOLDER
from audio.samples import Floats, from_wav
from audio.speech import SpeechEngine, UnsupportedChant

SLOT_SECONDS = 1.1


@dataclass(frozen=True)
class ChantTest:
    """One word starts in each slot of the `sound`. `slots` has None for a word of no chant."""

    language: str
    sound: Floats
    slots: tuple[str | None, ...]

    @staticmethod
    def bundled(language: str) -> "ChantTest | None":
        slots = json.loads((FOLDER / "words.json").read_bytes()).get(language)
        if slots is None:
            return None
        return ChantTest(
            language, from_wav((FOLDER / f"{language}.wav").read_bytes()), tuple(slots)
        )

    def score(self, engine: SpeechEngine) -> float:
        """Returns the share of slots in which the engine hears just what was said."""
        try:
            listener = engine.listen(sorted(set(filter(None, self.slots))), self.language)
        except UnsupportedChant:
            return 0.0
        answers: list[list[str]] = [[] for _ in self.slots]
        for heard in [*listener.add(self.sound), *listener.finish()]:
            slot = int((heard.start + heard.end) / 2 / SLOT_SECONDS)
            answers[min(slot, len(answers) - 1)] += [heard.word] if heard.word else []
        pairs = zip(answers, self.slots, strict=True)
        return sum(answer == ([word] if word else []) for answer, word in pairs) / len(answers)
