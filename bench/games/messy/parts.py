"""These parts judge the messy films: with all habits together, and with each by itself."""

from collections.abc import Sequence
from pathlib import Path

from bench.common.shares import Rows, share
from bench.games.filmed import run_referee
from bench.games.messy.films import TABLE_SIZES, all_habits_script, messy_film, one_habit_script
from bench.games.messy.scoring import MessyScore, score_messy
from simulator.scripts.acts import Script, Tidying
from simulator.scripts.habits import Habit

FILMS_FOR_EACH_GAME = 3
# Tidying has a target of its own, and one film holds only a handful.
TIDYING_FILMS = 3


def all_habit_rows(seeds: range, keep: Path, with_misses: bool) -> Rows:
    by_size: dict[int, MessyScore] = {}
    for seed in range(seeds.start, seeds.start + FILMS_FOR_EACH_GAME * len(seeds)):
        script = all_habits_script(seed)
        size = len(script.players)
        by_size[size] = by_size.get(size, MessyScore()) + _judged(script, keep)
    total = sum(by_size.values(), MessyScore())
    yield from _rows(total, with_misses)
    for size, score in sorted(by_size.items()):
        yield f"Flips found, {size} players", share(score.flips_found, score.flips)
        yield "  given to their player", share(score.flippers_right, score.flips)


def one_habit_rows(
    seeds: range, keep: Path, with_misses: bool, habits: Sequence[Habit] = tuple(Habit)
) -> Rows:
    """Each habit gets one film for every round of the table sizes in `seeds`, and at least one."""
    for habit in habits:
        count = max(len(seeds) // len(TABLE_SIZES), 1)
        count *= TIDYING_FILMS if habit is Habit.TIDYING else 1
        scripts = (one_habit_script(seeds.start + number, habit) for number in range(count))
        score = sum((_judged(script, keep) for script in scripts), MessyScore())
        yield habit, ""
        yield from ((f"  {label}", figure) for label, figure in _rows(score, with_misses))


def _judged(script: Script, keep: Path) -> MessyScore:
    score = score_messy(script, run_referee("judge", messy_film(script, keep) / "game.mkv"))
    score.notes = [f"seed {script.seed}: {note}" for note in score.notes]
    return score


def _rows(score: MessyScore, with_misses: bool) -> Rows:
    yield "Wrong firm calls", share(score.wrong_calls, score.firm_calls)
    yield "Piles called right", share(score.piles_right, score.piles)
    yield "Races right, gap of 33 ms or more", share(score.clear_races_right, score.clear_races)
    yield "Flips found", share(score.flips_found, score.flips)
    if score.flips_into_races:
        yield "  of those into a race", share(score.flips_into_races_found, score.flips_into_races)
    yield "Flips given to their player", share(score.flippers_right, score.flips)
    yield "  given to another", score.flippers_wrong
    yield "Cards read right", share(score.cards_right, score.flips)
    if tidyings := sum(score.disturbances[kind] for kind in Tidying):
        taken = sum(score.taken_for_flips[kind] for kind in Tidying)
        yield "Tidyings taken for a flip", share(taken, tidyings)
    yield "Flips that never happened", score.extra_flips
    for kind, count in sorted(score.disturbances.items()):
        yield f"  when they {kind}", share(score.taken_for_flips[kind], count)
    yield "Slaps found", share(score.slaps_found, score.slaps)
    yield "Slaps that never happened", score.extra_slaps
    if with_misses:
        yield from ((note, "") for note in score.notes)
