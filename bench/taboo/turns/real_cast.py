"""Real people are seated at a table, and cards are written to fit the words that they said."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from audio.lexicon import lexicon_for
from bench.taboo.turns.people import Person, Snippet, lone_words, people
from engine.taboo.cards import Card
from referee.games.taboo.decks import SIDES, shipped_deck
from simulator.taboo import lines
from simulator.taboo.lines import CardTalk, DryLine, TurnTalk, opponents_of, partner_of
from simulator.taboo.room import SEATS

CARDS_A_TURN = 5
OPENER_SHARE = 0.5
_FORBIDDEN_WORDS = 5
_GUESSED_SHARE = 0.42  # The other cards end in a slip.
_TARGET_SLIP_SHARE, _SHOUTED_OVER_SLIP_SHARE = 0.35, 0.15
_SECOND_GUESS_SHARE, _SECOND_CLUE_SHARE = 0.6, 0.4
_PARTNERS_SHARE, _LONE_WORD_SHARE, _BARE_WORD_SHARE = 0.5, 0.4, 0.6
_MOST_TRIES = 40


class RealCast:
    """Each seat is one person, and the speaker of a turn never says a phrase twice."""

    def __init__(self, real: Path, language: str, turns: int, rng: np.random.Generator) -> None:
        """Those who never have a turn may be people with only a sentence to their name."""
        self._rng, self._turns, self._lexicon = rng, turns, lexicon_for(language)
        self._deck = [card for side in SIDES for card in shipped_deck(language, side)]
        everyone = [people(real, language)[n] for n in rng.permutation(len(people(real, language)))]
        playing = {each for turn in range(turns) for each in (turn % SEATS, partner_of(turn))}
        seated: dict[int, Person] = {}
        for seat in sorted(range(SEATS), key=lambda seat: seat not in playing):
            free = (each for each in everyone if each not in seated.values())
            seated[seat] = next(each for each in free if each.can_be_speaker or seat not in playing)
        self.seated = [seated[seat] for seat in range(SEATS)]
        # Strangers' lone words would spoil a game in which the referee learns each voice.
        self._lone_words = lone_words(real) if language == "en" and turns == 1 else []
        self._heard: set[tuple[int, int]] = set()

    def talk(self) -> list[TurnTalk]:
        return [self._turn(turn % SEATS) for turn in range(self._turns)]

    def _turn(self, speaker: int) -> TurnTalk:
        rng, unsaid = self._rng, list(self.seated[speaker].clues)
        cards, has_opener = list[CardTalk](), rng.random() < OPENER_SHARE
        for _ in range(_MOST_TRIES):
            if len(cards) == CARDS_A_TURN or not unsaid:
                break
            said = self._draft(speaker, unsaid, has_opener and not cards)
            if said and (card := self._card_for([line for line, _ in said])):
                cards.append(card)
                self._heard |= {(line.seat, snippet.source) for line, snippet in said}
                unsaid = [each for each in unsaid if all(each is not used for _, used in said)]
        return TurnTalk(speaker, cards)

    def _draft(
        self, speaker: int, unsaid: Sequence[Snippet], has_opener: bool
    ) -> list[tuple[DryLine, Snippet]]:
        """Returns a clue, some forbidden guesses, and then a slip or the answer."""
        rng, partner, said = self._rng, partner_of(speaker), list[tuple[DryLine, Snippet]]()

        def say(seat: int, kind: str, choices: Sequence[Snippet]) -> bool:
            holds_entry = kind not in (lines.CLUE, lines.OPENER)
            free = [each for each in choices if all(each is not used for _, used in said)]
            if not (free := [each for each in free if each.card_words or not holds_entry]):
                return False
            # A voice is easier to know again in the very same sound, so that comes last.
            fresh = [each for each in free if (seat, each.source) not in self._heard] or free
            snippet = fresh[rng.integers(len(fresh))]
            entry = str(rng.choice(snippet.card_words)) if holds_entry else None
            said.append((DryLine(seat, kind, snippet.phrase, entry), snippet))
            return True

        def other() -> int:
            is_partner = rng.random() < _PARTNERS_SHARE
            return partner if is_partner else int(rng.choice(opponents_of(speaker)))

        def guess(seat: int, kind: str) -> bool:
            if self._lone_words and seat == partner and rng.random() < _LONE_WORD_SHARE:
                return say(seat, kind, self._lone_words)
            is_bare = kind != lines.RIGHT_GUESS and rng.random() < _BARE_WORD_SHARE
            person = self.seated[seat]
            return say(seat, kind, person.bare_words if is_bare else person.guesses)

        if has_opener:
            person = self.seated[seat := other()]
            say(seat, lines.OPENER, person.clues if rng.random() < 0.5 else person.bare_words)
        say(speaker, lines.CLUE, unsaid)
        for _ in range(1 + (rng.random() < _SECOND_GUESS_SHARE)):
            guess(other(), lines.FORBIDDEN_GUESS)
        if rng.random() < _GUESSED_SHARE:
            if rng.random() < _SECOND_CLUE_SHARE:
                say(speaker, lines.CLUE, unsaid)
            return said if guess(partner, lines.RIGHT_GUESS) else []
        if not say(speaker, lines.SLIP, unsaid):
            return []
        if rng.random() < _SHOUTED_OVER_SLIP_SHARE:
            guess(other(), lines.FORBIDDEN_GUESS)
        return said

    def _card_for(self, said: Sequence[DryLine]) -> CardTalk | None:
        """Returns None if a line would touch an entry but its own. A built-in card fills it up."""
        filler = self._deck[self._rng.integers(len(self._deck))]
        targets = [lines.RIGHT_GUESS] + [lines.SLIP] * (self._rng.random() < _TARGET_SLIP_SHARE)
        target = next((x.entry for x in said if x.entry and x.kind in targets), filler.target)
        spoken = [line.entry for line in said if line.entry]
        forbidden = [each for each in (*spoken, *filler.forbidden) if each != target]
        entries = [target, *forbidden[:_FORBIDDEN_WORDS]]
        if len(set(entries)) < len(entries) or len(set(spoken)) < len(spoken):
            return None
        for line in said:
            touched = [entry for entry in entries for _ in self._breaches(line, entry)]
            if touched != [line.entry] * (line.entry is not None):
                return None
        return CardTalk(target, tuple(entries[1:]), said)

    def _breaches(self, line: DryLine, entry: str) -> list[str]:
        words, card = line.phrase.texts, Card(entry, ())
        return [w for n, w in enumerate(words, start=1) if self._lexicon.breach(words[:n], card)]
