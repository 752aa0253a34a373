"""One seed gives separate random streams, so that changing one part leaves the others alone."""

import zlib

import numpy as np

FIRST_REPORT_SEED = 1000  # lower seeds are for tuning


def held_out_seed(seed: int) -> int:
    """Move a report seed past the first ones, which some tuning saw. Keep a tuning seed."""
    return seed + FIRST_REPORT_SEED * (seed >= FIRST_REPORT_SEED)


def random_stream(seed: int, purpose: str) -> np.random.Generator:
    return np.random.default_rng([seed, zlib.crc32(purpose.encode())])
