"""These benchmarks measure whole games: filmed, live, from a phone, or with flips lost."""
