"""These modules say what lies on top of the pile, by the geometry of the picture alone."""
