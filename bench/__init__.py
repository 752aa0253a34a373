"""Benchmarks. `python -m bench` prints the figures in docs/accuracy.md."""
