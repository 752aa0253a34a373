"""These benchmarks send films as a phone does, over a network that delays and drops them."""
