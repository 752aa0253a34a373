"""Says the buzzes, the time, the score and whose turn it is, and nothing that helps a guesser.

In a running turn it speaks only while the speaker reads a new card, since a guess would go unheard.
A suggestion then has only its tone: to ask whether the team got it would tell them that they had.
"""

from engine.lines import Line, unwrapped
from engine.taboo.cards import Card
from engine.taboo.events import (
    MAYBE_GUESSED,
    Buzz,
    Dealt,
    Doubt,
    Shown,
    TakenBack,
    TeamWins,
    TimeUp,
    Turn,
)
from referee.games.taboo.live.game import LiveTaboo
from referee.live.script import HUSH, Script, Sentence, say

_NEW_CARD_S = 1.0


class TabooScript(Script):
    _game: LiveTaboo
    _word: str | None = None  # The latest buzz was told with this.
    _standing: object = None  # This was told last.

    def sentence_for(self, line: Line) -> Sentence | None:
        state = self._game.state
        match unwrapped(line):
            case Buzz() as buzz:
                return self._buzz(buzz)
            case Dealt() | Shown() if self._word and self._is_in_play(self._word):
                self._word = None
                return HUSH
            case Doubt(reason=reason, player=player) if not state.turn:
                if reason == MAYBE_GUESSED:
                    return say("ask.guessed", team=state.turns[-1].team)
                return say("ask.buzz", name=player)
            case TimeUp():
                return say("time_up")
            case TeamWins(team=team):
                self._standing = None
                fewer, more = sorted(state.points)
                return say("team_wins", team=team, more=more, fewer=fewer)
            case Turn() | TakenBack():
                return HUSH
        return super().sentence_for(line)

    def remark(self) -> Sentence | None:
        """The score waits for the turn's last word, and is told again if the table changes it."""
        game, state = self._game, self._game.state
        if not state.is_settled or state.winner or state.paused:
            return None
        speaker = game.chosen_speaker or state.next_speaker
        standing = len(state.turns), state.points, speaker
        if standing == self._standing:
            return None
        self._standing = standing
        if not state.turns:
            return say("first", name=speaker, team=state.next_team)
        (team, points), (other, others) = state.score.items()
        score = say("score", team=team, points=points, other=other, others=others)
        return score + say("tie_break" if state.next_is_tie_break else "next", name=speaker)

    def _buzz(self, buzz: Buzz) -> Sentence:
        state = self._game.state
        if state.turn and not state.paused and state.t > state.deals[-1].shown_at + _NEW_CARD_S:
            return HUSH
        self._word = buzz.heard if self._may_repeat(buzz) else None
        return say("buzz.word", word=self._word) if self._word else say("buzz")

    def _may_repeat(self, buzz: Buzz) -> bool:
        """Only what was surely said aloud is repeated, and never the card's own spelling of it.

        Nor is any of the target, since undo or a shuffle may bring the card back.
        """
        deals = reversed(self._game.state.deals)
        deal = next((d for d in deals if d.buzz and d.buzz.said_at == buzz.said_at), None)
        if not (buzz.heard and deal and deal.card) or deal.by_the_table:
            return False
        target = Card(deal.card.target, ())
        return not (self._is_on(target, buzz.heard) or self._is_in_play(buzz.heard))

    def _is_in_play(self, heard: str) -> bool:
        state = self._game.state
        return any(self._is_on(card, heard) for card in (state.card, state.held) if card)

    def _is_on(self, card: Card, heard: str) -> bool:
        words, lexicon = heard.split(), self._game.state.lexicon
        breaches = (lexicon.breach(words[: last + 1], card) for last in range(len(words)))
        is_spelt = any(heard.casefold() in entry.casefold() for entry in card.entries)
        return is_spelt or any(breach and breach.word for breach in breaches)
