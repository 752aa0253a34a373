"""The engine holds events and rules, as pure functions with no clock, no I/O and no threads."""
