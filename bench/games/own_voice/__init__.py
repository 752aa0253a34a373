"""These benchmarks play the referee's own voice into its microphone."""
