"""These modules time each hand of a race, and say whose it is."""
