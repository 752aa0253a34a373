"""These are the scripts of the filmed messy games, and where their films are kept."""

import sys
from pathlib import Path

from bench.games.filmed import MATCH_RATE
from simulator.common.seeds import FIRST_REPORT_SEED
from simulator.filming.film import film
from simulator.scripts.acts import Script
from simulator.scripts.games import BOX_SPECIAL_RATE
from simulator.scripts.habits import ALL_HABITS, Habit
from simulator.scripts.messy import messy_script

TABLE_SIZES = range(3, 9)
GAME_SECONDS, HABIT_SECONDS = 60, 30
TUNING_SHARE = 0.75  # of those lengths
# These are the shares of matches and of special cards. Some habits show only in a pile that lasts,
# and some only in a race.
LONG_PILES, MANY_RACES = (0.1, 0.03), (0.6, BOX_SPECIAL_RATE)
RATES = {
    **dict.fromkeys((Habit.FAST_FLIPS, Habit.TIDYING, Habit.SNACKS), LONG_PILES),
    **dict.fromkeys((Habit.HOVERING_SLAPS, Habit.DOUBLE_SLAPS, Habit.GENTLE_SLAPS), MANY_RACES),
    Habit.FLIPS_INTO_RACES: MANY_RACES,
}


def all_habits_script(seed: int) -> Script:
    """Consecutive seeds go through the table sizes, and half of their cameras mirror."""
    is_mirrored = (seed + seed // len(TABLE_SIZES)) % 2 == 1
    return messy_script(
        seed,
        players=TABLE_SIZES[seed % len(TABLE_SIZES)],
        habits=ALL_HABITS if is_mirrored else ALL_HABITS - {Habit.MIRRORED},
        max_seconds=_seconds(seed, GAME_SECONDS),
        match_rate=MATCH_RATE,
    )


def one_habit_script(seed: int, habit: Habit) -> Script:
    """Every habit of a seed is filmed with the same camera, light and seats."""
    match_rate, special_rate = RATES.get(habit, (MATCH_RATE, BOX_SPECIAL_RATE))
    return messy_script(
        seed,
        players=4 + seed % 3,
        habits={habit},
        max_seconds=_seconds(seed, HABIT_SECONDS),
        match_rate=match_rate,
        special_rate=special_rate,
    )


def messy_film(script: Script, keep: Path) -> Path:
    """Returns the folder of the film. One that is already in `keep` is not made again."""
    kind = "all" if len(script.habits) > 1 else "".join(script.habits)
    folder = keep / kind / str(script.seed)
    if not (folder / "table.toml").exists():
        print(f"Filming {folder}", file=sys.stderr, flush=True)
        film(script, folder)
    return folder


def _seconds(seed: int, for_report: float) -> float:
    return for_report * (1 if seed >= FIRST_REPORT_SEED else TUNING_SHARE)
