"""One high, wide camera sees both the pile and the players' bodies."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from simulator.common.seeds import random_stream
from simulator.filming.film import DEFAULT_CRF, QUICKEST_PRESET
from simulator.filming.matroska import write_matroska
from simulator.filming.room_camera import SEAT_WIDTH_M, looking_across
from simulator.filming.table_file import table_toml
from simulator.optics.camera import PinholeCamera
from simulator.optics.sensor import Sensor
from simulator.optics.surroundings import Surroundings
from simulator.people.players import SeatedPlayer, seat_players
from simulator.rendering.room_scene import RoomScene
from simulator.rendering.table_scene import TableScene
from simulator.scripts.acts import Script

FROM_PILE_M, ABOVE_TABLE_M, AIMED_ABOVE_TABLE_M = (0.9, 1.3), (1.3, 1.7), 0.2
_JPEG = (cv2.IMWRITE_JPEG_QUALITY, 98)


def place_high_camera(
    seed: int, names: Sequence[str], overhead: PinholeCamera, size: tuple[int, int] = (1920, 1080)
) -> tuple[PinholeCamera, list[SeatedPlayer]]:
    """Seat the players all round the table, and hang the camera near the ceiling at any side."""
    rng = random_stream(seed, "high camera")
    place = (rng.uniform(*FROM_PILE_M), rng.uniform(0, 2 * np.pi), rng.uniform(*ABOVE_TABLE_M))
    camera = looking_across(seed, place, AIMED_ABOVE_TABLE_M, size, overhead.fps)
    return camera, seat_players(seed, names, overhead, SEAT_WIDTH_M)


def film_from_high(
    script: Script,
    out: Path,
    camera: PinholeCamera,
    room: Surroundings,
    players: Sequence[SeatedPlayer],
) -> None:
    """Write a silent game.mkv, and a table.toml whose seats are the players' chests.

    Only the table scene has printed cards, and only the room scene has bodies. They cannot be open
    together, so the first one's pictures are kept for the second to draw on.
    """
    sensor = Sensor(script.seed, camera, room)
    times = sensor.frame_times(script.duration)
    with closing(TableScene(script, players, camera, room)) as table:
        jpegs = [cv2.imencode(".jpg", table.picture_at(t), _JPEG)[1] for t in times]
    decoded = (np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)) for jpeg in jpegs)
    tables = (np.asarray(cv2.cvtColor(each, cv2.COLOR_BGR2BGRA)) for each in decoded)
    out.mkdir(parents=True, exist_ok=True)
    with closing(RoomScene(script, players, camera, room, camera.position)) as scene:
        pictures = (scene.bodies_over(each, t) for each, t in zip(tables, times, strict=True))
        frames = ((t, sensor.develop(each, t)) for each, t in zip(pictures, times, strict=True))
        write_matroska(out / "game.mkv", frames, None, camera, DEFAULT_CRF, QUICKEST_PRESET)
    text = table_toml(script, players, camera, shows_chests=True)
    (out / "table.toml").write_text(text, encoding="utf-8")
