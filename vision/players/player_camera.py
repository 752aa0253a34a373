"""This module keeps one camera's latest frames, and says what it can tell of each seat."""

import math
from collections import deque

from vision.frame import Camera, Frame, Point
from vision.players import thresholds as tuned
from vision.players.body_input import cells_within
from vision.players.gesture_reader import DueGesture
from vision.players.gesture_spotter import (
    BELLY_RUB,
    CHEST_BEAT,
    DOUBLE_CLAP,
    GESTURES,
    KNOCK,
    OVERHEAD_CLAP,
    BodySpotter,
    GestureSpotter,
    KnockSpotter,
)
from vision.players.knock_input import KnockPatch
from vision.players.person_finder import Crowd, Person, find_person, look_at
from vision.players.pose import PoseFinder
from vision.table.view.layout import Layout

# From the start of a peek until its flip is reported, which can be 1.6 s late.
_KEPT_S, _KEPT_EVERY_S = 3.4, 0.024
_WIDEST_PX = 1000  # the networks are shown a person at under 200 px a metre
# A clap may lead into a knock too small to see. A beat with one hand is much like a rub, and a rub
# at the table's edge like a knock.
_MAY_STAND_FOR = {KNOCK: DOUBLE_CLAP, CHEST_BEAT: BELLY_RUB, BELLY_RUB: KNOCK}


class PlayerCamera:
    """It starts afresh if the frame size changes."""

    def __init__(self, camera: Camera, finder: PoseFinder | None) -> None:
        self.camera, self.finder = camera, finder
        self.frames: deque[Frame] = deque()
        self._people: dict[str, Person] = {}
        self._searched_at: dict[str, float] = {}
        self._patches: dict[str, KnockPatch] = {}

    def add(self, frame: Frame) -> Frame | None:
        """Returns the frame as it is kept, or None for one that a fast camera has to spare."""
        if self.frames and frame.t - self.frames[-1].t < _KEPT_EVERY_S:
            return None
        kept = as_kept(frame)
        if not self.frames or kept.image.shape != self.frames[-1].image.shape:
            self._start(*kept.image.shape[1::-1])
        self.frames.append(kept)
        while kept.t - self.frames[0].t > _KEPT_S:
            self.frames.popleft()
        # One at a time, so that no first special card waits for them all.
        if unsought := [name for name in chests_of(self.camera) if name not in self._searched_at]:
            self.find(unsought[0], kept)
        return kept

    def since(self, t: float) -> list[Frame]:
        return [frame for frame in self.frames if frame.t >= t]

    def person(self, player: str) -> Person | None:
        """Returns the player as they were last found, unless that may have been a neighbour."""
        person = self._people.get(player)
        return person if person and self._crowd().is_themselves(player) else None

    def find(
        self, player: str, frame: Frame, again_s: float = tuned.SEARCH_AGAIN_S
    ) -> Person | None:
        """Find where the player is now. It looks where they last were before it searches."""
        chest, known = chests_of(self.camera).get(player), self._people.pop(player, None)
        if chest is None or self.finder is None:
            return None
        person = known and look_at(self.finder, frame.image, chest, known.stance)
        is_time = frame.t - self._searched_at.get(player, -math.inf) >= again_s
        was_clear = known is not None and known.is_clear
        if known and person and was_clear and person.has_stayed_at(known.stance):
            person = known  # one poor pose is no reason to stop checking them
        elif not (person and person.is_clear) and (is_time or was_clear):
            self._searched_at[player] = frame.t
            person = find_person(self.finder, frame.image, chest)
        if person:
            self._people[player] = person
        return person

    def checkable(self, player: str) -> tuple[str, ...]:
        """Returns the gestures that it can tell from others, as the player was last found."""
        person = self.person(player)
        if not person or not person.is_clear:
            return ()
        (x, y), scale = person.stance.neck, person.stance.px_per_m
        height, width = self.frames[-1].image.shape[:2]
        if (
            scale < tuned.LEAST_PX_PER_M
            or self._level() < tuned.LEAST_MEAN_LEVEL
            or min(x, width - x) < tuned.ROOM_ASIDE_M * scale
        ):
            return ()
        # Whoever sits across the table faces the camera, though a dim front can pass for a back.
        is_across = self._crowd().nearness[player] <= -tuned.SURELY_NEARER
        turn = 0.0 if is_across else abs(person.pose.turn)
        shows_hands = height - y >= tuned.ROOM_BELOW_M * scale and turn <= tuned.MOST_TURN_RAD
        shows = {
            OVERHEAD_CLAP: y >= tuned.ROOM_ABOVE_M * scale,
            BELLY_RUB: shows_hands and turn <= tuned.MOST_TURN_TO_RUB_RAD,
        }
        return tuple(gesture for gesture in GESTURES if shows.get(gesture, shows_hands))

    def sees_knocks(self, player: str) -> bool:
        """Does it look down on all of the place where the player would knock?"""
        return player in self._patches and self._patches[player].knocks_in_view == 1

    def due(self, player: str, gesture: str) -> DueGesture | None:
        """Returns what could show that the player did not make the gesture, if it is worth a look.

        From above, a knock can only clear a player: a small one looks the same as none.
        """
        in_view = self.checkable(player)
        if not in_view:
            is_knock = gesture == KNOCK and self.sees_knocks(player)
            return DueGesture(KNOCK) if is_knock else None
        if gesture not in in_view:  # A horn shows from any side, and is like nothing else.
            return DueGesture(gesture, (OVERHEAD_CLAP,)) if OVERHEAD_CLAP in in_view else None
        others = tuple(g for g in in_view if g not in (gesture, _MAY_STAND_FOR.get(gesture)))
        if self._level() < tuned.LEAST_STILL_LEVEL or self._crowd().is_covered(player):
            return DueGesture(gesture, others)
        if gesture == OVERHEAD_CLAP:
            return DueGesture(gesture, others, cells_within(*tuned.HORN_SPACE_M), tuned.HINT_CHANCE)
        # A knock hardly stirs the chest, and whoever could hide a rub could hide any far hand.
        is_facing = BELLY_RUB in in_view and self._people[player].fit >= tuned.SURELY_FACING_FIT
        if gesture == KNOCK or not is_facing:
            return DueGesture(gesture, others)
        return DueGesture(gesture, others, cells_within(*tuned.CHEST_SPACE_M), tuned.TRACE_CHANCE)

    def spotter(self, player: str, first: Frame) -> GestureSpotter | None:
        person, patch = self.person(player), self._patches.get(player)
        if person and self.finder and (patch is None or self.checkable(player)):
            return BodySpotter(self.finder, person.stance, first)
        is_in_view = patch and patch.knocks_in_view >= tuned.LEAST_KNOCKS_IN_VIEW
        return KnockSpotter(patch, first) if patch and is_in_view else None

    def _crowd(self) -> Crowd:
        return Crowd(self.frames[-1].image, self.camera.seats, self._people)

    def _level(self) -> float:
        return float(self.frames[-1].image[::8, ::8].mean())

    def _start(self, width: int, height: int) -> None:
        self.frames.clear()
        self._people, self._searched_at = {}, {}
        if self.camera.pile:
            layout = Layout(self.camera, self.camera.pile, width, height)
            self._patches = {
                player: KnockPatch(layout.middle, layout.span_px, direction, (width, height))
                for player, direction in layout.seats.items()
            }


def chests_of(camera: Camera) -> dict[str, Point]:
    """Returns the seats at which a body may show."""
    seats, edge = camera.seats.items(), tuned.EDGE_SHARE if camera.pile else 0
    return {name: (x, y) for name, (x, y) in seats if min(x, y, 1 - x, 1 - y) >= edge}


def as_kept(frame: Frame) -> Frame:
    while max(frame.image.shape[:2]) > _WIDEST_PX and min(frame.image.shape[:2]) > 1:
        frame = Frame(frame.t, frame.halved, frame.camera)
    return frame
