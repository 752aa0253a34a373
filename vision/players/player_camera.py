"""This module keeps one camera's latest frames, and says what it can tell of each seat."""

import math
from collections import deque

from vision.frame import Camera, Frame, Point
from vision.players import thresholds as tuned
from vision.players.gesture_spotter import (
    BELLY_RUB,
    GESTURES,
    KNOCK,
    OVERHEAD_CLAP,
    BodySpotter,
    GestureSpotter,
    KnockSpotter,
)
from vision.players.knock_input import KnockPatch
from vision.players.person_finder import Person, find_person, look_at
from vision.players.pose import PoseFinder
from vision.table.view.layout import Layout

# From the start of a peek until its flip is reported, which can be 1.6 s late.
_KEPT_S, _KEPT_EVERY_S = 3.4, 0.024
_WIDEST_PX = 1000  # the networks are shown a person at under 200 px a metre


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
        return self._people.get(player)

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
        """Returns the gestures that it would not miss, as the player was last found."""
        knocks = player in self._patches and self._patches[player].knocks_in_view == 1
        return self._body_gestures(player) or ((KNOCK,) if knocks else ())

    def spotter(self, player: str, first: Frame) -> GestureSpotter | None:
        person, patch = self._people.get(player), self._patches.get(player)
        if person and self.finder and (patch is None or self._body_gestures(player)):
            return BodySpotter(self.finder, person.stance, first)
        is_in_view = patch and patch.knocks_in_view >= tuned.LEAST_KNOCKS_IN_VIEW
        return KnockSpotter(patch, first) if patch and is_in_view else None

    def _body_gestures(self, player: str) -> tuple[str, ...]:
        person = self._people.get(player)
        if not person or not person.is_clear:
            return ()
        (x, y), scale = person.stance.neck, person.stance.px_per_m
        height, width = self.frames[-1].image.shape[:2]
        others = (seat for name, seat in self.camera.seats.items() if name != player)
        gaps = (math.hypot(across * width - x, (down * height - y) / 3) for across, down in others)
        if (
            scale < tuned.LEAST_PX_PER_M
            or self.frames[-1].image[::8, ::8].mean() < tuned.LEAST_MEAN_LEVEL
            or min(gaps, default=math.inf) < tuned.ELBOW_ROOM_M * scale
            or min(x, width - x) < tuned.ROOM_ASIDE_M * scale
        ):
            return ()
        fits_above = y >= tuned.ROOM_ABOVE_M * scale
        fits_below = height - y >= tuned.ROOM_BELOW_M * scale
        hidden = BELLY_RUB if abs(person.pose.turn) > tuned.MOST_TURN_TO_RUB_RAD else None
        in_view = (g for g in GESTURES if (fits_above if g == OVERHEAD_CLAP else fits_below))
        return tuple(gesture for gesture in in_view if gesture != hidden)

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
