"""These modules hold the picture steady, and cut the pile and its surroundings out of it."""
