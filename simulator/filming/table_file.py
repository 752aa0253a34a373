"""A film's table file is marked as roughly as a person would mark it."""

import json
from collections.abc import Mapping, Sequence

import numpy as np

from simulator.common.arrays import Floats
from simulator.common.seeds import random_stream
from simulator.optics.camera import PinholeCamera
from simulator.people.players import SeatedPlayer
from simulator.scripts.acts import Script

PILE_HALF_WIDTH_M = (0.062, 0.088)
PILE_SLIP_M = 0.007
SEAT_SLIP = 0.02
CHEST_SLIP_M = 0.035
EDGE_INSET = 0.01


def table_toml(
    script: Script,
    players: Sequence[SeatedPlayer],
    camera: PinholeCamera,
    room_camera: PinholeCamera | None = None,
    shows_chests: bool = False,
) -> str:
    rng = random_stream(script.seed, "table file")
    reach = rng.uniform(*PILE_HALF_WIDTH_M) + rng.normal(0, PILE_SLIP_M, (2, 2))
    corners = camera.project(np.zeros(3)) + reach * [[-1], [1]] * camera.px_per_m
    if camera.mirrors:
        corners[:, 0] = corners[::-1, 0]
    seats = {}
    for player in players:
        entry = camera.project(camera.edge_towards(_arm_side(player)))
        slip = rng.normal(0, SEAT_SLIP * camera.height, 2)
        seats[player.name] = _fractions(entry + slip, camera)
    if shows_chests:
        seats |= mark_chests(players, camera, rng)
    text = (
        'game = "tacocat"\n'
        f"players = {_quoted(script.players)}\n"
        f"deal = {script.deal}\n"
        "\n[[camera]]\n"
        f"pile = {_fractions(corners, camera)}\n"
        f"seats = {_inline(seats)}\n"
    )
    if room_camera:
        text += f"\n[[camera]]\nseats = {_inline(mark_chests(players, room_camera, rng))}\n"
    return text


def mark_chests(
    players: Sequence[SeatedPlayer], camera: PinholeCamera, rng: np.random.Generator
) -> dict[str, list[float]]:
    """Mark the chests of all who are in the picture, even if they turn away or are hidden."""
    chests = {}
    for player in players:
        seen = camera.project(player.near_chest(0.08, 0, 0) + rng.normal(0, CHEST_SLIP_M, 3))
        if (seen > 0).all() and (seen < (camera.width, camera.height)).all():
            chests[player.name] = _fractions(seen, camera)
    return chests


def _inline(seats: Mapping[str, list[float]]) -> str:
    return "{ " + ", ".join(f"{_quoted(name)} = {seat}" for name, seat in seats.items()) + " }"


def _quoted(names: str | Sequence[str]) -> str:
    """JSON's strings and lists are TOML's too, and keep each key on one line."""
    return json.dumps(names, ensure_ascii=False)


def _arm_side(player: SeatedPlayer) -> Floats:
    """Returns a point between the chest and the slapping arm, at the height of a forearm."""
    between = (player.chest + player.slapping_arm.shoulder) / 2
    return np.array([*between[:2], 0.08])


def _fractions(pixels: Floats, camera: PinholeCamera) -> list[float]:
    fractions = np.clip(pixels / (camera.width, camera.height), EDGE_INSET, 1 - EDGE_INSET)
    if camera.mirrors:
        fractions[..., 0] = 1 - fractions[..., 0]
    return [round(fraction, 3) for fraction in fractions.ravel().tolist()]
