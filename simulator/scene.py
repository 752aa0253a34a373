"""The table, the cards and the arms, put together for any moment of a game."""

from collections.abc import Sequence

import numpy as np

from simulator.acts import Script
from simulator.arm_renderer import ArmRenderer, Studio
from simulator.arm_sprite import ArmSprite
from simulator.arrays import Pixels
from simulator.camera import Camera
from simulator.card_sprite import CardPainter
from simulator.cast import Player
from simulator.choreography import Choreography
from simulator.layers import Box, Layer
from simulator.room import Room, table_picture
from simulator.seeds import random_stream
from simulator.shadows import cast_shadows
from simulator.wardrobe import dress

# Arms are drawn this far past the picture's edge, for the blur that comes in from outside.
STAGE_MARGIN_PX = 240
# A card gripped lower than this is on the table, under every arm and its shadow.
ON_TABLE_M = 0.012


class Scene:
    """Ask for pictures in time order, and close it afterwards."""

    def __init__(
        self, script: Script, players: Sequence[Player], camera: Camera, room: Room
    ) -> None:
        self._camera, self._room = camera, room
        self._table = table_picture(script.seed, room, camera)
        self._painter = CardPainter(script.seed, camera, room)
        choreography = Choreography(script, players, camera.position)
        self._cards = choreography.cards
        stage = Box.around(np.array([(0, 0), (camera.width, camera.height)]), STAGE_MARGIN_PX)
        self._studio = Studio(camera, room, stage)
        rng = random_stream(script.seed, "wardrobe")
        outfits = {player: dress(player, rng) for player in players}
        self._arms = []
        for hand in choreography.hands:
            renderer = ArmRenderer(self._studio, hand.arm, outfits[hand.player])
            self._arms.append(ArmSprite(hand.arm, hand.track, renderer, camera, stage, rng))

    def picture_at(self, t: float) -> Pixels:
        """The frame taken at `t`, as BGRA, before the sensor spoils it."""
        for arm in self._arms:
            arm.update(t)
        layers = self._card_layers(t)
        canvas = self._table.copy()
        for height_m, layer in layers:
            if height_m < ON_TABLE_M:
                layer.lay_on(canvas)
        landmarks = [arm.landmarks for arm in self._arms]
        canvas = cast_shadows(canvas, landmarks, self._camera, self._room)
        above = [entry for entry in layers if entry[0] >= ON_TABLE_M]
        above += [(arm.height_m, arm.layer) for arm in self._arms if arm.layer]
        for _, layer in sorted(above, key=lambda entry: entry[0]):
            layer.lay_on(canvas)
        return canvas

    def close(self) -> None:
        self._studio.close()

    def _card_layers(self, t: float) -> list[tuple[float, Layer]]:
        """The cards in sight with their heights, lowest first."""
        for card in self._cards:
            if card.vanishes <= t:
                self._painter.forget(card)
        self._cards = [card for card in self._cards if t < card.vanishes]
        layers = [
            (float(card.track.at(t)[2]), layer)
            for card in self._cards
            if card.appears <= t and (layer := self._painter.layer_at(card, t))
        ]
        return sorted(layers, key=lambda entry: entry[0])
