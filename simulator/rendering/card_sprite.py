"""This module paints cards as the camera catches them, lying or flying."""

import math

import cv2
import numpy as np

from simulator.artwork.tacocat_cards import CARD_HEIGHT_MM, CARD_WIDTH_MM, card_back, card_picture
from simulator.common.arrays import Floats, Pixels
from simulator.motion.cards import MovingCard, card_corners
from simulator.optics.camera import PinholeCamera
from simulator.optics.shutter import ShutterSweep, half_window_s
from simulator.optics.surroundings import Surroundings
from simulator.rendering.layers import Box, Layer, average

TEXELS_PER_PIXEL = 1.3
EDGE_TEXELS = 4
EDGE_SHADOW_DEPTH = 0.55
SMEAR_STEP_PX = 2.5
MOST_SAMPLES = 12
EDGE_ON_AREA_PX = 30


class CardPainter:
    """A painter paints the cards of one deck under one camera and light."""

    def __init__(
        self, style_seed: int, camera: PinholeCamera, room: Surroundings, has_print: bool = True
    ) -> None:
        self._has_print = has_print
        self._style_seed, self._camera, self._room = style_seed, camera, room
        self._picture = Box(0, 0, camera.width, camera.height)
        width = round(camera.card_width_px * TEXELS_PER_PIXEL)
        height = round(width * CARD_HEIGHT_MM / CARD_WIDTH_MM)
        self._size = (width, height)
        outline = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        self._outline = outline + (EDGE_TEXELS - 0.5)
        self._textures: dict[tuple[str | None, int], Pixels] = {}
        self._lying: dict[MovingCard, tuple[Floats, Layer | None]] = {}

    def layer_at(self, card: MovingCard, t: float) -> Layer | None:
        camera = self._camera
        pose = card.track.at(t - half_window_s(camera))
        if np.array_equal(pose, card.track.at(t + half_window_s(camera))):
            if card not in self._lying or not np.array_equal(self._lying[card][0], pose):
                self._lying[card] = (
                    pose,
                    self._paint(card, camera.project(card_corners(pose))[None]),
                )
            return self._lying[card][1]
        sweep = ShutterSweep(camera, t, lambda times: card_corners(card.track.over(times)))
        samples = min(max(math.ceil(sweep.smear_px() / SMEAR_STEP_PX), 1), MOST_SAMPLES)
        return self._paint(card, sweep.seen(samples))

    def forget(self, card: MovingCard) -> None:
        self._lying.pop(card, None)

    def _paint(self, card: MovingCard, seen: Floats) -> Layer | None:
        """Average the card over the places where its corners are `seen`."""
        box = Box.around(seen, margin=EDGE_TEXELS).within(self._picture)
        if box is None:
            return None
        moments: list[Pixels] = []
        for corners in (seen - (box.left + 0.5, box.top + 0.5)).astype(np.float32):
            area = cv2.contourArea(corners, oriented=True)
            if abs(area) < EDGE_ON_AREA_PX or not cv2.isContourConvex(corners):
                moments.append(np.zeros((*box.size[::-1], 4), np.uint8))
                continue
            texture = self._texture(card.name, card.ground) if area > 0 else self._texture(None, 0)
            warp = cv2.getPerspectiveTransform(self._outline, corners)
            moments.append(cv2.warpPerspective(texture, warp, box.size))
        return Layer(box, average(moments))

    def _texture(self, name: str | None, ground: int) -> Pixels:
        """Returns a lit face or back, premultiplied, with a thin shadow that shows its edge."""
        if (name, ground) not in self._textures:
            seed = self._style_seed
            art = card_picture(name, seed, ground, self._has_print) if name else card_back(seed)
            art = cv2.resize(art, self._size, interpolation=cv2.INTER_AREA)
            texture = np.pad(art, ((EDGE_TEXELS,) * 2, (EDGE_TEXELS,) * 2, (0, 0))).astype(
                np.float32
            )
            cover = texture[..., 3] / 255
            texture[..., :3] *= cover[..., None] * self._room.tint
            shadow = EDGE_SHADOW_DEPTH * cv2.GaussianBlur(cover, (0, 0), EDGE_TEXELS / 2.5)
            texture[..., 3] = 255 * (cover + shadow * (1 - cover))
            self._textures[name, ground] = np.clip(texture, 0, 255).astype(np.uint8)
        return self._textures[name, ground]
