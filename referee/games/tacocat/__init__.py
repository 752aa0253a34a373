"""Taco Cat Goat Cheese Pizza has its table file, its ear, its live play and its page here."""
