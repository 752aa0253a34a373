"""The table scene puts the table, cards, arms and props together for any moment of a game."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from simulator.common.arrays import Pixels
from simulator.common.seeds import random_stream
from simulator.motion.choreography import Choreography
from simulator.motion.hands import HandPlanner
from simulator.motion.props import PropKind
from simulator.optics.camera import PinholeCamera
from simulator.optics.surroundings import Surroundings, table_picture
from simulator.people.arm_outfit import dress_arms
from simulator.people.players import SeatedPlayer
from simulator.rendering.arm_renderer import ArmRenderer, RenderContext
from simulator.rendering.arm_sprite import ArmSprite
from simulator.rendering.card_sprite import CardPainter
from simulator.rendering.layers import Box, Layer
from simulator.rendering.prop_sprite import PropSprite
from simulator.rendering.shadows import Shadows
from simulator.scripts.acts import Script

# Arms are drawn this far past the picture's edge, for the blur that comes in from outside.
BOUNDS_MARGIN_PX = 240
# A card gripped lower than this is on the table, under every arm and its shadow.
ON_TABLE_M = 0.012
# A prop is stacked as if it lay this far above its place.
PROP_ABOVE_M = {PropKind.BOWL: 0.04, PropKind.CUP: 0.1, PropKind.CHILD: 0.1, PropKind.HEAD: 0.2}


@dataclass(frozen=True, order=True)
class _Stacked:
    """Layers sort from the bottom up. Whatever is in play passes over waiting hands and decks."""

    is_in_play: bool
    height_m: float
    layer: Layer = field(compare=False)


class TableScene:
    """A scene gives its pictures in time order only, and must be closed afterwards."""

    def __init__(
        self,
        script: Script,
        players: Sequence[SeatedPlayer],
        camera: PinholeCamera,
        room: Surroundings,
    ) -> None:
        self._camera, self._room = camera, room
        self._table = table_picture(script.seed, room, camera)
        self._painter = CardPainter(script.seed, camera, room)
        self.choreography = choreography = Choreography(script, players, camera.position)
        self._cards = choreography.cards
        bounds = Box.around(np.array([(0, 0), (camera.width, camera.height)]), BOUNDS_MARGIN_PX)
        self._render_context = RenderContext(camera, room, bounds)
        rng = random_stream(script.seed, "wardrobe")
        self._outfits = outfits = {player: dress_arms(player, rng) for player in players}
        self._arms: dict[HandPlanner, ArmSprite] = {}
        for hand in choreography.hands:
            renderer = ArmRenderer(self._render_context, hand.arm, outfits[hand.player])
            self._arms[hand] = ArmSprite(hand.arm, hand.track, renderer, camera, bounds, rng)
        self._props = [PropSprite(prop, camera, room, rng) for prop in choreography.props]
        self._lying: list[Layer] = []
        self._laid_table = self._table
        self._shadows = Shadows(camera, room)

    def picture_at(self, t: float) -> Pixels:
        """Returns the frame taken at `t`, as BGRA, before the sensor spoils it."""
        cards = self._card_layers(t)
        above = [card for card in cards if card.height_m >= ON_TABLE_M]
        for hand, arm in self._arms.items():
            arm.update(t)
            if arm.layer:
                above.append(_Stacked(hand.is_reaching(t), arm.height_m, arm.layer))
        heads = []
        for sprite in self._props:
            prop, place = sprite.prop, sprite.prop.track.at(t)[:3]
            if layer := sprite.layer_at(t):
                above.append(_Stacked(prop.is_lifted(t), place[2] + PROP_ABOVE_M[prop.kind], layer))
            if prop.kind is PropKind.HEAD and prop.is_lifted(t):
                heads.append(place)
        table = self._table_with([card.layer for card in cards if card.height_m < ON_TABLE_M])
        canvas = self._shadows.cast_on(table, [arm.landmarks for arm in self._arms.values()], heads)
        self._draw_behind_arms(canvas)
        for stacked in sorted(above):
            stacked.layer.lay_on(canvas)
        return canvas

    def close(self) -> None:
        self._render_context.close()

    def _draw_behind_arms(self, canvas: Pixels) -> None:
        """A camera that looks straight down sees nothing there but the table."""

    def _table_with(self, lying: list[Layer]) -> Pixels:
        if lying != self._lying:
            self._lying, self._laid_table = lying, self._table.copy()
            for layer in lying:
                layer.lay_on(self._laid_table)
        return self._laid_table

    def _card_layers(self, t: float) -> list[_Stacked]:
        """Returns the cards in sight, lowest first."""
        for card in self._cards:
            if card.vanishes <= t:
                self._painter.forget(card)
        self._cards = [card for card in self._cards if t < card.vanishes]
        return sorted(
            _Stacked(card.name is not None, float(card.track.at(t)[2]), layer)
            for card in self._cards
            if card.appears <= t and (layer := self._painter.layer_at(card, t))
        )
