"""All benchmarks share these scores and samples."""
