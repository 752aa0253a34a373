"""Taboo in the application: its table file, its inputs, and its pipeline."""
