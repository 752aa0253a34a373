"""Films scripted games of Taco Cat Goat Cheese Pizza, and writes the truth beside them."""
