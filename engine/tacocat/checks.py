"""Does an event belong to this game?"""

from collections.abc import Collection

from engine.errors import EventError, SetupError, hint
from engine.events import (
    Audition,
    Event,
    Flip,
    Gesture,
    Senses,
    SetCards,
    SetPlayers,
    Verdict,
    Watching,
)
from engine.tacocat.editions import LEAD_INS
from engine.tacocat.house import FOULS
from engine.tacocat.setup import Setup
from engine.tacocat.state import RACE


def check_event(setup: Setup, event: Event) -> None:
    """Raise `EventError` if `event` names a player, gesture or card that the game does not have.

    This is for logs that people write, where a strange name is a typing slip. `step` itself never
    raises: it takes a strange card as unread, and passes over a stranger.
    """
    edition = setup.edition
    named = (*(event.gestures or ()), *event.unseen) if isinstance(event, Senses) else ()
    named += event.players if isinstance(event, Watching) else ()
    named += event.proven if isinstance(event, Audition) else ()
    for player in (getattr(event, "player", None), *named):
        if player is not None and player not in setup.players:
            raise EventError(f'Unknown player "{player}". {hint(player, setup.players)}')
    if isinstance(event, Gesture):
        gestures = {*edition.specials.values()}.union(*LEAD_INS.values())
        if event.gesture not in gestures:
            advice = hint(event.gesture, sorted(gestures))
            raise EventError(f'Unknown gesture "{event.gesture}". {advice}')
    if isinstance(event, Flip) and event.card is not None and not edition.label_of(event.card):
        advice = hint(event.card, [*edition.cards, *edition.specials])
        raise EventError(f'Unknown card "{event.card}". {advice} An unread card is null.')
    if isinstance(event, SetCards):
        _check_count(setup, event.player, event.cards)
    if isinstance(event, SetPlayers):
        _check_players(setup, event)


def check_verdict(verdict: Verdict, players: Collection[str]) -> None:
    """Likewise. `players` are all who have played so far, since its call may be an old one."""
    for player in (verdict.loser, verdict.winner):
        if player is not None and player not in players:
            raise EventError(f'Unknown player "{player}". {hint(player, dict.fromkeys(players))}')
    if verdict.loser is not None and verdict.winner is not None:
        raise EventError('A verdict has a "loser" or a "winner". Remove one.')
    if verdict.about not in (None, RACE, *FOULS):
        raise EventError(
            f'No call is about "{verdict.about}". {hint(verdict.about, [RACE, *FOULS])}'
        )


def _check_count(setup: Setup, player: str, cards: int) -> None:
    if not 0 <= cards <= (most := setup.edition.deck_size):
        raise EventError(f"{player} cannot hold {cards} cards. Give a count from 0 to {most}.")


def _check_players(setup: Setup, change: SetPlayers) -> None:
    try:
        setup.with_players(change.players)
    except SetupError as error:
        raise EventError(str(error)) from None
    for name, values in (("cards", change.cards), ("seats", change.seats)):
        if values is not None and len(values) != len(change.players):
            raise EventError(f'"{name}" does not fit the players. Give one for each, in order.')
    for player, cards in zip(change.players, change.cards, strict=True):
        _check_count(setup, player, cards)
    if change.pile and not (change.pile[0] < change.pile[2] and change.pile[1] < change.pile[3]):
        raise EventError("The pile has no room for a card. Write [left, top, right, bottom].")
