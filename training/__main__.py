"""`python -m training NETWORK --clips DIR` makes the clips that DIR lacks, trains, and saves."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import cv2
import torch
from tqdm import tqdm

from audio.backends.keywords.network import NETWORK_FILE as KEYWORDS_FILE
from audio.dictation.voices.nearness import NETWORK_FILE as NEARNESS_FILE
from audio.dictation.voices.timbre import NETWORK_FILE as TIMBRE_FILE
from training.common.fit import fit, load
from training.ear.network import KeywordNetwork, export_keywords, keyword_round, prepare_keywords
from training.gestures.clips import GestureClip, room_gestures, table_gestures
from training.gestures.losses import export_gesture_network, gesture_round, load_with_motion
from training.gestures.networks import BodyNetwork, KnockNetwork
from training.moves.landing_network import LandingNetwork, export_landing_network, landing_round
from training.moves.losses import export_spotting_network, hand_round, move_round
from training.moves.networks import HandNetwork, MoveNetwork
from training.nearness import NearnessNetwork, export_nearness, nearness_round, prepare_nearness
from training.puppets.webcam import flinching_puppet_clips, puppet_clips
from training.table_clips.clip import ClipLibrary, TrainingClip
from training.table_clips.simulated_games import (
    crowd_clips,
    duel_clips,
    flinch_clips,
    foul_clips,
    game_clips,
    messy_clips,
    race_clips,
    special_clips,
)
from training.timbre.examples import prepare_timbre
from training.timbre.network import TimbreNetwork, export_timbre, timbre_round
from training.top_card.network import TopCardNetwork, export_top_card, make_piles, top_card_round
from training.waiting.clips import (
    WaitingClip,
    waiting_crowd_clips,
    waiting_race_clips,
    waiting_special_clips,
)
from training.waiting.examples import WaitingLibrary, checker_round, finder_round
from training.waiting.networks import (
    WaitingHandChecker,
    WaitingHandFinder,
    export_checker,
    export_finder,
)
from vision.cards.top_card import NETWORK_FILE as TOP_CARD_FILE
from vision.players.gesture_spotter import BODY_FILE, KNOCKS_FILE
from vision.table.slaps.stopwatch import NETWORK_FILE as STOPWATCH_FILE
from vision.table.spotting.spotter import HANDS_FILE, MOVES_FILE
from vision.waiting.waiting_hand import CHECKER_FILE, FINDER_FILE

FIRST_SEED = 100_000  # far from the seeds of tests and benchmarks

Maker = Callable[[int], Sequence[TrainingClip | GestureClip | WaitingClip]]
# For each network: the makers of its clips, each with its count of seeds and its weight among them.
CLIP_SETS: dict[str, dict[Maker, tuple[int, float]]] = {
    "moves": {
        game_clips: (440, 0.2),
        messy_clips: (440, 0.2),
        special_clips: (620, 0.2),
        puppet_clips: (4000, 0.4),
    },
    "hands": {
        special_clips: (620, 0.3),
        race_clips: (280, 0.22),
        messy_clips: (200, 0.15),
        duel_clips: (90, 0.14),
        crowd_clips: (110, 0.11),
        puppet_clips: (2700, 0.33),
        foul_clips: (60, 0.04),
        game_clips: (30, 0.03),
        flinch_clips: (40, 0.07),
        flinching_puppet_clips: (400, 0.06),
    },
    "stopwatch": {
        special_clips: (620, 0.2),
        race_clips: (280, 0.22),
        messy_clips: (200, 0.1),
        duel_clips: (90, 0.12),
        crowd_clips: (110, 0.25),
        puppet_clips: (2700, 0.3),
        foul_clips: (60, 0.02),
        game_clips: (30, 0.01),
        flinch_clips: (40, 0.04),
        flinching_puppet_clips: (400, 0.04),
    },
    "waiting-finder": {
        waiting_special_clips: (620, 0.75),
        waiting_race_clips: (45, 0.17),
        waiting_crowd_clips: (20, 0.08),
    },
    "waiting-checker": {waiting_special_clips: (620, 1.0)},
}
GESTURE_CLIPS: dict[str, tuple[Maker, int]] = {
    "body": (room_gestures, 560),
    "knocks": (table_gestures, 100),
}
# For each network: its rounds, and its highest learning rate.
SCHEDULES = {
    "moves": (14500, 5e-3),
    "hands": (9600, 2e-3),
    "stopwatch": (12000, 4e-3),
    "body": (15500, 4e-3),
    "knocks": (2500, 4e-3),
    "waiting-finder": (3800, 5e-3),
    "waiting-checker": (3200, 5e-3),
    "top-card": (14000, 6e-3),
    "keywords": (2400, 3e-3),
    "nearness": (6000, 5e-3),
    "timbre": (12000, 6e-3),
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description="Train one network.")
    add = parser.add_argument
    add("network", choices=list(SCHEDULES))
    add("--clips", type=Path, required=True, help="a folder to keep the clips in")
    add("--rounds", type=int, help="default: as many as the shipped one had")
    add("--go-on", action="store_true", help="start from the shipped weights")
    options = parser.parse_args()
    name, folder = options.network, options.clips
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    folder.mkdir(parents=True, exist_ok=True)

    def train(
        network: torch.nn.Module,
        one_round: Callable[..., Iterable[torch.Tensor]],
        file: Path,
        *examples: object,
    ) -> None:
        if options.go_on:
            load(network, file)
        (rounds, peak_rate), losses = SCHEDULES[name], partial(one_round, network, *examples)
        fit(network, losses, options.rounds or rounds, peak_rate, folder / f"{name}.pt")

    if name == "keywords":
        examples, scale = prepare_keywords(folder)
        train(ear := KeywordNetwork(scale), keyword_round, KEYWORDS_FILE, examples)
        export_keywords(ear, KEYWORDS_FILE)
        return
    if name == "nearness":
        train(gauge := NearnessNetwork(), nearness_round, NEARNESS_FILE, *prepare_nearness(folder))
        export_nearness(gauge, NEARNESS_FILE)
        return
    if name == "timbre":
        train(hearer := TimbreNetwork(), timbre_round, TIMBRE_FILE, prepare_timbre(folder))
        export_timbre(hearer, TIMBRE_FILE)
        return
    if name == "top-card":
        train(outliner := TopCardNetwork(), top_card_round, TOP_CARD_FILE, *make_piles(folder))
        export_top_card(outliner, TOP_CARD_FILE)
        return
    if name in GESTURE_CLIPS:
        watcher, file = (
            (BodyNetwork(), BODY_FILE) if name == "body" else (KnockNetwork(), KNOCKS_FILE)
        )
        train(
            watcher,
            gesture_round,
            file,
            list(map(load_with_motion, _clips(folder, *GESTURE_CLIPS[name]))),
        )
        export_gesture_network(watcher, file)
        return
    clip_sets = [
        (_clips(folder, make, count), share) for make, (count, share) in CLIP_SETS[name].items()
    ]
    library, moves = ClipLibrary(clip_sets), MoveNetwork()
    if name == "waiting-finder":
        train(finder := WaitingHandFinder(), finder_round, FINDER_FILE, WaitingLibrary(clip_sets))
        export_finder(finder, FINDER_FILE)
    elif name == "waiting-checker":
        checker = WaitingHandChecker()
        train(checker, checker_round, CHECKER_FILE, WaitingLibrary(clip_sets))
        export_checker(checker, CHECKER_FILE)
    elif name == "moves":
        train(moves, move_round, MOVES_FILE, library)
        export_spotting_network(moves, MOVES_FILE)
    elif name == "hands":
        load(moves, MOVES_FILE)
        train(hands := HandNetwork(moves), hand_round, HANDS_FILE, library)
        export_spotting_network(hands, HANDS_FILE)
    else:
        train(stopwatch := LandingNetwork(), landing_round, STOPWATCH_FILE, library)
        export_landing_network(stopwatch, STOPWATCH_FILE)


def _clips(folder: Path, make: Maker, count: int) -> list[Path]:
    clips: list[Path] = []
    kind = make.__name__.rpartition("_")[0]
    for seed in tqdm(range(FIRST_SEED, FIRST_SEED + count), desc=kind, mininterval=30):
        if not any(folder.glob(f"{kind}-{seed}-*.npz")):
            for number, clip in enumerate(make(seed)):
                clip.save(folder / f"{kind}-{seed}-{number}.npz")
        clips += sorted(folder.glob(f"{kind}-{seed}-*.npz"))
    return clips


if __name__ == "__main__":
    main()
