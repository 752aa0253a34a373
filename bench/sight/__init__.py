"""These benchmarks measure how well cards and gestures are seen."""
