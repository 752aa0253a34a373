"""These modules set up and play Taco Cat at a live table."""
