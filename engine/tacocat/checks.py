"""Does an event belong to this game?"""

from engine.errors import EventError, hint
from engine.events import Event, Flip, Gesture, Senses, SetCards
from engine.tacocat.editions import LEAD_INS
from engine.tacocat.setup import Setup


def check_event(setup: Setup, event: Event) -> None:
    """Raise `EventError` if `event` names a player, gesture or card that the game does not have.

    This is for logs that people write, where a strange name is a typing slip. `step` itself never
    raises: it takes a strange card as unread, and passes over a stranger.
    """
    edition = setup.edition
    named = (*(event.gestures or ()), *event.unseen) if isinstance(event, Senses) else ()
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
    if isinstance(event, SetCards) and not 0 <= event.cards <= edition.deck_size:
        raise EventError(
            f"{event.player} cannot hold {event.cards} cards. "
            f"Give a count from 0 to {edition.deck_size}."
        )
