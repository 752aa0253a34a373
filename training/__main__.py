"""`python -m training NETWORK --clips DIR`: makes the clips that DIR lacks, trains, and saves."""

import argparse
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import cv2
import torch
from tqdm import tqdm

from training.clips import Clip, Library
from training.filmed import (
    crowd_clips,
    duel_clips,
    flinch_clips,
    foul_clips,
    game_clips,
    race_clips,
)
from training.fit import fit, load
from training.network import HandNetwork, MoveNetwork
from training.puppets.webcam import flinching_puppet_clips, puppet_clips
from training.spotting import export_spotter, hand_round, move_round
from training.stopwatch import StopwatchNetwork, export_stopwatch, stopwatch_round
from vision.spotter import HANDS_FILE, MOVES_FILE
from vision.stopwatch import NETWORK_FILE as STOPWATCH_FILE

FIRST_SEED = 100_000  # far from the seeds of tests and benchmarks

Maker = Callable[[int], list[Clip]]
# For each network: the makers of its clips, each with its count of seeds and its share of lessons.
SHELVES: dict[str, dict[Maker, tuple[int, float]]] = {
    "moves": {game_clips: (440, 0.5), puppet_clips: (4000, 0.5)},
    "hands": {
        race_clips: (280, 0.22),
        duel_clips: (90, 0.14),
        crowd_clips: (110, 0.11),
        puppet_clips: (2700, 0.33),
        foul_clips: (60, 0.04),
        game_clips: (30, 0.03),
        flinch_clips: (40, 0.07),
        flinching_puppet_clips: (400, 0.06),
    },
    "stopwatch": {
        race_clips: (280, 0.22),
        duel_clips: (90, 0.12),
        crowd_clips: (110, 0.25),
        puppet_clips: (2700, 0.3),
        foul_clips: (60, 0.02),
        game_clips: (30, 0.01),
        flinch_clips: (40, 0.04),
        flinching_puppet_clips: (400, 0.04),
    },
}
ROUNDS = {"moves": 14500, "hands": 9600, "stopwatch": 12000}
PEAK_RATES = {"moves": 5e-3, "hands": 2e-3, "stopwatch": 4e-3}


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description="Train one network.")
    add = parser.add_argument
    add("network", choices=list(SHELVES))
    add("--clips", type=Path, required=True, help="a folder to keep the clips in")
    add("--rounds", type=int, help="default: as many as the shipped one had")
    add("--go-on", action="store_true", help="start from the shipped weights")
    options = parser.parse_args()
    name, folder = options.network, options.clips
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    folder.mkdir(parents=True, exist_ok=True)
    shelves = SHELVES[name].items()
    library = Library([(_clips(folder, make, count), share) for make, (count, share) in shelves])

    def train(
        network: torch.nn.Module, course: Callable[..., Iterable[torch.Tensor]], file: Path
    ) -> None:
        if options.go_on:
            load(network, file)
        rounds, losses = options.rounds or ROUNDS[name], partial(course, network, library)
        fit(network, losses, rounds, PEAK_RATES[name], folder / f"{name}.pt")

    moves = MoveNetwork()
    if name == "moves":
        train(moves, move_round, MOVES_FILE)
        export_spotter(moves, MOVES_FILE)
    elif name == "hands":
        load(moves, MOVES_FILE)
        train(hands := HandNetwork(moves), hand_round, HANDS_FILE)
        export_spotter(hands, HANDS_FILE)
    else:
        train(stopwatch := StopwatchNetwork(), stopwatch_round, STOPWATCH_FILE)
        export_stopwatch(stopwatch, STOPWATCH_FILE)


def _clips(folder: Path, make: Maker, count: int) -> list[Path]:
    clips: list[Path] = []
    kind = make.__name__.removesuffix("_clips")
    for seed in tqdm(range(FIRST_SEED, FIRST_SEED + count), desc=kind, mininterval=30):
        if not any(folder.glob(f"{kind}-{seed}-*.npz")):
            for number, clip in enumerate(make(seed)):
                clip.save(folder / f"{kind}-{seed}-{number}.npz")
        clips += sorted(folder.glob(f"{kind}-{seed}-*.npz"))
    return clips


if __name__ == "__main__":
    main()
