"""Films show the senses' own failures: the messy games, and the drills that hold true flinches."""

from collections.abc import Iterable
from pathlib import Path

from bench.common.shares import Rows
from bench.games.filmed import run_referee
from bench.games.messy.films import all_habits_script, messy_film
from bench.games.messy.parts import FILMS_FOR_EACH_GAME
from bench.penalties.scoring import PenaltyScore, judged, penalty_rows
from bench.races.trials import RaceTrial
from engine.events import Ruling
from engine.slapping.checks import SLAP_EVENTS
from simulator.scripts.acts import JsonEvent, Script

DRILLS_FOR_EACH_GAME = 5
# A peek needs a room camera, and the part `peeks` measures it.
SEEN_FROM_ABOVE = ("no_word", "missed_turn", "flinch")


def rows(seeds: range, keep: Path, with_misses: bool) -> Rows:
    games = range(seeds.start, seeds.start + FILMS_FOR_EACH_GAME * len(seeds))
    scripts = map(all_habits_script, games)
    score = _total((script, messy_film(script, keep / "messy")) for script in scripts)
    yield "Messy games, which hold none of these fouls", ""
    yield from penalty_rows(score, SEEN_FROM_ABOVE, with_misses)
    drills = range(seeds.start, seeds.start + DRILLS_FOR_EACH_GAME * len(seeds))
    trials = (RaceTrial(seed, is_foul=True) for seed in drills)
    score = _total((trial.script, trial.filmed(keep / "races")) for trial in trials)
    yield "Drills of flinches and harmless errands", ""
    yield from penalty_rows(score, ("flinch",), with_misses)


def judged_again(script: Script, said: Iterable[JsonEvent]) -> PenaltyScore:
    """The referee `said` these lines of the film. Its observations go to the stricter rules."""
    lines = map(SLAP_EVENTS.read, said)
    return judged(script, (each for each in lines if each and not isinstance(each, Ruling)))


def _total(films: Iterable[tuple[Script, Path]]) -> PenaltyScore:
    said = ((script, run_referee("judge", folder / "game.mkv")) for script, folder in films)
    return sum((judged_again(script, lines) for script, lines in said), PenaltyScore())
