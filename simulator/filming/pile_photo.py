"""This module takes a close photograph of a small pile, to test card reading without a film."""

from dataclasses import replace

import cv2
import numpy as np

from simulator.artwork.tacocat_cards import (
    CARD_HEIGHT_MM,
    CARD_WIDTH_MM,
    GROUND_COLOURS,
    choose_style,
)
from simulator.common.arrays import Floats, Pixels
from simulator.common.seeds import random_stream
from simulator.common.track import Track
from simulator.motion.cards import FACE_UP, MovingCard, card_corners, card_pose
from simulator.optics.camera import choose_camera
from simulator.optics.sensor import Sensor, through_jpeg
from simulator.optics.surroundings import Surroundings, choose_surroundings, table_picture
from simulator.people.arm_outfit import skin_colour
from simulator.rendering.card_sprite import CardPainter
from simulator.scripts.acts import CARD_NAMES

MOST_CARDS = 6
SCATTER_M = 0.012
SIDE_IN_CARD_WIDTHS = 3
FLAWS = ("blur", "glare", "thumb")
SMEAR_MM, GLARE_RADIUS_MM, GLARE_STRENGTH = (1.0, 3.5), (8, 22), (0.5, 1.0)
THUMB_WIDTH_MM = (17, 23)


def pile_photo(
    seed: int,
    *,
    top: str | None = None,
    card_width_px: float | None = None,
    deck: int | None = None,
    has_print: bool = True,
    most_cards: int = MOST_CARDS,
    flaws: tuple[str, ...] = (),
) -> tuple[Pixels, str]:
    """Returns a square BGR picture of some cards on a table, and the name of the top one.

    `deck` is the seed of their style. `flaws` are of FLAWS: the thumb lies on one of the names.
    """
    rng, deck = random_stream(seed, "pile photo"), seed if deck is None else deck
    camera, room = choose_camera(seed), choose_surroundings(seed)
    card_width_px = card_width_px or camera.card_width_px
    side = 2 * round(SIDE_IN_CARD_WIDTHS * card_width_px / 2)
    camera = replace(
        camera, width=side, height=side, card_width_px=card_width_px, pile_at=(0.5, 0.5)
    )
    names = [str(name) for name in rng.choice(CARD_NAMES, rng.integers(most_cards) + 1)]
    names[-1] = top or names[-1]
    canvas, painter = table_picture(seed, room, camera), CardPainter(deck, camera, room, has_print)
    for name in names:
        centre = np.array([*rng.normal(0, SCATTER_M, 2), 0])
        pose = card_pose(centre, 0, FACE_UP, rng.uniform(0, 2 * np.pi))
        if layer := painter.layer_at(
            MovingCard(name, int(rng.integers(GROUND_COLOURS)), Track(pose), 0), 0
        ):
            layer.lay_on(canvas)
    corners = camera.project(card_corners(pose))
    canvas = _with_flaws(canvas, flaws, corners, deck, room, random_stream(seed, "flaws"))
    photo = cv2.cvtColor(Sensor(seed, camera, room).develop(canvas, 0), cv2.COLOR_YUV2BGR_I420)
    return through_jpeg(photo, rng), names[-1]


def _with_flaws(
    canvas: Pixels,
    flaws: tuple[str, ...],
    corners: Floats,
    deck: int,
    room: Surroundings,
    rng: np.random.Generator,
) -> Pixels:
    """`corners` are the top card's, from its top left."""
    corners = np.roll(corners, 2 * rng.integers(2), axis=0)
    across = (corners[1] - corners[0]) / CARD_WIDTH_MM
    down = (corners[3] - corners[0]) / CARD_HEIGHT_MM
    px_per_mm, picture = float(np.linalg.norm(across)), canvas.astype(np.float32)
    places = np.dstack(np.meshgrid(*(np.arange(side) for side in canvas.shape[1::-1])))
    if "glare" in flaws:
        middle = corners[0] + rng.uniform(0, (CARD_WIDTH_MM, CARD_HEIGHT_MM)) @ [across, down]
        away = np.linalg.norm(places - middle, axis=2) / rng.uniform(*GLARE_RADIUS_MM) / px_per_mm
        picture += rng.uniform(*GLARE_STRENGTH) * np.exp(-(away[..., None] ** 2)) * (255 - picture)
    if "thumb" in flaws:
        style, along = choose_style(deck), rng.uniform(4, 18)
        x, y = style.margin_mm + np.array([along, 3])[:: -1 if style.name_runs_down else 1]
        tip = corners[0] + (CARD_WIDTH_MM - x if style.name_on_right else x) * across + y * down
        outward = np.angle(complex(*(tip - corners.mean(axis=0)))) + rng.normal(0, 0.5)
        way = np.array([np.cos(outward), np.sin(outward)])
        on_axis = tip + ((places - tip) @ way).clip(0)[..., None] * way
        radius_px = rng.uniform(*THUMB_WIDTH_MM) / 2 * px_per_mm
        away = np.linalg.norm(places - on_axis, axis=2, keepdims=True) / radius_px
        skin = np.append(skin_colour(rng.random()) * room.tint, 255) * (1 - 0.3 * away**2)
        picture *= 1 - 0.3 * np.clip(4 * (1.3 - away), 0, 1)
        picture += np.clip((1 - away) * radius_px, 0, 1) * (skin - picture)
    if "blur" in flaws:
        half = rng.uniform(*SMEAR_MM) * px_per_mm / 2 * np.exp(2j * np.pi * rng.random())
        reach = int(abs(half)) + 1
        ends = np.linspace(-half, half, 50)
        cells = np.arange(-reach - 0.5, reach + 1)
        smear = np.histogram2d(ends.imag, ends.real, (cells, cells))[0]
        picture = np.asarray(cv2.filter2D(picture, -1, smear / smear.sum()), np.float32)
    return picture.clip(0, 255).astype(np.uint8)
