"""This package makes our own networks, for `vision/` and `audio/`. It is not installed."""
