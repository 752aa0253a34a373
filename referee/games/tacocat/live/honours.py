"""Gives each player's part in a game of Taco Cat, for the evening's standings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.events import Cancelled, Gesture, SetPlayers, Slap
from engine.ledger import RACE, Call
from engine.slapping.ledger import SlapLedger
from engine.slapping.race_card import card_of, gesture_for
from engine.slapping.thresholds import STRONG_CONFIDENCE
from engine.tacocat import State
from referee.pipeline.umpire import Umpire
from referee.storage.evening import Share


def shares_of(umpire: Umpire[State]) -> tuple[Share, ...]:
    """Someone who has left the table keeps the slaps that they made."""
    state, ledger = umpire.state, umpire.ledger
    assert isinstance(ledger, SlapLedger)
    shares = {name: Share(name, name == state.winner) for name in state.setup.players}
    for place, seating in enumerate(ledger.seatings):
        for old, _ in seating.renamed:
            if share := shares.get(_latest_name(old, ledger.seatings[place:])):
                shares[share.name] = replace(share, former_names=(*share.former_names, old))
    for call in filter(_stands_as_a_race, ledger.calls.values()):
        for player, slap in _timed_slaps(call):
            name = _latest_name(player, ledger.seatings[len(call.seatings) :])
            share = shares.get(name, Share(name))
            shares[name] = replace(share, slaps=(*share.slaps, slap))
    return tuple(shares.values())


def _latest_name(name: str, seatings: Sequence[SetPlayers]) -> str:
    for seating in seatings:
        name = dict(seating.renamed).get(name, name)
    return name


def _stands_as_a_race(call: Call) -> bool:
    """A call that was taken back, overruled or left in doubt may have been no race at all."""
    is_taken_back = not call.stands and any(isinstance(e, Cancelled) for e in call.follow_ups[-1:])
    is_open = call.is_unsure and not call.stands and call.ruling.reason != "too_close"
    return call.about == RACE and not (call.is_overruled or is_taken_back or is_open)


def _timed_slaps(call: Call) -> Iterator[tuple[str, tuple[int, int]]]:
    """A gesture takes its own time, so a race on a special card tells nothing of quick hands."""
    card = card_of(call)
    if card is None or gesture_for(call.setup, card) or call.uncounted or call.seen(Gesture):
        return
    firsts = {slap.player: slap for slap in reversed(call.seen(Slap))}
    for player, slap in firsts.items():
        if slap.confidence >= STRONG_CONFIDENCE:
            yield player, (round(1000 * max(slap.t - card.t, 0)), round(1000 * slap.error))
