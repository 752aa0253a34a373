"""Makes the three networks of `vision/`. Not installed."""
