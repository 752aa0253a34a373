"""These benchmarks measure single races and fouls of the hand."""
