"""Makes our own networks, for `vision/` and `audio/`. Not installed."""
