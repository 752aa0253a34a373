"""This short test tries a speech engine on this computer, with speech that we ship."""

import json
from dataclasses import dataclass
from pathlib import Path

from audio.samples import Floats, from_wav
from audio.speech import SpeechEngine, UnsupportedChant

FOLDER = Path(__file__).parent
SLOT_SECONDS = 1.1
# Chant words are four fifths of the slots, and half of the slots are noisy.
PASSING_SHARE = 0.75
# A lead this large is unlikely to be luck, or to come from the voices being synthetic.
CLEAR_LEAD_SHARE = 0.15


@dataclass(frozen=True)
class SelfTest:
    """One word starts in each slot of the `sound`. `slots` has None for a word of no chant."""

    language: str
    sound: Floats
    slots: tuple[str | None, ...]

    @staticmethod
    def bundled(language: str) -> "SelfTest | None":
        slots = json.loads((FOLDER / "words.json").read_bytes()).get(language)
        if slots is None:
            return None
        return SelfTest(language, from_wav((FOLDER / f"{language}.wav").read_bytes()), tuple(slots))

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


@dataclass(frozen=True)
class SelfTestScores:
    """Each is an engine's share of right slots. `whisper` is None if its model is not at hand."""

    vosk: float
    whisper: float | None

    @property
    def favour_vosk(self) -> bool:
        return self.vosk >= PASSING_SHARE and (self.whisper or 0) - self.vosk < CLEAR_LEAD_SHARE
