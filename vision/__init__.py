"""This package turns timed frames into observations: flips, cards, slaps and gestures."""
