"""The slanted scene is the table scene with what a low camera also sees: bodies, and the room."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from simulator.common.arrays import Floats, Pixels
from simulator.common.seeds import random_stream
from simulator.motion.leaning import leaning_shoulders
from simulator.motion.props import PropKind
from simulator.optics.camera import PinholeCamera
from simulator.optics.surroundings import Surroundings
from simulator.people.body import RiggedBody
from simulator.people.body_outfit import BodyOutfit, dress_body
from simulator.people.players import SeatedPlayer
from simulator.rendering.body_renderer import BodyRenderer
from simulator.rendering.layers import Box, Layer
from simulator.rendering.room_scene import backdrop, table_triangles
from simulator.rendering.table_scene import TableScene
from simulator.scripts.acts import Script

# The camera is above the arms, so whatever is higher than they are hides them.
ABOVE_ARMS_M = 0.27
SHRINK = 2  # A phone that is focused on the pile shows the bodies softly.
TABLE_GROWTH = 1.12  # The room scene's table would leave some decks over its edge.
# So few vertices, and so wide a margin round the picture, tell whether a body needs drawing.
EVERY_VERTEX, MARGIN_SHARE = 5, 0.1


class SlantedScene(TableScene):
    """The arms are the table scene's, which are finer than a whole body's and have its shutter."""

    def __init__(
        self,
        script: Script,
        players: Sequence[SeatedPlayer],
        camera: PinholeCamera,
        room: Surroundings,
    ) -> None:
        players = [_with_own_arms(player) for player in players]  # Leaning moves their shoulders.
        super().__init__(script, players, camera, room)
        rng = random_stream(script.seed, "slanted scene")
        drawn_whole = (PropKind.HEAD, PropKind.CHILD)
        self._props = [each for each in self._props if each.prop.kind not in drawn_whole]
        self._tracks = {hand.arm: hand.track for hand in self._arms}
        self._upright = {arm: arm.shoulder for arm in self._tracks}
        self._leans = {each: leaning_shoulders(each, script.duration, rng) for each in players}
        self._size = (camera.width, camera.height)
        small = replace(
            camera,
            width=camera.width // SHRINK,
            height=camera.height // SHRINK,
            card_width_px=camera.card_width_px / SHRINK,
        )
        self._renderer = renderer = BodyRenderer(small, room, room.towards_light)
        self._bodies = []
        for player in players:
            body = RiggedBody(player, rng)
            outfit = dress_body(body, rng, self._outfits[player].sleeve_colour)
            self._bodies.append((body, outfit, renderer.meshes_of(outfit)[0]))
        self._top = TABLE_GROWTH * np.array([t for t, _ in table_triangles(players, room, rng)])
        renderer.clear()
        renderer.draw_flat(self._top, np.zeros((len(self._top), 3)))
        is_table = cv2.resize(renderer.picture(), self._size)[..., 3] // 128
        self._table = cv2.copyTo(self._table, is_table, backdrop(camera, room, rng))
        self._laid_table = self._table
        renderer.mark_below(ABOVE_ARMS_M)
        self._low: Layer | None = None

    def picture_at(self, t: float) -> Pixels:
        for hand, sprite in self._arms.items():
            sprite.move_shoulder(self._upright[hand.arm] + self._leans[hand.player].at(t))
        with self._renderer.context:
            trunks = self._trunks_at(t)
        alpha = cv2.extractChannel(trunks, 3)
        self._low, high = self._layer(trunks, alpha > 0), self._layer(trunks, alpha == 255)
        with self._render_context.context:
            canvas = super().picture_at(t)
        if high:
            high.lay_on(canvas)
        return canvas

    def close(self) -> None:
        self._renderer.close()
        super().close()

    def _draw_behind_arms(self, canvas: Pixels) -> None:
        if self._low:
            self._low.lay_on(canvas)

    def _trunks_at(self, t: float) -> Pixels:
        renderer = self._renderer
        renderer.clear()
        renderer.hide_behind(self._top)
        for body, outfit, mesh in self._bodies:
            hands = np.array([self._tracks[arm].at(t) for arm in body.arms])
            trunk = body.trunk(t, hands)
            if self._may_show(outfit, trunk):
                pairs = zip(body.arms, hands, strict=True)
                arms = [body.arm_bones(arm, trunk, hand) for arm, hand in pairs]
                renderer.draw(mesh, np.concatenate([trunk, *arms]), outfit.pattern)
        return renderer.picture()

    def _may_show(self, outfit: BodyOutfit, trunk: Floats) -> bool:
        some = np.flatnonzero(outfit.bones[:, 0] < len(trunk))[::EVERY_VERTEX]
        bones = trunk[outfit.bones[some, 0], :3]
        points = np.einsum("vij,vj->vi", bones[..., :3], outfit.vertices[some]) + bones[..., 3]
        from_middle = self._camera.project(points) / self._size - 0.5
        return bool((abs(from_middle).max(axis=1) < 0.5 + MARGIN_SHARE).any())

    def _layer(self, trunks: Pixels, is_kept: NDArray[np.bool_]) -> Layer | None:
        mask = is_kept.view(np.uint8)
        left, top, width, height = cv2.boundingRect(mask)
        if not width:
            return None
        part = np.s_[top : top + height, left : left + width]
        kept = cv2.copyTo(cv2.insertChannel(mask[part] * 255, trunks[part].copy(), 3), mask[part])
        box = Box(*(SHRINK * side for side in (left, top, left + width, top + height)))
        return Layer(box, cv2.resize(kept, box.size))


def _with_own_arms(player: SeatedPlayer) -> SeatedPlayer:
    flipping_arm, other_arm = map(copy.copy, player.arms)
    return replace(player, flipping_arm=flipping_arm, other_arm=other_arm)
