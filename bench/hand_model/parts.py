"""This part measures the hand model on real pictures, after special cards and in practice."""

import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from bench.common.mediapipe_hands import StillHandFinder
from bench.common.shares import Rows
from bench.hand_model import practice_round, real_pictures, resting_hands
from bench.races.practice import MISHAP_SHARE

# MediaPipe's own 0.5 found a few hands less in tuning, and neither found a false one.
LEAST_CHANCE = 0.2
SPECIAL_SHARE = 0.047  # of the races


def rows(options: Namespace) -> Rows:
    races = options.races
    with closing(StillHandFinder(LEAST_CHANCE)) as finder:
        if options.real:
            yield "REAL", ""
            yield from real_pictures.photograph_rows(options.real, finder.find)
            yield from real_pictures.footage_rows(options.real, finder.find)
            yield from real_pictures.cut_rows(options.real, finder.find)
        else:
            yield "REAL: skipped", "set REFEREE_REAL_DATA to the folder of real footage"
        yield "SIMULATED: hands that stay after a special card", ""
        yield from _special_rows(races.some(SPECIAL_SHARE), finder)
        yield "SIMULATED: practice rounds", ""
        yield from _practice_rows(races.some(MISHAP_SHARE), races.keep, finder)


def _special_rows(seeds: Sequence[int], finder: StillHandFinder) -> Rows:
    tables = [resting_hands.looks_after_a_special(seed) for seed in seeds]
    for title, by_seat in (("Whole picture", False), ("A crop a seat", True)):
        began = time.process_time()
        sightings = [resting_hands.sight(looks, finder, by_seat) for looks in tables]
        took_ms = 1000 * (time.process_time() - began)
        yield from resting_hands.resting_rows(title, sightings)
        yield "  time for a look", f"{took_ms / sum(len(t.pictures) for t in tables):.0f} ms"


def _practice_rows(seeds: Sequence[int], keep: Path, finder: StillHandFinder) -> Rows:
    """The rounds of odd seeds have a mishap that is meant to leave seats unplaced."""
    watched = (practice_round.watch_round(seed, keep, finder) for seed in seeds if seed % 2 == 0)
    rounds = [each for each in watched if each]
    yield from practice_round.placing_rows(rounds)
    yield from practice_round.advice_rows(rounds)
