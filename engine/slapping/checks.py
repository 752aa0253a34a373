"""These checks make sure that the events of a log belong to this slap game."""

from collections.abc import Callable, Collection

from engine import events
from engine.codec import EventCodec
from engine.errors import EventError, SetupError, hint
from engine.events import Event, SetPlayers, Verdict
from engine.ledger import RACE
from engine.slapping.setup import SlapSetup

SLAP_EVENTS = EventCodec(events.Observation, events.Command, events.Ruling)


def checker(setup: SlapSetup) -> Callable[[Event], None]:
    """Returns a check that must be given the events in order, since players come and go."""
    everyone = dict.fromkeys(setup.players)

    def check(event: Event) -> None:
        nonlocal setup
        if isinstance(event, Verdict):
            _check_verdict(setup, event, everyone)
        check_event(setup, event)
        if isinstance(event, SetPlayers):
            setup = setup.with_players(event.players)
            everyone.update(dict.fromkeys(event.players))

    return check


def check_event(setup: SlapSetup, event: Event) -> None:
    """Raises EventError if `event` names a player, gesture or card that the game does not have.

    This is for logs that people write, where a strange name is a typing slip. `step` itself never
    raises: it takes a strange card as unread, and passes over a stranger.
    """
    named = (*(event.gestures or ()), *event.unseen) if isinstance(event, events.Senses) else ()
    named += event.players if isinstance(event, events.Watching) else ()
    named += event.proven if isinstance(event, events.Audition) else ()
    for player in (getattr(event, "player", None), *named):
        _check_player(player, setup.players)
    if isinstance(event, events.Gesture) and event.gesture not in setup.gestures:
        advice = hint(event.gesture, sorted(setup.gestures))
        raise EventError(f'Unknown gesture "{event.gesture}". {advice}')
    if isinstance(event, events.Flip) and event.card is not None and not setup.label_of(event.card):
        advice = hint(event.card, setup.labels)
        raise EventError(f'Unknown card "{event.card}". {advice} An unread card is null.')
    if isinstance(event, events.SetCards):
        _check_count(setup, event.player, event.cards)
    if isinstance(event, SetPlayers):
        _check_players(setup, event)


def _check_player(player: str | None, players: Collection[str]) -> None:
    if player is not None and player not in players:
        problem = f'Unknown player "{player}". {hint(player, players)}'
        raise EventError(problem, reason="stranger", name=player)


def _check_verdict(setup: SlapSetup, verdict: Verdict, players: Collection[str]) -> None:
    """Checks a verdict against all who have played so far, since its call may be an old one."""
    _check_player(verdict.loser, players)
    _check_player(verdict.winner, players)
    if verdict.loser is not None and verdict.winner is not None:
        raise EventError('A verdict has a "loser" or a "winner". Remove one.')
    if verdict.about not in (None, *(abouts := (RACE, *setup.fouls))):
        raise EventError(f'No call is about "{verdict.about}". {hint(verdict.about, abouts)}')


def _check_count(setup: SlapSetup, player: str, cards: int) -> None:
    if not 0 <= cards <= (most := setup.deck_size):
        problem = f"{player} cannot hold {cards} cards. Give a count from 0 to {most}."
        raise EventError(problem, reason="count", name=player, most=most)


def _check_players(setup: SlapSetup, change: SetPlayers) -> None:
    try:
        setup.with_players(change.players)
    except SetupError as error:
        raise EventError(str(error), **error.values) from None
    for name, values in (("cards", change.cards), ("seats", change.seats)):
        if values is not None and len(values) != len(change.players):
            raise EventError(f'"{name}" does not fit the players. Give one for each, in order.')
    for player, cards in zip(change.players, change.cards, strict=True):
        _check_count(setup, player, cards)
    for old, new in change.renamed:
        _check_player(old, setup.players)
        _check_player(new, change.players)
    if any(len(set(names)) < len(names) for names in zip(*change.renamed, strict=True)):
        raise EventError('"renamed" has a name twice. Give each player one old name and one new.')
    if (change.in_play or 0) > (most := setup.deck_size):
        problem = f'"in_play" is {change.in_play}. Give a number of cards from 0 to {most}.'
        raise EventError(problem, reason="in_play", most=most)
    if change.pile and not (change.pile[0] < change.pile[2] and change.pile[1] < change.pile[3]):
        problem = "The pile has no room for a card. Write [left, top, right, bottom]."
        raise EventError(problem, reason="small_pile")
