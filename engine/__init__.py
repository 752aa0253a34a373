"""Events and rules: pure functions with no clock, no I/O and no threads."""
