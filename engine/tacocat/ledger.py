"""The ledger of Taco Cat also finds a chant foul's word, and the slaps that did not count."""

from dataclasses import replace
from typing import Any

from engine.events import Gesture, Logged, Senses, Slap, TakesPile, Unsure, Watching, Wins, Word
from engine.ledger import Call
from engine.slapping.ledger import SlapLedger
from engine.slapping.race_card import card_of, gesture_for
from engine.slapping.thresholds import ROUNDING_SECONDS, STRONG_CONFIDENCE
from engine.tacocat import gestures
from engine.tacocat.setup import opening_position
from engine.tacocat.state import State
from engine.tacocat.tracking.moves import Race


class TacoCatLedger(SlapLedger):
    def _possible_offences(self, ruling: Any, observed: list[Logged]) -> list[Logged]:
        """The next player may go on from the wrong word or the right one, and is not to blame."""
        if getattr(ruling, "reason", None) != "wrong_word":
            return super()._possible_offences(ruling, observed)
        edition, words = self._setup.edition, [each for each in observed if isinstance(each, Word)]
        places = [-2, -1, *(edition.place_of(word.word) for word in words)]

        def follows(place: int | None, earlier: int | None, turns: int) -> bool:
            return earlier is not None and place == (earlier + turns) % len(edition.chant)

        return [
            word
            for word, older, old, place in zip(words, places, places[1:], places[2:], strict=False)
            if not follows(place, old, 1) and not follows(place, older, 2)
        ]

    def _uncounted(self, call: Call) -> dict[Slap, str]:
        """The rules are asked again, since the log does not say. But its ruling is believed."""
        if (state := _race_state(call)) is None:
            return {}
        ruling = call.ruling
        if not _bears_out(state, ruling):  # An older log counted a slap however soon it came.
            house = replace(state.setup.house, gesture_seconds=ROUNDING_SECONDS)
            state = replace(state, setup=replace(state.setup, house=house))
        found = gestures.uncounted_slaps(state)
        if not isinstance(ruling, TakesPile) or ruling.reason != "no_gesture":
            return found
        own = (s for s in call.seen(Slap) if s.player == ruling.player and s.t <= ruling.t)
        return dict.fromkeys(own, ruling.because or gestures.NONE_SEEN) | found


def _race_state(call: Call) -> State | None:
    """Returns the race as the rules held it, or None if its card may never need a gesture."""
    card, setup = card_of(call), call.setup
    if card is None:
        return None
    is_read = card.card is not None and card.confidence >= STRONG_CONFIDENCE
    gesture = gesture_for(setup, card) if is_read else None
    if is_read and gesture is None:
        return None
    slaps = tuple(slap for slap in call.seen(Slap) if slap.player in setup.players)
    watched = next((each.players for each in reversed(call.seen(Watching)) if gesture), None)
    race = Race(card.t, is_read, gesture, slaps=slaps, watched=watched)
    senses, made = next(reversed(call.seen(Senses)), None), tuple(call.seen(Gesture))
    return State(setup, opening_position(setup), senses=senses, gestures=made, race=race)


def _bears_out(state: State, ruling: Any) -> bool:
    """Could the ruling have been made on the slaps that count in this state?"""
    order = [slap.player for slap in gestures.valid_slaps(state)]
    ignored = {slap.player for slap in gestures.uncounted_slaps(state)}.difference(order)
    match ruling:
        case Wins(player=winner):
            return order[:1] == [winner]
        case TakesPile(player=loser, reason="last_slap", margin=None):
            return ignored <= {loser}
        case TakesPile(player=loser, reason="last_slap", first=first):
            return not ignored and order[-1:] == [loser] and first in (None, order[0])
        case TakesPile(reason="no_gesture", because=None):
            return ignored <= {ruling.player}
        case Unsure(players=named, reason="too_close"):
            return ignored.isdisjoint(named)
        case Unsure(players=named, reason="no_slap"):
            return ignored <= {*named}
    return True
