"""A Taboo card is held up to a webcam, in a cluttered room with other writing in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image, ImageDraw

from simulator.artwork.taboo_cards import PX_PER_MM, choose_design, font_of, taboo_card
from simulator.common.arrays import Floats, Pixels
from simulator.common.geometry import X_AXIS, Y_AXIS, Z_AXIS, rotation
from simulator.common.seeds import random_stream
from simulator.optics.camera import choose_camera
from simulator.optics.sensor import Sensor, through_jpeg
from simulator.optics.surroundings import choose_surroundings, mottle
from simulator.people.arm_outfit import cloth_colour, skin_colour

SIZES = ((1280, 720), (1280, 720), (640, 480), (1920, 1080))
CARD_LENGTH_IN_HEIGHTS = (0.42, 0.85)
TILT_RAD, SLANT_RAD = 0.3, 0.55
TURNED_SHARE, GLARE_SHARE, SMEAR_SHARE = 0.4, 0.4, 0.3
GLARE_RADIUS_MM, GLARE_STRENGTH, SMEAR_MM = (8, 22), (0.4, 0.85), (0.3, 0.9)
FINGER_WIDTH_MM, FINGER_REACH_MM = (14, 20), (3, 11)
TREMOR_MM, RAISING_S = 0.7, 0.4
SLIP_MM, FAN_DEG, FAN_PIVOT_MM, DEEPEST_SHADOW, SHADOW_MM = 58, 50, 40, 0.4, 0.6
SIGNS = (
    "EXIT", "Fresh coffee", "Pão de queijo", "OPEN\nuntil late", "Happy birthday", "SAÍDA",
    "Wi-Fi: corner2024", "HOME\nSWEET\nHOME", "Atlas of the World", "Bem-vindo",
    "Please leave the room\nas you found it and\nswitch off the lights\nwhen you go home",
)  # fmt: skip


@dataclass(frozen=True)
class CardBehind:
    """A second card lies behind the one that is shown, so far to the right, down, and turned."""

    entries: Sequence[str]
    other: Sequence[str]
    right_mm: float
    down_mm: float
    turn_deg: float
    shadow: float = 0.0  # how much the upper card darkens it along the edge


def choose_card_behind(seed: int, entries: Sequence[str], other: Sequence[str]) -> CardBehind:
    """Choose a second card that has slipped, been fanned out, or lies anyhow."""
    rng = random_stream(seed, "taboo beneath")
    right, down = rng.uniform(-1, 1, 2) * SLIP_MM
    askew, fan = rng.normal(0, 3), rng.uniform(-FAN_DEG, FAN_DEG)
    places = (
        (rng.normal(0, 3), down, askew),
        (right, rng.normal(0, 5), askew),
        (FAN_PIVOT_MM * np.sin(np.radians(fan)), FAN_PIVOT_MM * (1 - np.cos(np.radians(fan))), fan),
        (right, down, rng.choice([3 * askew, rng.uniform(-180, 180)])),
    )
    right, down, turn = places[rng.choice(len(places), p=[0.35, 0.25, 0.15, 0.25])]
    return CardBehind(entries, other, right, down, turn, rng.uniform(0, DEEPEST_SHADOW))


class HeldCardScene:
    """A scene has one room, camera and design. Entries are a card's target, then its words."""

    def __init__(self, seed: int, size: tuple[int, int] | None = None) -> None:
        self._rng = rng = random_stream(seed, "taboo showing")
        self.design, self._room = choose_design(seed), choose_surroundings(seed)
        usual = SIZES[rng.integers(len(SIZES))]
        self._size = size or usual
        camera = replace(choose_camera(seed, self._size), dropped_share=0)
        self._sensor, self._backdrop = Sensor(seed, camera, self._room), self._clutter()

    def photo(
        self,
        entries: Sequence[str] = (),
        other: Sequence[str] = (),
        beneath: CardBehind | None = None,
    ) -> Pixels:
        """Take a BGR photograph.

        With no `entries`, it shows the room alone. `other` shares a double card with them.
        """
        scene = self._backdrop
        if entries:
            card = self._card_in_hand(entries, other)
            card = self._with_card_behind(card, beneath) if beneath else card
            scene, px_per_mm = self._place_in_scene(card, self._choose_placement(card))
            if self._rng.random() < SMEAR_SHARE:
                scene = self._smeared(scene, self._rng.uniform(*SMEAR_MM) * px_per_mm)
        return through_jpeg(self._developed(scene, 0), self._rng)

    def film(
        self, cards: Sequence[Sequence[str]], seconds_each: float, fps: float
    ) -> Iterator[tuple[float, Pixels]]:
        """Each card is raised, held by a hand that trembles, and lowered."""
        for number, entries in enumerate(cards):
            card = self._card_in_hand(entries, ())
            placement, phases = self._choose_placement(card), self._rng.uniform(0, 2 * np.pi, 2)
            for since in np.arange(0, seconds_each, 1 / fps).tolist():
                low = max(0, 1 - min(since, seconds_each - since) / RAISING_S) ** 2
                tremor = TREMOR_MM * PX_PER_MM * np.sin(np.array([4.1, 6.7]) * since + phases)
                shaken, lowered = np.eye(3), np.eye(3)
                shaken[:2, 2], lowered[1, 2] = tremor, low * self._size[1]
                t = number * seconds_each + since
                yield (
                    t,
                    self._developed(self._place_in_scene(card, lowered @ placement @ shaken)[0], t),
                )

    def _card_in_hand(self, entries: Sequence[str], other: Sequence[str]) -> Pixels:
        """Draw the card with its glare and fingers, on a clear sheet three times as wide."""
        rng, face = self._rng, taboo_card(entries, self.design, other).astype(np.float32)
        height, width = face.shape[:2]
        if rng.random() < GLARE_SHARE:
            rows, columns = np.ogrid[:height, :width]
            away = np.hypot(columns - rng.uniform(0, width), rows - rng.uniform(0, height))
            glare = np.exp(-((away / rng.uniform(*GLARE_RADIUS_MM) / PX_PER_MM) ** 2))[..., None]
            face[..., :3] += rng.uniform(*GLARE_STRENGTH) * glare * (255 - face[..., :3])
        face[..., :3] *= 1 + 0.05 * mottle(rng, (2, 3), (width, height))[..., None]
        card = np.pad(face.clip(0, 255).astype(np.uint8), ((width, width), (width, width), (0, 0)))
        skin, side = skin_colour(rng.random()), rng.choice([-1, 1])
        for finger in range(rng.integers(1, 4)):
            radius = rng.uniform(*FINGER_WIDTH_MM) / 2 * PX_PER_MM
            inward = rng.uniform(*FINGER_REACH_MM) * PX_PER_MM - radius
            tip = np.array([side * (width / 2 - inward), height * rng.uniform(-0.1, 0.45)])
            way = np.array([side, 0.5])
            if not finger:
                tip, way = (
                    np.array([rng.uniform(-0.4, 0.4) * width, height / 2 - inward]),
                    way[::-1],
                )
                way[1] = 1
            tip += np.array(card.shape[1::-1]) / 2
            start, end = (each.round().astype(int).tolist() for each in (tip, tip + way * width))
            for share, shade in ((1, 0.7), (0.85, 0.88), (0.6, 1)):
                cv2.line(card, start, end, (*(skin * shade).tolist(), 255), int(2 * radius * share))
        return card

    def _with_card_behind(self, card: Pixels, beneath: CardBehind) -> Pixels:
        face = taboo_card(beneath.entries, self.design, beneath.other)
        middle = np.array(face.shape[1::-1]) / 2
        place = cv2.getRotationMatrix2D(middle.tolist(), -beneath.turn_deg, 1)
        slip = np.array([beneath.right_mm, beneath.down_mm]) * PX_PER_MM
        place[:, 2] += np.array(card.shape[1::-1]) / 2 - middle + slip
        lower = cv2.warpAffine(face, place, card.shape[1::-1]).astype(np.float32)
        cover = card[..., 3].astype(np.float32) / 255
        shade = 2 * beneath.shadow * cv2.GaussianBlur(cover, (0, 0), SHADOW_MM * PX_PER_MM)
        lower[..., :3] *= 1 - shade[..., None]
        return cv2.blendLinear(card, lower.astype(np.uint8), cover, 1 - cover)

    def _choose_placement(self, card: Pixels) -> Floats:
        """Returns the matrix from a held card's pixels to the picture's. A double stays upright."""
        rng, (width, height) = self._rng, self._size
        is_turned = rng.random() < TURNED_SHARE and not self.design.is_double
        spin = rng.uniform(-TILT_RAD, TILT_RAD) + is_turned * rng.integers(1, 4) * np.pi / 2
        pitch, yaw = rng.uniform(-SLANT_RAD, SLANT_RAD, 2)
        turn = rotation(X_AXIS, pitch) @ rotation(Y_AXIS, yaw) @ rotation(Z_AXIS, spin)
        length = max(len(card) - 2 * card.shape[1] / 3, 88 * PX_PER_MM)
        least, most = CARD_LENGTH_IN_HEIGHTS
        share = rng.uniform(least + 0.15 * (height < 720), most)
        focal = 0.8 * width
        slack = np.array([width - height * share, height * (0.88 - share)]) * 0.35
        x, y = np.array([width, height]) / 2 + rng.uniform(-1, 1, 2) * slack
        lens = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]])
        pose = np.column_stack([turn[:, :2], [0, 0, focal * length / (share * height)]])
        centred = np.array([[1, 0, -card.shape[1] / 2], [0, 1, -len(card) / 2], [0, 0, 1]])
        return np.asarray(lens @ pose @ centred)

    def _place_in_scene(self, card: Pixels, placement: Floats) -> tuple[Pixels, float]:
        """Returns the scene with the card in it, and the card's pixels to the millimetre there."""
        middle = np.array(card.shape[1::-1]) / 2
        ends = cv2.perspectiveTransform(np.array([[middle, middle + 1]]), placement)[0]
        zoom = float(np.linalg.norm(ends[1] - ends[0]) / np.sqrt(2))
        smooth = cv2.GaussianBlur(card, (5, 5), 0.35 / zoom)
        seen = cv2.warpPerspective(smooth, placement, self._size)
        cover = seen[..., 3].astype(np.float32) / 255
        scene = cv2.blendLinear(seen[..., :3].copy(), self._backdrop, cover, 1 - cover)
        return scene, zoom * PX_PER_MM

    def _smeared(self, scene: Pixels, length_px: float) -> Pixels:
        ends = np.linspace(-0.5, 0.5, 30) * length_px * np.exp(2j * np.pi * self._rng.random())
        cells = np.arange(-int(length_px) - 1.5, int(length_px) + 2)
        smear = np.histogram2d(ends.imag, ends.real, (cells, cells))[0]
        return cv2.filter2D(scene, -1, smear / smear.sum())

    def _developed(self, scene: Pixels, t: float) -> Pixels:
        lit = cv2.cvtColor(cv2.transform(scene, np.diag(self._room.tint)), cv2.COLOR_BGR2BGRA)
        return cv2.cvtColor(self._sensor.develop(lit, t), cv2.COLOR_YUV2BGR_I420)

    def _clutter(self) -> Pixels:
        rng, size = self._rng, np.array(self._size)
        room = Image.new("RGB", self._size, tuple(int(rng.uniform(140, 230)) for _ in range(3)))
        pen = ImageDraw.Draw(room)
        for _ in range(rng.integers(8, 40)):
            corner = rng.uniform(-0.05, 1, 2) * size
            box = [*corner, *(corner + np.exp(rng.uniform(-4.2, -1.2, 2)) * size[0])]
            draw = pen.ellipse if rng.random() < 0.25 else pen.rectangle
            draw(box, tuple(cloth_colour(rng).astype(int).tolist()))
        for sign in rng.choice(SIGNS, rng.integers(1, 5), replace=False).tolist():
            font = font_of(self.design.fonts[rng.integers(2)], rng.uniform(0.02, 0.07) * size[1])
            x, y = (rng.uniform(0, 0.85, 2) * size).tolist()
            left, top, right, bottom = pen.textbbox((x, y), sign, font)
            ground, ink = rng.permutation([rng.integers(0, 70, 3), rng.integers(190, 256, 3)])
            pen.rectangle((left - 12, top - 12, right + 12, bottom + 12), tuple(ground.tolist()))
            pen.text((x, y), sign, tuple(ink.tolist()), font)
        return cv2.GaussianBlur(np.asarray(room), (0, 0), rng.uniform(0.5, 2) * size[1] / 720)
