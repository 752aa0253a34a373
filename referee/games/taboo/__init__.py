"""Taboo has its table file, its decks, its detectors, its live play and its page here."""
