"""Timed samples in, observations out."""
