"""A script's habits change how some of the players sit, and how large they are."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simulator.common.geometry import UP
from simulator.common.seeds import random_stream
from simulator.people.arm import RiggedArm
from simulator.people.makehuman import shape_arm
from simulator.people.players import SeatedPlayer
from simulator.scripts.acts import Script
from simulator.scripts.habits import Habit

# From about four years old to about nine.
CHILD_HAND_M = (0.115, 0.145)
CHILD_LOWER_M = 0.06


def with_habits(script: Script, players: Sequence[SeatedPlayer]) -> list[SeatedPlayer]:
    """Half of the players may be children. Each player either waits or holds a deck, not both."""
    rng = random_stream(script.seed, "players' habits")
    seated = list(players)
    if Habit.CHILDREN in script.habits:
        for seat in rng.permutation(len(seated))[::2]:
            seated[seat] = _child(seated[seat], rng)
    ways = {Habit.WAITING_HAND: _waiting_by_pile, Habit.DECKS_IN_HAND: _raising_deck}
    chosen = [way for habit, way in ways.items() if habit in script.habits]
    if chosen:
        for number, seat in enumerate(rng.permutation(len(seated))):
            seated[seat] = chosen[number % len(chosen)](seated[seat], rng)
    return seated


def _child(player: SeatedPlayer, rng: np.random.Generator) -> SeatedPlayer:
    hand_m = rng.uniform(*CHILD_HAND_M)
    mesh, chest = shape_arm(rng, hand_m), player.chest - CHILD_LOWER_M * UP
    flipping_arm, other_arm = (
        RiggedArm(mesh, side, chest + player.spot(0, side * hand_m, 0.08), player.spot(0, side))
        for side in (arm.side for arm in player.arms)
    )
    return replace(
        player, chest=chest, flipping_arm=flipping_arm, other_arm=other_arm, is_child=True
    )


def _waiting_by_pile(player: SeatedPlayer, rng: np.random.Generator) -> SeatedPlayer:
    deck = player.spot(rng.uniform(0.28, 0.36), player.flipping_arm.side * rng.uniform(0.02, 0.06))
    return replace(
        player, holds_deck=False, deck=deck, slaps_with_flipping_hand=False, waits_by_pile=True
    )


def _raising_deck(player: SeatedPlayer, rng: np.random.Generator) -> SeatedPlayer:
    aside_m = -player.flipping_arm.side * rng.uniform(0, 0.05)
    deck = player.spot(rng.uniform(0.19, 0.29), aside_m, rng.uniform(0.05, 0.11))
    return replace(
        player, holds_deck=True, deck=deck, slaps_with_flipping_hand=True, waves_deck=True
    )
