"""A close photograph of a small pile, for testing card reading without a film."""

from dataclasses import replace

import cv2
import numpy as np

from simulator.acts import CARD_NAMES
from simulator.arrays import Pixels
from simulator.camera import choose_camera
from simulator.card_art import GROUND_COLOURS
from simulator.card_motion import FACE_UP, Card, card_pose
from simulator.card_sprite import CardPainter
from simulator.room import choose_room, table_picture
from simulator.seeds import random_stream
from simulator.sensor import Sensor
from simulator.track import Track

MOST_CARDS = 6
SCATTER_M = 0.012
SIDE_IN_CARD_WIDTHS = 3
JPEG_QUALITY = (55, 92)


def pile_photo(
    seed: int, *, top: str | None = None, card_width_px: float | None = None
) -> tuple[Pixels, str]:
    """A square BGR picture of one to six cards on a table, and the name of the top one."""
    rng = random_stream(seed, "pile photo")
    camera, room = choose_camera(seed), choose_room(seed)
    card_width_px = card_width_px or camera.card_width_px
    side = 2 * round(SIDE_IN_CARD_WIDTHS * card_width_px / 2)
    camera = replace(
        camera, width=side, height=side, card_width_px=card_width_px, pile_at=(0.5, 0.5)
    )
    names = [str(name) for name in rng.choice(CARD_NAMES, rng.integers(MOST_CARDS) + 1)]
    names[-1] = top or names[-1]
    canvas, painter = table_picture(seed, room, camera), CardPainter(seed, camera, room)
    for name in names:
        centre = np.array([*rng.normal(0, SCATTER_M, 2), 0])
        track = Track(card_pose(centre, 0, FACE_UP, rng.uniform(0, 2 * np.pi)))
        if layer := painter.layer_at(Card(name, int(rng.integers(GROUND_COLOURS)), track, 0), 0):
            layer.lay_on(canvas)
    photo = cv2.cvtColor(Sensor(seed, camera, room).develop(canvas, 0), cv2.COLOR_YUV2BGR_I420)
    _, jpeg = cv2.imencode(
        ".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(*JPEG_QUALITY))]
    )
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), names[-1]
