"""The simulator films scripted games, and writes the truth beside them."""
