"""These modules set up and play Taboo at a live table."""
