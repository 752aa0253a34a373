"""These parts measure the photo finish by gap, camera, skin, witness and kind of slap."""

import functools
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

import cv2
from tqdm import tqdm

from bench.common.scoring import of_type
from bench.common.shares import Rows
from bench.races import scores
from bench.races.scores import RaceResult, RaceScore
from bench.races.trials import SKINS, TABLES, RaceTrial
from bench.races.witnesses import Witnesses, watch
from simulator.scripts.acts import SlapStyle

Result = TypeVar("Result")

VARIANTS = {
    "Silent": Witnesses(sound=False),
    "Without thuds": Witnesses(thuds=False),
    "Without the top hand": Witnesses(top_hand=False),
    "Without the approach": Witnesses(approach=False),
}
# The size of each smaller set, as a share of the main one.
CAMERA_SHARE, SKIN_SHARE, STYLE_SHARE = 0.175, 0.093, 0.047
ROOMY_SEATS = 6
CALLABLE_BANDS = 2  # the sets that are given as one figure have no gap under 10 ms


@dataclass(frozen=True)
class RaceSet:
    seeds: range
    keep: Path
    jobs: int
    with_misses: bool

    def some(self, share: float) -> range:
        return self.seeds[: max(1, round(share * len(self.seeds)))]

    def each(
        self, work: Callable[[RaceTrial, Path], Result], trials: Iterable[RaceTrial]
    ) -> list[Result]:
        todo, context = list(trials), get_context("spawn")  # OpenGL does not survive a fork
        with ProcessPoolExecutor(self.jobs, context, cv2.setNumThreads, (1,)) as pool:
            results = pool.map(work, todo, [self.keep] * len(todo))
            return list(tqdm(results, total=len(todo), disable=None, leave=False))

    def judged(self, trials: Iterable[RaceTrial]) -> list[RaceScore]:
        return [only for (only,) in self.each(_judge, trials)]

    def misses(self, results: Sequence[RaceScore]) -> Rows:
        for seed, score in zip(self.seeds, results if self.with_misses else (), strict=False):
            call = score.last
            if call.verdict is RaceResult.WRONG or (
                call.verdict is RaceResult.UNSURE and not call.band
            ):
                yield f"  seed {seed}", f"{call.verdict.value} at {1000 * call.gap:.0f} ms"


def main_rows(races: RaceSet) -> Rows:
    trials = [RaceTrial(seed) for seed in races.seeds]
    work = functools.partial(_judge, variants=(Witnesses(), *VARIANTS.values()))
    whole, *others = zip(*races.each(work, trials), strict=True)
    yield from _full_rows("All witnesses", whole)
    yield from scores.bias_rows(whole)
    yield from races.misses(whole)
    for name, is_crowded in (("2 to 6 seats", False), ("7 or 8 seats", True)):
        some = [score for score in whole if (len(score.timings) > ROOMY_SEATS) == is_crowded]
        yield from _full_rows(name, some)
    beside = [score for trial, score in zip(trials, whole, strict=True) if trial.is_beside]
    yield from _full_rows("Side by side", beside)
    for name, results in zip(VARIANTS, others, strict=True):
        yield from _full_rows(name, results)
    yield from (("  silent," + label[1:], bias) for label, bias in scores.bias_rows(others[0]))


def baseline_rows(races: RaceSet) -> Rows:
    results = races.each(_judge_by_baseline, map(RaceTrial, races.seeds))
    yield from scores.by_gap("Last", [score.last for score in results])
    yield from scores.by_gap("First", [score.first for score in results])


def camera_rows(races: RaceSet) -> Rows:
    seeds = races.some(CAMERA_SHARE)
    yield from _full_rows("60 fps", races.judged(RaceTrial(seed, fps=60) for seed in seeds))
    dim = races.judged(RaceTrial(seed, fps=15, is_dim=True) for seed in seeds)
    yield from _full_rows("Dim at 15 fps", dim)
    yield from scores.bias_rows(dim)


def skin_rows(races: RaceSet) -> Rows:
    for table, skin in product(TABLES, SKINS):
        seeds = races.some(SKIN_SHARE)
        results = races.judged(
            RaceTrial(s, skin=skin, table=table, bands=CALLABLE_BANDS) for s in seeds
        )
        yield f"The {skin} skin on a {table} table", scores.tally([each.last for each in results])
        yield from scores.timing_rows(results)


def style_rows(races: RaceSet) -> Rows:
    seeds = races.some(STYLE_SHARE)
    sets = {
        f"Slap: {style}": [RaceTrial(seed, style=style, bands=CALLABLE_BANDS) for seed in seeds]
        for style in SlapStyle
        if style is not SlapStyle.PLAIN
    }
    sets["The loser scoops"] = [RaceTrial(seed, scoop=True, bands=CALLABLE_BANDS) for seed in seeds]
    for name, trials in sets.items():
        results = races.judged(trials)
        yield name, scores.tally([each.last for each in results])
        yield from scores.timing_rows(results)
        yield from races.misses(results)


def collage_rows(races: RaceSet, real: Path) -> Rows:
    results = races.judged(RaceTrial(seed, real=real) for seed in races.some(CAMERA_SHARE))
    yield from _full_rows("Collages", results)
    yield from races.misses(results)


def _full_rows(title: str, results: Sequence[RaceScore]) -> Rows:
    yield from scores.by_gap(f"{title}: last", [score.last for score in results])
    yield from scores.by_gap("  first", [score.first for score in results])
    if results:
        yield from scores.timing_rows(results)
        yield from scores.delay_rows(results)


def _judge(
    trial: RaceTrial, keep: Path, variants: Sequence[Witnesses] = (Witnesses(),)
) -> list[RaceScore]:
    weighed = map(watch(trial.filmed(keep), trial.reads_cards).weighed, variants)
    return [scores.score_race(trial.script, each.log(), each.log_for_a_win()) for each in weighed]


def _judge_by_baseline(trial: RaceTrial, keep: Path) -> RaceScore:
    from bench.races import baseline  # only this part needs MediaPipe

    (flip,) = of_type(trial.script.observations(), "flip")
    entered = baseline.entries(trial.filmed(keep), flip["t"])
    last, first = (end(entered.values(), default=None) for end in (max, min))
    return scores.score_calls(trial.script, *(baseline.sole(entered, t) for t in (last, first)))
