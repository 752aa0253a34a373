"""Tells flips, slaps and gathering apart.

A hand that stops on the pile may be any of the three. Hands from several seats are a race, which
is reported as soon as everyone is down. One hand alone is judged by what it leaves behind.
"""

import itertools
import math

from engine.events import Gather, Observation, Slap
from vision.cards import CardReader
from vision.flips import FlipFinder, Found, Glimpse
from vision.frame import Frame, Image
from vision.history import HISTORY_S, History
from vision.landings import Landing, LandingFinder
from vision.layout import Layout, angle_between
from vision.pile import Kind, PileWatcher, Sighting
from vision.scene import Scene
from vision.seats import Seats

_MIN_INTERVAL_S = 0.012  # faster cameras add work and no steps that can be measured
_PATIENCE_S = HISTORY_S - 0.8  # for hands to lift, while the looks before them are still kept
_LANDING_LAG_S = 0.25  # a landing shows this late at most, once the arm has been seen at rest
_PLACING_S = 0.1  # the hand that brings a card stops no later than this after the card
_PLACING_RAD = math.radians(40)  # and lies this near to the card's way in
_APART_RAD = math.radians(80)  # no single hand with a card in it is this broad
_LIES_S = 0.09  # a slap stays down at least this long
_SLAP_HIDES = 0.45  # of the pile's core; fingers that square or nudge it hide less
_SLAP_SPEED_SPANS_S = 7.0  # 0.5 m/s: a hand on its own must be this quick to be a slap
_GATHERING_S = 0.6


class Play:
    """The table, in frames of one size."""

    def __init__(self, layout: Layout, reader: CardReader, first: Frame) -> None:
        self._layout = layout
        self._seats = Seats(layout.seats)
        self._scene = Scene(layout, first)
        self._history = History(layout, self._scene.first_look)
        self._landings = LandingFinder(layout)
        self._pile = PileWatcher(layout, self._scene, first.t)
        self._flips = FlipFinder(reader, self._history, self._seats)
        self._undecided: list[Landing] = []
        self._unread: Glimpse | None = None  # perhaps a card under the hands; read when they lift
        self._seen_at = first.t  # when the pile was last in plain view
        self._raced_at: float | None = None  # when a race was called, if since then
        self._out: list[Observation] = []

    @property
    def settled(self) -> float:
        """Nothing earlier than this is still to be reported."""
        now = self._history.now.t
        if self._raced_at is not None:
            return now
        unexplained = [self._seen_at - _PLACING_S, *(landing.t for landing in self._undecided)]
        return max(min(unexplained), now - HISTORY_S)

    def process(self, frame: Frame) -> list[Observation]:
        too_soon = frame.t - self._history.now.t < _MIN_INTERVAL_S
        if too_soon or (look := self._scene.look(frame)) is None:
            return []
        self._history.add(look)
        landings = self._landings.update(self._history.looks)
        if self._raced_at is None:
            self._undecided = sorted(self._undecided + landings, key=lambda landing: landing.t)
        if sighting := self._pile.update(look):
            self._pile_seen(sighting)
        elif self._raced_at is not None:
            if look.t - self._raced_at > HISTORY_S:
                self._start_afresh()
        elif self._undecided and look.t - self._undecided[0].t > _PATIENCE_S:
            self._decide_unseen()
        elif landings and self._is_race():
            self._follow_race()
        return self._drain()

    def finish(self) -> list[Observation]:
        self._decide_unseen()
        return self._drain()

    def _drain(self) -> list[Observation]:
        events, self._out = self._out, []
        return events

    def _players(self) -> list[str]:
        return self._seats.share_out([landing.direction for landing in self._undecided])

    def _is_race(self) -> bool:
        """Two players' hands have landed, and not just one broad hand taken for two."""
        hands = list(zip(self._undecided, self._players(), strict=False))
        return len({player for _, player in hands}) > 2 or any(
            player != other_player and angle_between(one.direction, other.direction) > _APART_RAD
            for (one, player), (other, other_player) in itertools.combinations(hands, 2)
        )

    def _follow_race(self) -> None:
        """Another hand is down. The first of them may have brought the card that they race for."""
        if self._unread is None:
            glimpses = self._flips.glimpses()
            if found := self._flips.glimpsed(glimpses):
                self._flipped(found)
        if len(set(self._players())) == len(self._seats):
            self._call_slaps(self._scene.at_rest)

    def _decide_unseen(self) -> None:
        """There is no waiting for the pile to show again."""
        if not self._undecided:
            return
        glimpses = self._flips.glimpses()
        if found := self._flips.glimpsed(glimpses):
            self._flipped(found)
        elif glimpses and not self._is_race():
            self._undecided = []  # perhaps a card, perhaps a slap: what was not seen is no foul
        self._call_slaps(self._scene.at_rest)

    def _pile_seen(self, sighting: Sighting) -> None:
        if sighting.kind is Kind.EMPTIED:
            if self._is_race():
                self._decide_unseen()
            self._gathered(sighting.look.t)
        elif self._raced_at is None:
            if sighting.kind is not Kind.SAME and (found := self._new_flip(sighting)):
                self._flipped(found)
            elif sighting.kind is Kind.REARRANGED and not (sighting.nudged or self._is_race()):
                self._undecided = []
            self._call_slaps(sighting.look.picture)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._undecided, self._unread, self._raced_at = [], None, None
        self._seen_at = self._history.now.t
        self._flips.pile_is(self._history.now)

    def _new_flip(self, sighting: Sighting) -> Found | None:
        slapped = any(self._is_slap(landing, sighting.look.picture) for landing in self._undecided)
        if sighting.nudged and slapped:
            return None
        found, latest = self._flips.in_plain_view(sighting.look), self._flips.latest
        is_other_card = found.flip.card not in (None, latest and latest.card)
        if self._flips.has_glimpsed or sighting.kind is Kind.REARRANGED:
            return found if is_other_card and not self._is_race() else None
        return found if found.flip.card or found.direction is not None else None

    def _flipped(self, found: Found) -> None:
        self._flips.count(found)
        self._out.append(found.flip)
        self._unread = None

        def is_slap_on_it(landing: Landing) -> bool:
            way = found.direction
            is_flipper = way is not None and angle_between(landing.direction, way) < _PLACING_RAD
            return landing.t - found.flip.t > (_PLACING_S if is_flipper else -_PLACING_S / 2)

        self._undecided = list(filter(is_slap_on_it, self._undecided))

    def _gathered(self, t: float) -> None:
        way = self._history.way_out(t - _GATHERING_S, t)
        self._out.append(Gather(t, self._flips.player(way) if way else None))

    def _call_slaps(self, pile: Image) -> None:
        if self._is_race():
            first: dict[str, Landing] = {}
            for landing, player in zip(self._undecided, self._players(), strict=False):
                first.setdefault(player, landing)
            self._out += [Slap(hand.t, player, hand.error) for player, hand in first.items()]
            self._raced_at = self._history.now.t
        else:
            slaps = {}
            for hand in reversed(self._undecided):
                player, chance = self._seats.nearest(hand.direction)
                if player and self._is_slap(hand, pile):
                    slaps[player] = Slap(hand.t, player, hand.error, round(chance, 2))
            self._out += slaps.values()
        self._undecided = []

    def _is_slap(self, landing: Landing, pile: Image) -> bool:
        """For a hand on its own: quick, and lying on the middle of the pile."""
        if landing.speed < _SLAP_SPEED_SPANS_S:
            return False
        hand = self._scene.things(self._history.at(landing.t + _LIES_S).picture, pile)
        return bool(hand[self._layout.core].mean() > _SLAP_HIDES)
