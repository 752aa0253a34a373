"""Timed frames in, observations out: flips, cards and slaps."""
