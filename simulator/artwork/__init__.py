"""These modules draw the faces and backs of cards, in designs of our own."""
