"""These benchmarks measure Taboo."""
