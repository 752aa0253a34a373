"""`python -m training --clips DIR`: makes the clips that DIR lacks, trains, and saves."""

import argparse
from collections.abc import Callable
from pathlib import Path

import cv2
from tqdm import tqdm

from training.clips import Clip
from training.filmed import filmed_clips
from training.fit import export, fit, new_network
from training.puppets.webcam import puppet_clips
from vision.spotter import NETWORK_FILE

FIRST_SEED = 100_000  # far from the seeds of tests and benchmarks


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description="Train the move network.")
    add = parser.add_argument
    add("--clips", type=Path, required=True, help="a folder to keep the clips in, about 9 GB")
    add("--films", type=int, default=440, help="how many 3D games")
    add("--plays", type=int, default=2200, help="how many puppet plays")
    add("--rounds", type=int, default=14500)
    add("--seed", type=int, default=0)
    add("--out", type=Path, default=NETWORK_FILE)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    options.clips.mkdir(parents=True, exist_ok=True)
    filmed = _clips(options.clips, "filmed", filmed_clips, options.films)
    puppets = _clips(options.clips, "puppets", puppet_clips, options.plays)
    network = new_network(options.seed)
    fit(network, [filmed, puppets], options.rounds, options.seed, options.clips / "network.pt")
    export(network, options.out)


def _clips(folder: Path, kind: str, make: Callable[[int], list[Clip]], count: int) -> list[Path]:
    clips: list[Path] = []
    for seed in tqdm(range(FIRST_SEED, FIRST_SEED + count), desc=kind, mininterval=30):
        if not any(folder.glob(f"{kind}-{seed}-*.npz")):
            for number, clip in enumerate(make(seed)):
                clip.save(folder / f"{kind}-{seed}-{number}.npz")
        clips += sorted(folder.glob(f"{kind}-{seed}-*.npz"))
    return clips


if __name__ == "__main__":
    main()
