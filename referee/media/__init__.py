"""These modules read picture and sound from files."""
