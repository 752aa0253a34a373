"""These modules read cards, by their print and by their pictures."""
