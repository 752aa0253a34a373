"""Synthetic voices talk about a card."""

from collections.abc import Sequence

import numpy as np

from simulator.sound.alignment import written_words
from simulator.sound.sentences import speak
from simulator.taboo import lines
from simulator.taboo.lines import CardTalk, DryLine, opponents_of, partner_of
from simulator.taboo.phrases import aligned_phrase
from simulator.taboo.topics import OPENERS, Topic


class SyntheticCast:
    """It has one of the `voices` for each seat."""

    def __init__(self, voices: Sequence[str], language: str, rng: np.random.Generator) -> None:
        self._voices, self._language, self._rng = voices, language, rng

    def talk_about(self, topic: Topic, speaker: int, slips: bool, has_opener: bool) -> CardTalk:
        """Returns a clue, three guesses, and then a slip or another clue and the answer."""
        rng, say, partner = self._rng, self._line, partner_of(speaker)
        opponent, (first, second, *_) = int(rng.choice(opponents_of(speaker))), topic.forbidden
        said = []
        if has_opener:
            opener = str(rng.choice(OPENERS[self._language]))
            said.append(say(int(rng.choice([partner, opponent])), lines.OPENER, opener))
        said += [
            say(speaker, lines.CLUE, topic.clues[0]),
            say(partner, lines.FORBIDDEN_GUESS, f"{first}!", first),
            say(opponent, lines.FORBIDDEN_GUESS, f"{second}!", second),
            say(partner, lines.WRONG_GUESS, f"{topic.guesses[0]}?"),
        ]
        if slips:
            words = written_words(topic.slip)
            entry = next(each for word in words for each in topic.forbidden if each in word)
            said.append(say(speaker, lines.SLIP, topic.slip, entry))
        else:
            said += [
                say(speaker, lines.CLUE, topic.clues[1]),
                say(partner, lines.RIGHT_GUESS, f"{topic.target}!", topic.target),
            ]
        return CardTalk(topic.target, topic.forbidden, said)

    def _line(self, seat: int, kind: str, text: str, entry: str | None = None) -> DryLine:
        sound = speak(self._voices[seat], text, self._language)
        return DryLine(seat, kind, aligned_phrase(sound, text, self._language), entry)
