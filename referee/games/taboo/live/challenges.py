"""A challenged call stops the clock until the table says what becomes of its card.

A challenge follows its card, since a late word or the replay may change the call meanwhile.
"""

from dataclasses import dataclass, replace

from engine.taboo.events import (
    BUZZED,
    GUESSED,
    MAYBE_GUESSED,
    SUGGESTED,
    Challenge,
    ChallengeSettled,
    Doubt,
    TabooVerdict,
)
from engine.taboo.state import Deal
from engine.taboo.verdicts import deal_meant
from referee.games.taboo.live.game import LiveTaboo


@dataclass(frozen=True)
class StandingCall:
    """The board shows this call under its `number`. It is the `doubt`, or the deal's outcome."""

    number: int | None
    deal: Deal
    doubt: Doubt | None = None

    @property
    def outcomes(self) -> tuple[str, ...]:
        """The table may give the card one of these. The first lets the call stand."""
        if self.doubt is None:
            return str(self.deal.outcome), BUZZED if self.deal.outcome == GUESSED else GUESSED
        if self.doubt.reason == MAYBE_GUESSED:
            return (GUESSED,)
        return (BUZZED, GUESSED) if self.doubt.may_be_guess else (BUZZED,)

    @property
    def verdict(self) -> TabooVerdict:
        """This verdict says that the call stands."""
        deal = self.deal
        target = deal.card.target if deal.card else None
        if self.doubt:
            about = GUESSED if self.doubt.reason == MAYBE_GUESSED else SUGGESTED
            return TabooVerdict(0.0, self.doubt.said_at, about, True, target)
        at = deal.buzz.said_at if deal.buzz else min(deal.decided_at, deal.left_at)
        return TabooVerdict(0.0, at, str(deal.outcome), True, target)


def standing_call(game: LiveTaboo, number: object) -> StandingCall | None:
    """Returns the call with that number, unless it has been answered, replaced or taken back."""
    if (suggestion := _suggestion(game)) and suggestion.number == number:
        return suggestion
    scored = (deal for deal in reversed(game.state.deals) if deal.outcome)
    calls = (StandingCall(game.board.number_of(deal), deal) for deal in scored)
    return next((call for call in calls if call.number == number), None)


def latest_call(game: LiveTaboo) -> StandingCall | None:
    numbers = sorted(filter(None, (game.board.suggestion, game.board.latest)), reverse=True)
    return next(filter(None, (standing_call(game, number) for number in numbers)), None)


def challenged_call(game: LiveTaboo) -> StandingCall | None:
    """Returns the call that now stands on the challenged card, if there is one."""
    if (challenge := game.board.challenge) is None:
        return None
    as_verdict = TabooVerdict(0.0, challenge.at, challenge.about, True, challenge.target)
    if (number := deal_meant(game.state, as_verdict)) is None:
        return None
    deal, suggestion = game.state.deals[number], _suggestion(game)
    if challenge.about == SUGGESTED and suggestion and suggestion.deal is deal:
        return suggestion
    return StandingCall(game.board.number_of(deal), deal) if deal.outcome else None


def challenge(game: LiveTaboo, call: StandingCall) -> None:
    verdict = call.verdict
    about = SUGGESTED if call.doubt else verdict.about
    game.obey(Challenge(0.0, verdict.at, about, verdict.target))
    game.catch_up()


def decide(game: LiveTaboo, call: StandingCall, outcome: str | None) -> None:
    """Gives the call's card this outcome. With None, the call is taken back."""
    verdict = call.verdict
    if outcome != call.outcomes[0]:
        verdict = replace(verdict, about=outcome) if outcome else replace(verdict, stands=False)
    game.obey(verdict)


def settle(game: LiveTaboo) -> None:
    """The clock goes on, unless something else holds it."""
    game.obey(ChallengeSettled(0.0))
    game.catch_up()


def _suggestion(game: LiveTaboo) -> StandingCall | None:
    if (suggested := game.state.suggested) is None:
        return None
    return StandingCall(game.board.suggestion, game.state.deals[suggested.deal], suggested.doubt)
