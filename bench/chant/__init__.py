"""These benchmarks measure how well the chant is heard."""
