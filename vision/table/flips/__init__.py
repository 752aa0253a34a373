"""These modules decide which moves are flips, and read their cards."""
