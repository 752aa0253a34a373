"""This module films games, and has the referee judge them as a user would."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from bench.common.scoring import FilmScore, score_film
from simulator.scripts.acts import JsonEvent, Script
from simulator.scripts.games import write_script

GAME_SECONDS = 90
MATCH_RATE = 0.3  # above a real deck's, since races are what is scarce


@dataclass(frozen=True)
class GamesScore:
    """`slowest` is the largest share of a film's length that judging it took."""

    score: FilmScore
    film_seconds: float
    judging_seconds: float
    slowest: float


def game_script(seed: int) -> Script:
    """Consecutive seeds go through 3 to 6 players, and about half of them are fast games."""
    return write_script(
        seed,
        players=3 + seed % 4,
        max_seconds=GAME_SECONDS,
        fast=(seed + seed // 4) % 2 == 1,
        match_rate=MATCH_RATE,
    )


def filmed_game(seed: int, film: Callable[[Script, Path], None], keep: Path) -> tuple[Script, Path]:
    """A film that is already in `keep` is not made again."""
    script, folder = game_script(seed), keep / str(seed)
    if not (folder / "table.toml").exists():
        print(f"Filming {folder}", file=sys.stderr)
        film(script, folder)
    return script, folder


def measure_games(
    seeds: Iterable[int], film: Callable[[Script, Path], None], keep: Path
) -> GamesScore:
    score, lengths, costs = FilmScore(), [], []
    for seed in seeds:
        script, folder = filmed_game(seed, film, keep)
        started = time.perf_counter()
        said = run_referee("judge", folder / "game.mkv")
        costs.append(time.perf_counter() - started)
        lengths.append(script.duration)
        game = score_film([*script.observations(), *script.rulings()], said)
        game.notes = [f"seed {seed}: {note}" for note in game.notes]
        score += game
    slowest = max(cost / length for cost, length in zip(costs, lengths, strict=True))
    return GamesScore(score, sum(lengths), sum(costs), slowest)


def run_referee(*arguments: str | Path) -> list[JsonEvent]:
    command = [sys.executable, "-m", "referee", *map(str, arguments), "--json"]
    finished = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if finished.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{finished.stderr}")
    return [json.loads(line) for line in finished.stdout.splitlines()]
