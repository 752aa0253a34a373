"""These modules read a printed card that has a target word above a list of words."""
