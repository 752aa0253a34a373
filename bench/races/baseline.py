"""The baseline runs MediaPipe hands on every frame, and calls a hand in the pile a slap.

It is given every help that the truth can give: it is told when the card came to rest, and a player
whose hand it never finds is left out instead of losing.
"""

from pathlib import Path

import numpy as np

from bench.common.mediapipe_hands import MIDDLE_KNUCKLE, WRIST, hands_in
from referee.console import warn
from referee.games.registry import GAMES
from referee.pipeline.source import open_source

FLIPPER_CLEAR_S = 0.1


def entries(folder: Path, rested: float) -> dict[str, float]:
    """The time of the first frame with each player's hand on the pile."""
    source = open_source(GAMES, folder / "game.mkv", None, warn)
    (camera,) = source.table.cameras
    assert source.picture and camera.pile
    corners, seats = np.reshape(camera.pile, (2, 2)), np.array(list(camera.seats.values()))
    frames = (frame for frame in source.picture.frames() if frame.t >= rested + FLIPPER_CLEAR_S)
    entered: dict[str, float] = {}
    for frame, hands in hands_in(frames, len(seats)):
        to_plane = np.array([frame.image.shape[1], 1j * frame.image.shape[0]])
        for hand in hands:
            wrist, knuckle = (np.array([hand[i].x, hand[i].y]) for i in (WRIST, MIDDLE_KNUCKLE))
            if (corners[0] <= knuckle).all() and (knuckle <= corners[1]).all():
                ways = ((seats - knuckle) @ to_plane) / ((wrist - knuckle) @ to_plane)
                entered.setdefault(list(camera.seats)[abs(np.angle(ways)).argmin()], frame.t)
    return entered


def sole(entered: dict[str, float], t: float | None) -> str | None:
    """The one player who entered at `t`, if only one did."""
    players = [player for player, each in entered.items() if each == t]
    return players[0] if len(players) == 1 else None
