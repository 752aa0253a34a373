"""Players take turns of Taboo in a room. They hesitate, get excited and shout over each other."""

from collections.abc import Sequence

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.seeds import random_stream
from simulator.sound.noises import gain, mix_in
from simulator.sound.traced_room import RATE
from simulator.taboo import delivery
from simulator.taboo.lines import (
    GUESSES,
    RIGHT_GUESS,
    SLIP,
    DryLine,
    PlayedCard,
    PlayedTurn,
    SpokenLine,
    TurnTalk,
)
from simulator.taboo.phrases import Phrase, shifted
from simulator.taboo.room import SEATS, TabooRoom

# These are shares of the speaker's phrases. A phrase has at most one of the first three.
_HESITATIONS = {delivery.with_pause: 0.2, delivery.with_filler: 0.15, delivery.with_restart: 0.1}
_TRAILING_SHARE, _CUTTING_IN_SHARE = 0.3, 0.1
# These are shares of the guesses. Only one that follows a clue can be said over it.
_SHOUT_SHARE, _OVER_THE_CLUE_SHARE = 0.4, 0.3
_CALM, _SHOUT = (-0.1, 0.25), (0.4, 1.0)
_EXCITEMENT = (0.2, 0.7)  # The speaker's effort rises by this much over a turn.
_PERSON_DB, _LINE_DB = 2.0, 1.5
_READING_S = (0.55, 0.9)  # Nothing is said until the card has been read.
_GAP_S, _CUTTING_IN_S = (0.1, 0.6), 0.3
_HEARD_ENOUGH_S, _CLUES_END_S = 0.3, 0.8
_BETWEEN_CARDS_S, _BETWEEN_TURNS_S = 0.9, 3.0


def play_turns(
    room: TabooRoom, talk: Sequence[TurnTalk], seed: int
) -> tuple[list[Floats], list[PlayedTurn]]:
    """Returns a track for each of the room's microphones, and what was said when."""
    players, turns = _Players(room, seed), list[PlayedTurn]()
    for each in talk:
        turns.append(players.take_turn(each, turns[-1].end + _BETWEEN_TURNS_S if turns else 0.0))
    return players.record(turns[-1].end + _BETWEEN_TURNS_S), turns


class _Players:
    def __init__(self, room: TabooRoom, seed: int) -> None:
        self._room, self._rng = room, random_stream(seed, "taboo manners")
        self._loudness_db = self._rng.normal(0, _PERSON_DB, SEATS)
        self._arriving: list[tuple[float, list[Floats]]] = []
        self._speakers_words: list[Floats] = []

    def take_turn(self, talk: TurnTalk, start: float) -> PlayedTurn:
        self._room.begin_turn(talk.speaker)
        t, cards = start, []
        excitements = np.linspace(0, self._rng.uniform(*_EXCITEMENT), len(talk.cards))
        for card, excitement in zip(talk.cards, excitements, strict=True):
            spoken: list[SpokenLine] = []
            for line in card.lines:
                is_speaker = line.seat == talk.speaker
                at = self._start_after(spoken, line, talk.speaker) if spoken else t + self._read()
                spoken.append(self._say(line, at, excitement if is_speaker else None))
            cards.append(PlayedCard(t, card.target, card.forbidden, spoken))
            t = max(line.end for line in spoken) + _BETWEEN_CARDS_S
        return PlayedTurn(talk.speaker, start, t, cards)

    def record(self, seconds: float) -> list[Floats]:
        arriving = np.zeros((len(self._room.microphones), round(seconds * RATE)))
        for start, sounds in self._arriving:
            for track, sound in zip(arriving, sounds, strict=True):
                mix_in(track, sound, round(start * RATE))
        return self._room.record(arriving, float(np.concatenate(self._speakers_words).std()))

    def _read(self) -> float:
        return self._rng.uniform(*_READING_S)

    def _start_after(self, spoken: Sequence[SpokenLine], line: DryLine, speaker: int) -> float:
        """A guess that follows a slip is always said over it, since the slip ends the card."""
        rng, last, quiet_at = self._rng, spoken[-1], max(each.end for each in spoken)
        free_at = max((each.end for each in spoken if each.seat == line.seat), default=0.0)
        start = quiet_at + rng.uniform(*_GAP_S)
        if line.kind in GUESSES and last.seat == speaker:
            if last.kind == SLIP or rng.random() < _OVER_THE_CLUE_SHARE:
                earliest = min(last.start + _HEARD_ENOUGH_S, last.end)
                if line.kind == RIGHT_GUESS:  # It takes most of a clue to know the answer.
                    earliest = max(earliest, last.end - _CLUES_END_S)
                start = rng.uniform(earliest, last.end)
        elif rng.random() < _CUTTING_IN_SHARE:
            start = max(quiet_at - rng.uniform(0, _CUTTING_IN_S), last.start)
        return max(start, free_at + _GAP_S[0])

    def _say(self, line: DryLine, start: float, excitement: float | None) -> SpokenLine:
        """Only the speaker has an `excitement`."""
        rng = self._rng
        is_shout = excitement is None and rng.random() < _SHOUT_SHARE
        effort = rng.uniform(*(_SHOUT if is_shout else _CALM)) + (excitement or 0.0)
        phrase = delivery.with_effort(line.phrase, effort, is_hurried=excitement is not None)
        if excitement is not None:
            phrase = self._thinking_aloud(phrase)
        level = gain(self._loudness_db[line.seat] + rng.normal(0, _LINE_DB))
        sounds = self._room.hear(line.seat, phrase.sound * level)
        self._arriving.append((start, sounds))
        if excitement is not None:
            spans = (slice(round(w.start * RATE), round(w.end * RATE)) for w in phrase.words)
            self._speakers_words += [sounds[0][span] for span in spans]
        return SpokenLine(line.seat, line.kind, line.entry, shifted(phrase.words, start), effort)

    def _thinking_aloud(self, phrase: Phrase) -> Phrase:
        rng = self._rng
        if rng.random() < _TRAILING_SHARE:
            phrase = delivery.trailing_off(phrase, rng)
        draw = rng.random()
        for hesitate, share in _HESITATIONS.items():
            if (draw := draw - share) < 0 and len(phrase.words) > 1:
                return hesitate(phrase, rng)
        return phrase
