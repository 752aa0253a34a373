"""The room scene shows the players round their table, as a room camera sees them."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from simulator.artwork.tacocat_cards import card_back, choose_style
from simulator.common.arrays import Floats, Pixels
from simulator.common.geometry import UP, bearing, flat_direction, unit
from simulator.common.seeds import random_stream
from simulator.motion.cards import card_corners
from simulator.motion.choreography import Choreography
from simulator.optics.camera import PinholeCamera
from simulator.optics.surroundings import Surroundings, mottle
from simulator.people.arm import PLACE
from simulator.people.arm_outfit import cloth_colour
from simulator.people.body import RiggedBody
from simulator.people.body_outfit import dress_body
from simulator.people.players import SeatedPlayer
from simulator.rendering.body_renderer import MOMENTS, BodyRenderer
from simulator.scripts.acts import Script

BELLY_TO_TABLE_M = (0.17, 0.22)
TABLE_CORNERS, TABLE_THICKNESS_M = 32, 0.05
UNSEEN_SMEAR_PX = 2.5
_QUAD = [[0, 1, 2], [0, 2, 3]]


class RoomScene:
    """`eye` is the table camera's position, so that both film the same movements."""

    def __init__(
        self,
        script: Script,
        players: Sequence[SeatedPlayer],
        camera: PinholeCamera,
        room: Surroundings,
        eye: Floats,
    ) -> None:
        rng = random_stream(script.seed, "room scene")
        self._camera, choreography = camera, Choreography(script, players, eye)
        self._cards = choreography.cards
        self.tracks = {hand.arm: hand.track for hand in choreography.hands}
        window = flat_direction(camera.tilt_towards + rng.uniform(-1.8, 1.8))
        self._renderer = BodyRenderer(
            camera, room, unit(room.towards_light + rng.uniform(0.3, 2) * window)
        )
        self._backdrop = backdrop(camera, room, rng)
        self._table = table_triangles(players, room, rng)
        self._back = card_back(script.seed)[..., :3].mean(axis=(0, 1)) / 255
        self._faces = np.array(choose_style(script.seed).grounds)[:, ::-1] / 255
        self._bodies = []
        for player in players:
            outfit = dress_body(body := RiggedBody(player, rng), rng)
            self._bodies.append((body, outfit.pattern, self._renderer.meshes_of(outfit)))

    def picture_at(self, t: float, props: Sequence[tuple[Floats, Floats]] = ()) -> Pixels:
        """Returns the frame taken at `t`, as BGRA, before the sensor spoils it.

        `props` are further triangles, each with its colour.
        """
        self._renderer.clear()
        self._draw_bodies(t)
        if flat := [*self._table, *self._card_triangles(t), *props]:
            self._renderer.draw_flat(*map(np.array, zip(*flat, strict=True)))
        return cv2.blur(self._drawn_on(self._backdrop.copy()), (2, 2))

    def bodies_over(self, picture: Pixels, t: float) -> Pixels:
        """Draw on a BGRA picture that has the table and the cards, which hide what is behind."""
        self._renderer.clear()
        flat = [*self._table, *self._card_triangles(t)]
        self._renderer.hide_behind(np.array([triangle for triangle, _ in flat]))
        self._draw_bodies(t)
        return self._drawn_on(picture)

    def close(self) -> None:
        self._renderer.close()

    def _drawn_on(self, canvas: Pixels) -> Pixels:
        drawn = self._renderer.picture()
        return np.asarray(cv2.copyTo(drawn, cv2.extractChannel(drawn, 3), canvas))

    def _draw_bodies(self, t: float) -> None:
        camera, renderer = self._camera, self._renderer
        moments = t + camera.exposure_s * ((np.arange(MOMENTS) + 0.5) / MOMENTS - 0.5)
        for body, pattern, (trunk_mesh, *arm_meshes) in self._bodies:
            hands = np.array([self.tracks[arm].at(t) for arm in body.arms])
            trunk = body.trunk(t, hands)
            pairs = zip(body.arms, hands, strict=True)
            arms = [body.arm_bones(arm, trunk, hand) for arm, hand in pairs]
            renderer.draw(trunk_mesh, np.concatenate([trunk, *arms]), pattern)
            for side, (arm, mesh) in enumerate(zip(body.arms, arm_meshes, strict=True)):
                poses = self.tracks[arm].over(moments)
                if np.ptp(camera.project(poses[:, PLACE]), axis=0).max() < UNSEEN_SMEAR_PX:
                    renderer.draw(mesh, np.concatenate([trunk, *arms]), pattern)
                    continue
                for moment, pose in enumerate(poses):
                    arms[side] = body.arm_bones(arm, trunk, pose)
                    renderer.draw(mesh, np.concatenate([trunk, *arms]), pattern, moment)

    def _card_triangles(self, t: float) -> list[tuple[Floats, Floats]]:
        cards = [card for card in self._cards if self._table and card.appears <= t < card.vanishes]
        if not cards:
            return []
        triangles = []
        poses = np.array([card.track.at(t) for card in cards])
        for card, corners in zip(cards, card_corners(poses) + 0.002 * UP, strict=True):
            face = np.cross(corners[3] - corners[0], corners[1] - corners[0])
            shows = card.name and face @ (self._camera.position - corners[0]) > 0
            colour = self._faces[card.ground] if shows else self._back
            triangles += [(half, colour) for half in corners[_QUAD]]
        return triangles


def table_triangles(
    players: Sequence[SeatedPlayer], room: Surroundings, rng: np.random.Generator
) -> list[tuple[Floats, Floats]]:
    """Returns the table's triangles with their colours. Its edge follows the seats."""
    if all(player.stands for player in players):
        return []
    angles = np.linspace(0, 2 * np.pi, TABLE_CORNERS + 1)
    reaches = [float(np.linalg.norm(player.chest[:2])) for player in players]
    radii = np.interp(angles, [bearing(p.chest) for p in players], reaches, period=2 * np.pi)
    edge = np.array([flat_direction(angle) for angle in angles])
    edge *= radii[:, None] - rng.uniform(*BELLY_TO_TABLE_M)
    colour, below, triangles = np.array(room.table_colour) / 255, -TABLE_THICKNESS_M * UP, []
    for one, other in pairwise(edge):
        rim = np.array([one, other, other + below, one + below])
        triangles += [(np.array([0 * UP, one, other]), colour * rng.uniform(0.97, 1.03))]
        triangles += [(half, 0.6 * colour) for half in rim[_QUAD]]
    return triangles


def backdrop(camera: PinholeCamera, room: Surroundings, rng: np.random.Generator) -> Pixels:
    """Draw a wall and a floor, with doors, pictures and shelves as blocks of colour."""
    size = np.array([camera.width, camera.height])
    wall = np.full(
        (*size[::-1], 3), (cloth_colour(rng) + 2 * rng.uniform(110, 240)) / 3, np.float32
    )
    wall[round(rng.uniform(0.55, 0.95) * size[1]) :] = cloth_colour(rng) * 0.7
    for _ in range(rng.integers(2, 30)):
        left, top = (rng.uniform(-0.05, 1, 2) * size).astype(int).clip(0)
        width, height = (np.exp(rng.uniform(-4.2, -1.2, 2)) * size[0]).astype(int)
        wall[top : top + height, left : left + width] = cloth_colour(rng)
    shade = 1 + 0.08 * mottle(rng, (5, 3), (size[0], size[1]))
    lit = np.clip(wall * shade[..., None] * room.tint, 0, 255).astype(np.uint8)
    return np.asarray(cv2.cvtColor(lit, cv2.COLOR_BGR2BGRA))
