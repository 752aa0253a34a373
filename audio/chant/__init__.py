"""These modules hear the words of a chant."""
