"""One camera's view of the players: its latest frames, and what it can tell of each seat."""

import math
from collections import deque

from vision.frame import Camera, Frame
from vision.players.gesture_spotter import (
    BELLY_RUB,
    GESTURES,
    KNOCK,
    OVERHEAD_CLAP,
    BodySpotter,
    GestureSpotter,
    KnockSpotter,
)
from vision.players.knock_input import Patch
from vision.players.person_finder import Sitter, find_sitter, look_at
from vision.players.pose import PoseFinder
from vision.table.layout import Layout

# From the start of a peek until its flip is reported, which can be 1.6 s late.
_KEPT_S, _KEPT_EVERY_S = 3.4, 0.024
_WIDEST_PX = 1000  # the networks are shown a person at under 200 px a metre
_EDGE_SHARE = 0.08  # a table camera's seat this near to the edge is an arm, and not a chest
_SEARCH_AGAIN_S = 15.0  # for someone who was not found: a search costs ten poses
_LEAST_PX_PER_M = 85
_LEAST_MEAN_LEVEL = 40  # of 255: in darker simulated rooms, one gesture in ten went unseen
_LEAST_KNOCKS_IN_VIEW = 0.4  # with less, it takes hands that come into the picture for knocks
_MOST_TURN_TO_RUB_RAD = math.radians(60)  # it takes one hand, which may be the far one
_ELBOW_ROOM_M = 0.3  # nearer in the picture than this, one of two people hides the other
_ROOM_ABOVE_M, _ROOM_BELOW_M, _ROOM_ASIDE_M = 0.36, 0.42, 0.2


class PlayerCamera:
    """It starts afresh if the frame size changes."""

    def __init__(self, camera: Camera, finder: PoseFinder | None) -> None:
        self.camera, self.finder = camera, finder
        self.frames: deque[Frame] = deque()
        self._sitters: dict[str, Sitter] = {}
        self._searched_at: dict[str, float] = {}
        self._patches: dict[str, Patch] = {}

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
        if new := next(
            (name for name in chests_of(self.camera) if name not in self._searched_at), None
        ):
            self.find(new, kept)
        return kept

    def since(self, t: float) -> list[Frame]:
        return [frame for frame in self.frames if frame.t >= t]

    def sitter(self, player: str) -> Sitter | None:
        return self._sitters.get(player)

    def find(self, player: str, frame: Frame, again_s: float = _SEARCH_AGAIN_S) -> Sitter | None:
        """Where the player is now. It looks where they last were before it searches."""
        chest, known = chests_of(self.camera).get(player), self._sitters.pop(player, None)
        if chest is None or self.finder is None:
            return None
        sitter = known and look_at(self.finder, frame.image, chest, known.stance)
        is_time = frame.t - self._searched_at.get(player, -math.inf) >= again_s
        was_clear = known is not None and known.is_clear
        if known and sitter and was_clear and sitter.has_stayed_at(known.stance):
            sitter = known  # one poor pose is no reason to stop checking them
        elif not (sitter and sitter.is_clear) and (is_time or was_clear):
            self._searched_at[player] = frame.t
            sitter = find_sitter(self.finder, frame.image, chest)
        if sitter:
            self._sitters[player] = sitter
        return sitter

    def checkable(self, player: str) -> tuple[str, ...]:
        """The gestures that it would not miss, as the player was last found."""
        knocks = player in self._patches and self._patches[player].knocks_in_view == 1
        return self._of_the_body(player) or ((KNOCK,) if knocks else ())

    def spotter(self, player: str, first: Frame) -> GestureSpotter | None:
        sitter, patch = self._sitters.get(player), self._patches.get(player)
        if sitter and self.finder and (patch is None or self._of_the_body(player)):
            return BodySpotter(self.finder, sitter.stance, first)
        is_in_view = patch and patch.knocks_in_view >= _LEAST_KNOCKS_IN_VIEW
        return KnockSpotter(patch, first) if patch and is_in_view else None

    def _of_the_body(self, player: str) -> tuple[str, ...]:
        sitter = self._sitters.get(player)
        if not sitter or not sitter.is_clear:
            return ()
        (x, y), scale = sitter.stance.neck, sitter.stance.px_per_m
        height, width = self.frames[-1].image.shape[:2]
        others = (seat for name, seat in self.camera.seats.items() if name != player)
        gaps = (math.hypot(across * width - x, (down * height - y) / 3) for across, down in others)
        if (
            scale < _LEAST_PX_PER_M
            or self.frames[-1].image[::8, ::8].mean() < _LEAST_MEAN_LEVEL
            or min(gaps, default=math.inf) < _ELBOW_ROOM_M * scale
            or min(x, width - x) < _ROOM_ASIDE_M * scale
        ):
            return ()
        has_room = {True: y >= _ROOM_ABOVE_M * scale, False: height - y >= _ROOM_BELOW_M * scale}
        hidden = BELLY_RUB if abs(sitter.pose.turn) > _MOST_TURN_TO_RUB_RAD else None
        return tuple(g for g in GESTURES if has_room[g == OVERHEAD_CLAP] and g != hidden)

    def _start(self, width: int, height: int) -> None:
        self.frames.clear()
        self._sitters, self._searched_at = {}, {}
        if self.camera.pile:
            layout = Layout(self.camera, self.camera.pile, width, height)
            self._patches = {
                player: Patch(layout.middle, layout.span_px, direction, (width, height))
                for player, direction in layout.seats.items()
            }


def chests_of(camera: Camera) -> dict[str, tuple[float, float]]:
    """The seats at which a body may show."""
    edge = _EDGE_SHARE if camera.pile else 0
    return {
        player: seat
        for player, seat in camera.seats.items()
        if min(*seat, 1 - seat[0], 1 - seat[1]) >= edge
    }


def as_kept(frame: Frame) -> Frame:
    while max(frame.image.shape[:2]) > _WIDEST_PX and min(frame.image.shape[:2]) > 1:
        frame = Frame(frame.t, frame.halved, frame.camera)
    return frame
