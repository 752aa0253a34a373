"""This package holds the benchmarks. `python -m bench` prints the figures in docs/accuracy.md."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
