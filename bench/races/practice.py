"""How well does a practice round find the pile and the seats, and is it ever quietly wrong?"""

import cmath
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from statistics import median

from bench.common.shares import Rows, share
from bench.races.parts import RaceSet
from bench.races.trials import FOUL_TURNS, RaceTrial
from bench.races.witnesses import card_reader
from referee.console import warn
from referee.games.registry import GAMES
from referee.pipeline.source import open_source
from simulator.filming.film import film
from simulator.scripts.acts import CHANT, Script, ScriptedFlip
from simulator.scripts.drills import DEAL, foul_drill
from simulator.scripts.games import NAMES, SHOWN_BEFORE_REST_S
from simulator.scripts.habits import Habit
from vision.frame import Box
from vision.setup.advice import advise
from vision.setup.practice import Practice

DRILL_SHARE, MISHAP_SHARE = 0.05, 0.04
NEAR_CARD_WIDTHS = 0.5
FIRST_REST_S, TURN_S, CLOSING_S = 1.2, (0.9, 1.4), 1.4
MESS = frozenset(
    {Habit.WAITING_HAND, Habit.DECKS_IN_HAND, Habit.CHECKED_CLOTH, Habit.CHILDREN, Habit.SNACKS}
)


class Mishap(StrEnum):
    NONE = "no mishap"
    MISSED = "a player is left out"
    DOUBLED = "a player flips twice"
    SWAPPED = "two players swap turns"


class DrillTrial(RaceTrial):
    """It is a foul's drill, made long enough for every player to flip and the first once more."""

    @property
    def script(self) -> Script:
        players = len(super().script.players)
        return (
            foul_drill(self.seed, players, players + 1, None) if self._is_long else super().script
        )

    @property
    def _is_long(self) -> bool:
        return len(super().script.players) >= FOUL_TURNS

    def filmed(self, keep: Path) -> Path:
        return super().filmed(keep / "whole_round" if self._is_long else keep)


@dataclass(frozen=True)
class Round:
    """`errors` has, for each seat that was placed, its angle from every player's true one."""

    has_pile: bool
    is_wrong_pile: bool
    is_complete: bool
    errors: dict[int, list[float]]
    advice: tuple[str, ...] = ()

    @property
    def is_right(self) -> bool:
        return self.has_pile and self.is_complete and not self.has_a_wrong_seat

    @property
    def has_a_wrong_seat(self) -> bool:
        return any(row[seat] > min(row) for seat, row in self.errors.items())

    @property
    def is_quietly_wrong(self) -> bool:
        """Nothing would keep the game from starting on this map."""
        return self.is_complete and (self.is_wrong_pile or self.has_a_wrong_seat)


def practice_rows(races: RaceSet) -> Rows:
    """The drills of the fouls serve first, so there are flinches and errands between the flips."""
    drills = (DrillTrial(seed, is_foul=True) for seed in races.some(DRILL_SHARE))
    yield from _rows("Among flinches and errands", races.each(_practise_in_a_drill, drills))
    seeds = races.some(MISHAP_SHARE)
    rounds = races.each(_practise_with_a_mishap, map(RaceTrial, seeds))
    for mishap in Mishap:
        if own := [r for seed, r in zip(seeds, rounds, strict=True) if _mishap(seed) is mishap]:
            yield from _rows(f"Whole rounds, {mishap}", own)


def mishap_script(seed: int) -> Script:
    """Nobody reads the page: after any mishap the table goes on round, for one flip more.

    The first player always flips first. Half of the tables are messy, and half of those mirrored.
    """
    rng, mishap = random.Random(f"practice {seed}"), _mishap(seed)
    count = max(2 + seed % 7, 4 if mishap is Mishap.SWAPPED else 2)
    order, seat = [*NAMES[:count], NAMES[0]], rng.randrange(1, count)
    if mishap is Mishap.MISSED:
        del order[seat]
    elif mishap is Mishap.DOUBLED:
        order.insert(seat, order[seat - 1])
    elif mishap is Mishap.SWAPPED:
        seat = min(seat, count - 2)
        order[seat], order[seat + 1] = order[seat + 1], order[seat]
    flips, t = [], FIRST_REST_S
    for player in order:
        shown = t - rng.uniform(*SHOWN_BEFORE_REST_S)
        flips.append(ScriptedFlip(t, player, rng.choice(CHANT), shown))
        t += rng.uniform(*TURN_S)
    habits = (frozenset(), MESS, frozenset(), MESS | {Habit.MIRRORED})[seed // len(Mishap) % 4]
    return Script(seed, NAMES[:count], DEAL, flips[-1].t + CLOSING_S, tuple(flips), (), habits)


def mishap_film(seed: int, keep: Path) -> Path:
    folder = keep / "practice" / str(seed)
    if not (folder / "table.toml").exists():
        film(mishap_script(seed), folder, silent=True)
    return folder


def _mishap(seed: int) -> Mishap:
    return list(Mishap)[seed % len(Mishap)]


def _rows(title: str, rounds: Sequence[Round]) -> Rows:
    def count(test: str) -> str:
        return share(sum(getattr(each, test) for each in rounds), len(rounds))

    yield f"{title}: piles found, within half a card's width", count("has_pile")
    yield "  with every seat nearest to its player", count("is_right")
    yield "  quietly wrong", count("is_quietly_wrong")
    yield "  with any seat placed nearer to another player", count("has_a_wrong_seat")
    if astray := [row[seat] for each in rounds for seat, row in each.errors.items()]:
        yield "  median error of a seat", f"{math.degrees(median(astray)):.0f} degrees"


def _practise_in_a_drill(trial: RaceTrial, keep: Path) -> Round:
    return practise(trial.filmed(keep))


def _practise_with_a_mishap(trial: RaceTrial, keep: Path) -> Round:
    return practise(mishap_film(trial.seed, keep))


def practise(folder: Path) -> Round:
    source = open_source(GAMES, folder / "game.mkv", None, warn)
    (marked,), setup = source.table.cameras, source.table.setup
    assert source.picture and marked.pile
    practice = Practice(len(setup.players), card_reader(setup.edition))
    for frame in source.picture.frames():
        practice.process(frame)
        if practice.is_done:
            break
    height, width = frame.image.shape[:2]

    def middle(box: Box) -> complex:
        return complex((box[0] + box[2]) * width, (box[1] + box[3]) * height) / 2

    found, pile = practice.proposal, middle(marked.pile)
    if found is None:
        return Round(has_pile=False, is_wrong_pile=False, is_complete=False, errors={})
    true = [complex(x * width, y * height) - pile for x, y in marked.seats.values()]
    errors = {
        seat: [abs(cmath.phase((complex(at[0] * width, at[1] * height) - pile) / t)) for t in true]
        for seat, at in enumerate(found.seats)
        if at
    }
    is_near = abs(middle(found.pile) - pile) <= NEAR_CARD_WIDTHS * found.card_px
    advice = tuple(each.code for each in advise(frame.image, None, found.pile, found))
    return Round(is_near, not is_near, None not in found.seats, errors, advice)
