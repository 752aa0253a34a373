"""Taco Cat."""
