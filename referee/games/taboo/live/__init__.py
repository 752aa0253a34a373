"""Taboo at a live table."""
