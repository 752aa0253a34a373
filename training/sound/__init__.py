"""These modules make the voices and acoustics that the sound networks learn from."""
