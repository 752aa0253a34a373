"""Separate random streams from one seed, so that changing one part leaves the others alone."""

import zlib

import numpy as np


def random_stream(seed: int, purpose: str) -> np.random.Generator:
    return np.random.default_rng([seed, zlib.crc32(purpose.encode())])
