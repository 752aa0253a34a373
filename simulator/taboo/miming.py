"""A laptop films a Taboo speaker who mimes now and then, and fidgets in between."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from simulator.common.arrays import Floats, Pixels
from simulator.common.geometry import bearing
from simulator.common.seeds import random_stream
from simulator.common.track import Keyframe, Track
from simulator.filming.room_camera import looking_across
from simulator.optics.camera import choose_camera
from simulator.optics.sensor import Sensor
from simulator.optics.surroundings import choose_surroundings
from simulator.people.arm import PLACE
from simulator.people.players import SeatedPlayer, seat_players
from simulator.rendering.room_scene import RoomScene
from simulator.scripts.acts import Script
from simulator.taboo.mime_moves import FIDGETS, MIMES, activity_keys, resting

SIZE, FPS = (640, 360), 10
FROM_CHEST_M, LENS_HEIGHT_M, ASIDE_RAD = (0.65, 1.3), (0.2, 0.4), 0.35
MIME_SHARE, PAUSE_S = 0.3, (0.6, 2.0)
SEATS, SEAT_WIDTH_M = "ABCDEF", 0.6
# Half the width and height in metres, and the colour, of what a hand may hold.
PROPS = {"card": (0.032, 0.044, (0.95, 0.9, 0.95)), "sip": (0.035, 0.055, (0.7, 0.4, 0.2))}


@dataclass(frozen=True)
class HandActivity:
    """From `t` to `until` the hands do one of MIMES or FIDGETS."""

    name: str
    t: float
    until: float

    @property
    def is_mime(self) -> bool:
        return self.name in MIMES


class SpeakerFilm:
    """`activities` are the speaker's. A neighbour mimes most of the time.

    `seat` is the speaker's chest in fractions of the picture. `names` fixes what they do.
    """

    def __init__(self, seed: int, seconds: float, names: tuple[str, ...] = ()) -> None:
        rng = random_stream(seed, "miming")
        self._seed, self.seconds = seed, seconds
        overhead = choose_camera(seed)
        speaker, *others = seat_players(seed, SEATS, overhead, SEAT_WIDTH_M)
        self._players = (speaker, others[int(rng.choice([0, -1]))])
        chest_m = float(np.hypot(*speaker.chest[:2]))
        from_pile_m = max(0.15, rng.uniform(*FROM_CHEST_M) - chest_m)
        towards = bearing(-speaker.chest) + rng.uniform(-ASIDE_RAD, ASIDE_RAD)
        height_m = rng.uniform(*LENS_HEIGHT_M)
        # The lid is tipped to look at the speaker's neck.
        rise_m = float(speaker.chest[2]) + rng.uniform(0.05, 0.2) - height_m
        aim_m = height_m + rise_m * from_pile_m / (from_pile_m + chest_m)
        self._camera = looking_across(seed, (from_pile_m, towards, height_m), aim_m, SIZE, FPS)
        x, y = (self._camera.project(speaker.chest) / SIZE).tolist()
        self.seat = (x, y)
        self._tracks = {
            arm: Track(resting(player, arm)) for player in self._players for arm in player.arms
        }
        self.activities = self._plan(speaker, MIME_SHARE, names, rng)
        self._plan(self._players[1], 0.8, (), rng)

    def frames(self) -> Iterator[tuple[float, Pixels]]:
        """Yield each BGR picture with its time."""
        seed, camera, room = self._seed, self._camera, choose_surroundings(self._seed)
        script = Script(seed, tuple(each.name for each in self._players), 0, self.seconds, (), ())
        scene = RoomScene(script, self._players, camera, room, camera.position)
        scene.tracks, sensor = self._tracks, Sensor(seed, camera, room)
        try:
            for t in sensor.frame_times(self.seconds):
                frame = sensor.develop(scene.picture_at(t, self._props(t)), t)
                yield t, cv2.cvtColor(frame, cv2.COLOR_YUV2BGR_I420)
        finally:
            scene.close()

    def _plan(
        self,
        player: SeatedPlayer,
        mime_share: float,
        names: tuple[str, ...],
        rng: np.random.Generator,
    ) -> list[HandActivity]:
        activities: list[HandActivity] = []
        t = rng.uniform(*PAUSE_S)
        while not names or len(activities) < len(names):
            kind = list(MIMES if rng.random() < mime_share else FIDGETS)
            name = names[len(activities)] if names else str(rng.choice(kind))
            keys = activity_keys(name, player, t, rng)
            until = max(own[-1].t for own in keys.values())
            if until > self.seconds:
                break
            for arm, own in keys.items():
                self._tracks[arm].move(t, [*own, Keyframe(until + 0.5, resting(player, arm))])
            activities.append(HandActivity(name, t, until))
            t = until + 0.5 + rng.uniform(*PAUSE_S)
        return activities

    def _props(self, t: float) -> list[tuple[Floats, Floats]]:
        held = next(
            (d.name for d in self.activities if d.t <= t <= d.until and d.name in PROPS), None
        )
        if held is None:
            return []
        speaker, (half_width, half_height, colour) = self._players[0], PROPS[held]
        middle = self._tracks[speaker.flipping_arm].at(t)[PLACE] + speaker.spot(-0.04, 0, 0.05)
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        corners = middle + [speaker.spot(0, x * half_width, y * half_height) for x, y in signs]
        return [(corners[half], np.array(colour)) for half in ([0, 1, 2], [0, 2, 3])]
