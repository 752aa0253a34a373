"""Drills are short scripts full of what whole games rarely have: close races and flinches."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from simulator.scripts import games as timing
from simulator.scripts.acts import (
    CHANT,
    Act,
    Errand,
    PileOutcome,
    Script,
    ScriptedErrand,
    ScriptedFlinch,
    ScriptedFlip,
    ScriptedGather,
    ScriptedSlap,
    ScriptedWord,
    SlapStyle,
)
from simulator.scripts.games import NAMES, Span

GAP_BANDS_S: tuple[Span, ...] = ((0.033, 0.2), (0.01, 0.033), (0.0, 0.01))
DEAL = 8
FIRST_REST_S = 0.85
CLOSING_S = 0.5
CHANGES_HANDS_SHARE = 0.15
CROWD_GAP_S: Span = (0.0, 0.08)
FAST_SHARE = 0.25
FROM_ABOVE_AFTER_REST_S = 0.16
AGAIN_AFTER_S = {SlapStyle.TWO_HANDED: (0.0, 0.05), SlapStyle.REPEATED: (0.18, 0.3)}
FLINCH_AFTER_SHOWN_S: Span = (0.18, 0.35)
FLINCH_LASTS_S: Span = (0.12, 0.24)


@dataclass(frozen=True)
class RacePlan:
    """`style` is the flipper's if it is from above, and otherwise one of the last two hands'.

    With `scoop`, the loser does not slap but takes the pile. In a `crowd`, the hands come close
    together and in seat order, and either hand is as likely: neighbours' arms then often overlap.
    """

    last_gap: Span
    style: SlapStyle = SlapStyle.PLAIN
    beside: bool | None = None
    scoop: bool = False
    crowd: bool = False


def race_drill(seed: int, players: int, races: Sequence[RacePlan]) -> Script:
    """Script races in which each pile's first card matches. It ends just after the last."""
    drill = Drill(seed, players)
    for number, race in enumerate(races, start=1):
        drill.race(race, is_gathered=race.scoop or number < len(races))
    return drill.script()


def foul_drill(seed: int, players: int, turns: int, foul: str | None, flinchers: int = 1) -> Script:
    """Script turns with no match, most with flinches or an errand. `foul` ends the pile."""
    drill = Drill(seed, players)
    for _ in range(turns):
        drill.plain_turn(flinchers)
    if foul:
        drill.foul(foul)
    return drill.script()


class Drill:
    def __init__(self, seed: int, players: int) -> None:
        self._seed, self._rng = seed, random.Random(f"drill {seed}")
        self._players, self._seat, self._pile = NAMES[:players], 0, 0
        self._acts: list[Act] = []
        self._outcomes: list[PileOutcome] = []
        self._next_rest, self._ends = FIRST_REST_S, 0.0

    def script(self) -> Script:
        acts = tuple(sorted(self._acts, key=lambda act: act.t))
        return Script(self._seed, self._players, DEAL, self._ends, acts, tuple(self._outcomes))

    def race(self, race: RacePlan, is_gathered: bool) -> None:
        rng = self._rng
        flip = self._flip(self._on_turn, matches=True)
        order = rng.sample(self._players, len(self._players))
        if race.crowd:
            first = self._players.index(order[0])
            order = [*self._players[first:], *self._players[:first]][:: rng.choice([-1, 1])]
        styled = flip.player if race.style is SlapStyle.FROM_ABOVE else rng.choice(order[-2:])
        times = self._landings(flip, order, race)
        slaps = [
            self._slap(player, t, times[-1], race.style if player == styled else SlapStyle.PLAIN)
            for player, t in zip(order[: -1 if race.scoop else None], times, strict=False)
        ]
        if race.crowd:
            slaps = [replace(slap, changes_hands=rng.random() < 0.5) for slap in slaps]
        self._acts += [replace(slap, beside=race.beside) for slap in slaps]
        gap, covered_after = times[-1] - times[-2], times[0] - flip.shown
        self._outcomes.append(PileOutcome(times[-1], order[-1], "last_slap", 1, gap, covered_after))
        self._ends = times[-1] + CLOSING_S
        if is_gathered:
            self._gather(order[-1], max(slap.lifted for slap in slaps))

    def plain_turn(self, flinchers: int) -> None:
        rng = self._rng
        flip = self._flip(self._on_turn, matches=False)
        others, draw = self._others(flip.player), rng.random()
        rng.shuffle(others)
        if draw < (0.35 if flinchers == 1 else 0.55):
            for player in others[:flinchers]:
                t = flip.shown + rng.uniform(*FLINCH_AFTER_SHOWN_S)
                stops = t + rng.uniform(*FLINCH_LASTS_S)
                leaves = stops + rng.choice([0.01, rng.uniform(0.05, 0.35)])
                self._acts.append(ScriptedFlinch(t, player, stops, leaves))
                self._next_rest = max(self._next_rest, leaves + 1.0)
        elif draw < 0.7:
            t, errand = flip.t + rng.uniform(0, 0.3), rng.choice(list(Errand))
            arrives = t + rng.uniform(0.45, 0.8) + 0.2 * (errand is Errand.REACH)
            leaves = arrives + rng.uniform(0.15, 0.6)
            self._acts.append(ScriptedErrand(t, others[0], errand, arrives, leaves))
            self._next_rest = leaves + 1.0
        self._ends = self._next_rest

    def foul(self, foul: str) -> None:
        rng = self._rng
        if foul == "out_of_turn":
            offender = rng.choice(self._others(self._on_turn))
            t = self._flip(offender, matches=False).t
        else:
            offender = rng.choice(self._players)
            t = self._flip(self._on_turn, matches=False).t + rng.uniform(0.3, 0.6)
            self._acts.append(self._slap(offender, t, t, SlapStyle.PLAIN))
        self._outcomes.append(PileOutcome(t, offender, foul, self._pile))
        self._ends = t + 1.5

    @property
    def _on_turn(self) -> str:
        return self._players[self._seat]

    def _others(self, player: str) -> list[str]:
        return [other for other in self._players if other != player]

    def _flip(self, player: str, matches: bool, special: str | None = None) -> ScriptedFlip:
        rng, rest, due = self._rng, self._next_rest, CHANT[self._pile % len(CHANT)]
        card = special or (due if matches else rng.choice([word for word in CHANT if word != due]))
        flip = ScriptedFlip(rest, player, card, rest - rng.uniform(*timing.SHOWN_BEFORE_REST_S))
        self._acts += [
            flip,
            ScriptedWord(rest + rng.triangular(*timing.WORD_AFTER_REST_S), player, due),
        ]
        self._pile, self._seat = self._pile + 1, (self._seat + 1) % len(self._players)
        self._next_rest = rest + rng.uniform(0.8, 1.2)
        return flip

    def _landings(self, flip: ScriptedFlip, order: Sequence[str], race: RacePlan) -> list[float]:
        rng = self._rng
        middle = CROWD_GAP_S if race.crowd else timing.MIDDLE_GAP_S
        bands = [rng.choice(GAP_BANDS_S), *[middle] * len(order)][: len(order) - 2]
        gaps = [low + (high - low) * rng.random() ** 1.6 for low, high in bands]
        gaps.append(rng.uniform(*race.last_gap))
        offsets = list(accumulate(gaps, initial=0.0))
        first = flip.shown + rng.uniform(*timing.COVERED_AFTER_S)
        if rng.random() < FAST_SHARE:
            first = flip.shown + timing.FAST_COVERED_AFTER_S
        is_above = race.style is SlapStyle.FROM_ABOVE
        free = flip.t + (FROM_ABOVE_AFTER_REST_S if is_above else timing.FLIPPER_SLAP_AFTER_REST_S)
        first = max(first, free - offsets[order.index(flip.player)])
        return [first + offset for offset in offsets]

    def _slap(self, player: str, t: float, last: float, style: SlapStyle) -> ScriptedSlap:
        rng = self._rng
        again = t + rng.uniform(*AGAIN_AFTER_S[style]) if style in AGAIN_AFTER_S else None
        lifted = (again or t) + rng.uniform(*timing.HAND_STAYS_S)
        if rng.random() > timing.EARLY_WITHDRAWAL_RATE:
            lifted = max(lifted, last + rng.uniform(0.15, 0.4))
        changes_hands = rng.random() < CHANGES_HANDS_SHARE
        return ScriptedSlap(
            t, player, lifted, style, again, rng.random(), changes_hands=changes_hands
        )

    def _gather(self, player: str, hands_clear: float) -> None:
        rng = self._rng
        grabbed = hands_clear + rng.uniform(*timing.REACH_FOR_PILE_S)
        pulled = grabbed + rng.uniform(*timing.SQUARE_PILE_S)
        stowed = pulled + rng.uniform(*timing.PULL_PILE_S)
        self._acts.append(ScriptedGather(pulled, player, self._pile, grabbed, stowed))
        self._pile, self._seat = 0, self._players.index(player)
        self._next_rest, self._ends = stowed + rng.uniform(*timing.RESTART_S), stowed + 0.7
