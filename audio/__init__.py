"""This package turns timed sound into observations: words, voices, noises and thuds."""
