"""The choreography turns a script into the tracks of every hand, card and prop."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simulator.artwork.tacocat_cards import GROUND_COLOURS
from simulator.common.arrays import Floats
from simulator.common.geometry import UP, flat_direction
from simulator.common.seeds import random_stream
from simulator.common.track import Arrival, Keyframe, Track
from simulator.motion.cards import (
    CARD_THICKNESS_M,
    FACE_DOWN,
    FACE_UP,
    HEADING,
    SPIN,
    TURN,
    HeldTrack,
    MovingCard,
    card_centre,
    card_pose,
)
from simulator.motion.gestures import KeyframesByArm, fidget_keys, gesture_keys
from simulator.motion.hands import HandPlanner
from simulator.motion.leaning import child_body, leaning_heads
from simulator.motion.pile import Pile
from simulator.motion.props import Refreshments
from simulator.motion.tidying import tidy
from simulator.people.players import SeatedPlayer
from simulator.scripts.acts import (
    Script,
    ScriptedErrand,
    ScriptedFidget,
    ScriptedFlinch,
    ScriptedFlip,
    ScriptedGather,
    ScriptedGesture,
    ScriptedRefreshment,
    ScriptedSlap,
    ScriptedTidying,
    SlapStyle,
)
from simulator.scripts.habits import Habit

# Standard deviations of where cards come to rest, from a tidy table to a sloppy one.
PILE_SCATTER_M = (0.006, 0.016)
SLAP_SCATTER_M = 0.011
SIDE_BY_SIDE_SHARE = 0.25
SIDE_BY_SIDE_OFFSET_M = 0.045
TWO_HANDS_APART_M = 0.07
# Two palms nearer than this lie one on the other.
STACKED_WITHIN_M = 0.08
# How far past edge-on to the camera a card has turned when its face first shows, in radians.
FIRST_SHOWS_TURN = 0.05
CARDS_PER_DRAWN_LAYER = 4
MOST_DRAWN_LAYERS = 4
GRABBED_BEFORE_SHOWN_S = (0.27, 0.38)
SLID_INTO_PLACE_M = (0.03, 0.07)
SLID_OFF_M = (0.07, 0.12)
# A card that is flipped among the slaps stops against the hands.
SHORT_OF_HANDS_M = (0.03, 0.06)
TURN_OVER_S = 0.2
PEEK_RISES_S = 0.28
SLAP_FROM_ABOVE_THE_HEAD_S = 0.3


class Choreography:
    """A choreography holds the `hands`, `cards` and `props` of one game.

    `eye` is the camera's position. `strokes` says which hand made each landing and each flinch.
    """

    def __init__(self, script: Script, players: Sequence[SeatedPlayer], eye: Floats) -> None:
        self._rng = rng = random_stream(script.seed, "choreography")
        self._eye = eye
        self._players = {player.name: player for player in players}
        self._pile = Pile(rng, random_stream(script.seed, "creep").uniform(0, 2 * np.pi))
        self._hand_of = {
            arm: HandPlanner(player, arm, self._pile, rng)
            for player in players
            for arm in player.arms
        }
        self.hands = list(self._hand_of.values())
        self.cards: list[MovingCard] = []
        self.strokes: list[tuple[ScriptedSlap | ScriptedFlinch, HandPlanner]] = []
        self._scatter_m = rng.uniform(*PILE_SCATTER_M)
        refreshments = Refreshments(players, random_stream(script.seed, "refreshments"))
        self.props = list(refreshments.props) if Habit.SNACKS in script.habits else []
        if Habit.LEANING_HEADS in script.habits:
            self.props += leaning_heads(script, players, eye, random_stream(script.seed, "heads"))
        self._slaps = [act for act in script.acts if isinstance(act, ScriptedSlap)]
        self._landed: list[tuple[ScriptedSlap, Floats, int]] = []
        self._side_by_side = False
        self._counts = dict.fromkeys(script.players, 0)
        self._decks: dict[str, list[MovingCard]] = {name: [] for name in script.players}
        self._deck_spins = {name: rng.normal(0, 0.08, MOST_DRAWN_LAYERS) for name in script.players}
        for player in players:
            self._change_deck(player, script.deal, -np.inf)
        for act in script.acts:
            player = self._players[act.player]
            match act:
                case ScriptedFlip():
                    self._flip(player, act)
                case ScriptedSlap():
                    self._slap(player, act)
                case ScriptedFlinch():
                    self.strokes.append((act, self._hand_of[player.slapping_arm]))
                    self._hand_of[player.slapping_arm].flinch(act)
                case ScriptedErrand():
                    self._hand_of[player.flipping_arm].visit(act, self._pile.centre)
                case ScriptedGesture():
                    self._perform(act.started, gesture_keys(player, act, rng), self._free_at(act))
                case ScriptedFidget():
                    self._perform(act.t, fidget_keys(player, act, rng))
                case ScriptedGather():
                    self._gather(player, act)
                case ScriptedTidying():
                    hand, other_hand = (self._hand_of[arm] for arm in player.arms)
                    tidy(act, self._pile, hand, other_hand, rng)
                case ScriptedRefreshment():
                    refreshments.serve(act, self._hand_of[player.flipping_arm], self._pile.centre)
        for hand in self.hands:
            hand.fidget_until(script.duration)
        for child in (player for player in players if player.is_child):
            self.props.append(child_body([self._hand_of[a] for a in child.arms], script.duration))

    def _free_at(self, gesture: ScriptedGesture) -> float:
        """Returns when hands that are held together must part, to be in time for their slap."""
        slaps = (s.t for s in self._slaps if s.player == gesture.player and s.t > gesture.t)
        return max(min(slaps, default=np.inf) - SLAP_FROM_ABOVE_THE_HEAD_S, gesture.beats[-1])

    def _perform(self, start: float, keys_of: KeyframesByArm, free_at: float = np.inf) -> None:
        for arm, keys in keys_of.items():
            self._hand_of[arm].perform(start, keys, min(free_at, keys[-1].t))

    def _flip(self, player: SeatedPlayer, flip: ScriptedFlip) -> None:
        rng, hand = self._rng, self._hand_of[player.flipping_arm]
        height_m = len(self._pile.cards) * CARD_THICKNESS_M
        rest = self._pile.centre + np.array([*rng.normal(0, self._scatter_m, 2), height_m])
        if any(slap.t < flip.t < slap.lifted for slap, _, _ in self._landed) and flip.into_race:
            rest += player.spot(rng.uniform(*SHORT_OF_HANDS_M), 0)
        heading = hand.heading_at(rest) + rng.normal(0, 0.15)
        spin = rng.uniform(-np.pi / 2, np.pi / 2)
        # The deck's cards lie either way up.
        upside_down = np.pi * rng.integers(2)
        if player.waves_deck:
            self._hand_of[player.other_arm].fidget_until(flip.shown)
        deck = self._deck_track(player, self._counts[player.name], upside_down)
        on_deck = deck.at(flip.shown - sum(GRABBED_BEFORE_SHOWN_S) / 2)
        is_tossed = rng.random() < player.toss_rate
        short_m = rng.uniform(0.03, 0.08) if is_tossed else rng.uniform(0.005, 0.02)
        backward = -flat_direction(heading)

        def aloft(back_m: float, up_m: float, turn: float, spun: float) -> Floats:
            centre = rest + back_m * backward + up_m * UP
            return card_pose(centre, heading, turn, upside_down + spun * spin)

        # A card is edge-on when the line of sight lies in it.
        sight = self._eye - rest - (short_m + 0.05) * backward - 0.06 * UP
        edge_on = float(np.arctan2(sight @ backward, sight[2])) + np.pi / 2
        showing = aloft(short_m + 0.05, 0.06, edge_on + FIRST_SHOWS_TURN, 0.5)
        lifted = on_deck + 0.55 * (showing - on_deck)
        lifted[[2, TURN]] = 0.085, 0.35
        falls_s = flip.t - flip.slides - flip.shown
        grabbed = flip.shown - rng.uniform(*GRABBED_BEFORE_SHOWN_S)
        opened = aloft(short_m, 0.04 if is_tossed else 0.015, FACE_UP - 0.3, 0.8)
        pauses = [Keyframe(grabbed, on_deck)] if flip.lingered else []
        grabbed -= flip.lingered
        if flip.peeked is not None:
            pauses, grabbed = self._peek(player, flip, on_deck), flip.peeked
        keys = [
            Keyframe(grabbed, on_deck),
            *pauses,
            Keyframe(flip.shown - 0.1, lifted, Arrival.PASS),
            Keyframe(flip.shown, showing, Arrival.PASS),
            Keyframe(flip.shown + 0.45 * falls_s, opened, Arrival.PASS),
        ]
        at_rest = Keyframe(flip.t, aloft(0, 0, FACE_UP, 1), Arrival.STRIKE)
        is_dropped = is_tossed or rng.random() < 0.4
        if flip.slides:
            laid = aloft(rng.uniform(*SLID_INTO_PLACE_M), 0, FACE_UP, 0.8)
            keys.append(Keyframe(flip.t - flip.slides, laid))
            at_rest, is_dropped = Keyframe(flip.t, at_rest.pose), False
        elif flip.slides_off:
            beside = at_rest.pose.copy()
            beside[:3] += rng.uniform(*SLID_OFF_M) * flat_direction(heading + rng.normal(0, 0.8))
            at_rest, is_dropped = Keyframe(flip.t, beside), True
        hand.carry(keys if is_dropped else [*keys, at_rest], len(pauses))
        card = MovingCard(flip.card, int(rng.integers(GROUND_COLOURS)), Track(on_deck), grabbed)
        card.track.move(grabbed, [*keys[1:], at_rest])
        self.cards.append(card)
        self._pile.cards.append(card)
        self._change_deck(player, -1, grabbed)

    def _peek(self, player: SeatedPlayer, flip: ScriptedFlip, on_deck: Floats) -> list[Keyframe]:
        """The card is tipped up towards its owner, somewhere between the deck and their chin."""
        assert flip.peeked is not None
        rng, held = self._rng, on_deck.copy()
        chin = player.near_chest(0.26, player.flipping_arm.side * rng.uniform(0, 0.12), 0.1)
        held[:3] += rng.uniform(0.3, 1) * (chin - on_deck[:3])
        held[TURN] = -rng.uniform(0.8, 1.6)
        tipped = held + rng.normal(0, (0.006, 0.006, 0.006, 0.03, 0.08, 0))
        raised, lowered = flip.peeked + PEEK_RISES_S, flip.shown - rng.uniform(0.22, 0.36)
        return [Keyframe(raised, held), Keyframe(lowered, tipped)]

    def _slap(self, player: SeatedPlayer, slap: ScriptedSlap) -> None:
        rng = self._rng
        self._landed = [landed for landed in self._landed if landed[0].lifted > slap.t]
        if not self._landed:
            self._side_by_side = rng.random() < SIDE_BY_SIDE_SHARE
            if slap.beside is not None:
                self._side_by_side = slap.beside
            (self._pile.scatter if slap.scatters else self._pile.jolt)(player.facing, slap.t)
        top = card_centre(self._pile.cards[-1].track.at(slap.t))
        spot = self._pile.centre + (top - self._pile.centre) * (0.7, 0.7, 1)
        spot[:2] += rng.normal(0, SLAP_SCATTER_M, 2)
        if self._side_by_side:
            spot += player.spot(SIDE_BY_SIDE_OFFSET_M, rng.normal(0, 0.02))
        beneath = [
            level
            for _, other_spot, level in self._landed
            if np.linalg.norm(other_spot - spot) < STACKED_WITHIN_M or not self._side_by_side
        ]
        level = max(beneath, default=-1) + 1
        self._landed.append((slap, spot, level + (slap.style is SlapStyle.TWO_HANDED)))
        is_pinned = any(
            slap.t < other.t < slap.lifted + 0.3 < other.lifted + 0.5 for other in self._slaps
        )
        arm, spare = sorted(player.arms, key=lambda arm: arm is not player.slapping_arm)
        if slap.style is SlapStyle.FROM_ABOVE:
            arm = player.flipping_arm
        elif slap.changes_hands and not player.holds_deck:
            arm, spare = spare, arm
        strokes = [(slap, arm, spot)]
        if slap.style is SlapStyle.TWO_HANDED and slap.again:
            aside = player.spot(0, arm.side * TWO_HANDS_APART_M / 2)
            second = replace(slap, t=slap.again, again=None)
            strokes = [(slap, arm, spot + aside), (second, spare, spot - aside)]
        for place, (stroke, arm, spot) in enumerate(strokes):
            self._hand_of[arm].slap(stroke, spot, level + place, is_pinned)
            self.strokes.append((stroke, self._hand_of[arm]))

    def _gather(self, player: SeatedPlayer, gather: ScriptedGather) -> None:
        rng = self._rng
        middle = self._pile.middle(gather.grabbed)
        home = player.deck * (0.9, 0.9, 0) + player.spot(0, player.flipping_arm.side * 0.04)
        self._hand_of[player.flipping_arm].gather(gather, middle, home)
        for card in self._pile.cards:
            lying = card.track.at(gather.grabbed)
            centre = card_centre(lying)
            centre[:2] += 0.6 * (middle - centre)[:2]
            # The same way of lying, told from the loser's side, so that it turns over their way.
            spin = lying[SPIN] + lying[HEADING] - player.facing
            askew = (spin + np.pi / 2) % np.pi - np.pi / 2
            from_losers_side = card_pose(card_centre(lying), player.facing, FACE_UP, spin)
            squared = card_pose(
                centre, player.facing, FACE_UP, spin - rng.uniform(0.3, 0.7) * askew
            )
            pulled = squared.copy()
            pulled[:2] += (home - middle)[:2]
            stowed = card_pose(player.deck, player.facing, FACE_DOWN, spin - askew)
            keys = [
                Keyframe(gather.t, squared),
                Keyframe(gather.stowed, pulled),
                Keyframe(gather.stowed + TURN_OVER_S, stowed),
            ]
            card.vanishes = gather.grabbed
            taken = MovingCard(
                card.name, card.ground, Track(from_losers_side), gather.grabbed, keys[-1].t
            )
            taken.track.move(gather.grabbed, keys)
            self.cards.append(taken)
        self._pile.clear()
        self._change_deck(player, gather.cards, gather.stowed + TURN_OVER_S)

    def _change_deck(self, player: SeatedPlayer, change: int, t: float) -> None:
        """From `t`, draw the deck as a few loosely stacked layers of its new height."""
        for layer in self._decks[player.name]:
            layer.vanishes = t
        self._counts[player.name] += change
        heights = range(self._counts[player.name], 0, -CARDS_PER_DRAWN_LAYER)
        self._decks[player.name] = [
            MovingCard(None, 0, self._deck_track(player, height, spin), t)
            for height, spin in zip(heights, self._deck_spins[player.name], strict=False)
        ]
        self.cards += self._decks[player.name]

    def _deck_track(self, player: SeatedPlayer, height: int, spin: float) -> Track:
        centre = player.deck + height * CARD_THICKNESS_M * UP
        pose = card_pose(centre, player.facing, FACE_DOWN, spin)
        holder = self._hand_of[player.other_arm]
        return (
            HeldTrack(pose, holder.track, holder.under_deck) if player.waves_deck else Track(pose)
        )
