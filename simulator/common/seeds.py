"""Separate random streams from one seed, so that changing one part leaves the others alone."""

import zlib

import numpy as np

FIRST_REPORT_SEED = 1000  # lower seeds are for tuning


def unseen(seed: int) -> int:
    """For what was tuned on the first report seeds too. Tuning seeds stay as they are."""
    return seed + FIRST_REPORT_SEED * (seed >= FIRST_REPORT_SEED)


def random_stream(seed: int, purpose: str) -> np.random.Generator:
    return np.random.default_rng([seed, zlib.crc32(purpose.encode())])
