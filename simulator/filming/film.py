"""This module films a script into a folder: video, table file, truth and conditions."""

import json
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from simulator.common.arrays import Floats
from simulator.filming.matroska import write_matroska
from simulator.filming.table_file import table_toml
from simulator.optics.camera import PinholeCamera, choose_camera
from simulator.optics.messy_conditions import with_messy_conditions
from simulator.optics.sensor import Sensor
from simulator.optics.surroundings import Surroundings, choose_surroundings
from simulator.people.messy_players import with_habits
from simulator.people.players import RIGHT, SeatedPlayer, seat_players
from simulator.rendering.room_scene import RoomScene
from simulator.rendering.slanted_scene import SlantedScene
from simulator.rendering.table_scene import TableScene
from simulator.scripts.acts import Script
from simulator.sound.soundtrack import choose_acoustics, make_soundtrack

DEFAULT_CRF = 25
QUICKEST_PRESET = "ultrafast"


def film(
    script: Script,
    out: Path,
    *,
    camera: PinholeCamera | None = None,
    room: Surroundings | None = None,
    players: Sequence[SeatedPlayer] | None = None,
    room_camera: PinholeCamera | None = None,
    shows_bodies: bool = False,
    silent: bool = False,
    crf: int = DEFAULT_CRF,
    preset: str = QUICKEST_PRESET,
) -> None:
    """Write game.mkv, table.toml, truth.jsonl and conditions.json to `out`.

    With a `room_camera`, the films are camera-1.mkv and camera-2.mkv, as in a recording.
    A table camera that is low enough `shows_bodies`, and the room beyond the table.
    The script's seed chooses whatever is not given, and its habits apply either way.
    `crf` and `preset` are x264's.
    """
    camera = camera or choose_camera(script.seed)
    room = room or choose_surroundings(script.seed)
    camera, room = with_messy_conditions(script, camera, room)
    players = with_habits(script, players or seat_players(script.seed, script.players, camera))
    sound = None if silent else make_soundtrack(script)
    out.mkdir(parents=True, exist_ok=True)

    def shoot(
        scene: TableScene | RoomScene, camera: PinholeCamera, name: str, sound: Floats | None
    ) -> None:
        sensor = Sensor(script.seed, camera, room)
        with closing(scene):
            times = sensor.frame_times(script.duration)
            frames = ((t, sensor.develop(scene.picture_at(t), t)) for t in times)
            write_matroska(out / name, frames, sound, camera, crf, preset)

    name = "camera-1.mkv" if room_camera else "game.mkv"
    table_scene = SlantedScene if shows_bodies else TableScene
    shoot(table_scene(script, players, camera, room), camera, name, sound)
    if room_camera:
        scene = RoomScene(script, players, room_camera, room, camera.position)
        shoot(scene, room_camera, "camera-2.mkv", None)
    truth = [*script.observations(), *script.rulings()]
    texts = {
        "table.toml": table_toml(script, players, camera, room_camera),
        "truth.jsonl": "".join(f"{json.dumps(event)}\n" for event in truth),
        "conditions.json": _conditions(script.seed, players, camera, room),
    }
    for name, text in texts.items():
        (out / name).write_text(text, encoding="utf-8")


def _conditions(
    seed: int, players: Sequence[SeatedPlayer], camera: PinholeCamera, room: Surroundings
) -> str:
    """Returns what the seed chose as JSON, so that results can be split by it."""
    conditions = {
        "seed": seed,
        "camera": asdict(camera),
        "room": asdict(room),
        "acoustics": asdict(choose_acoustics(seed)),
        "players": {
            player.name: {
                "skin_tone": player.skin_tone,
                "sleeve": player.sleeve,
                "hand_length_m": player.flipping_arm.hand_length_m,
                "flips_with": "right" if player.flipping_arm.side == RIGHT else "left",
                "slaps_with": "right" if player.slapping_arm.side == RIGHT else "left",
                "holds_deck": player.holds_deck,
            }
            for player in players
        },
    }
    return json.dumps(conditions, indent=2) + "\n"
