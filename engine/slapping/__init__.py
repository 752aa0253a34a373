"""Races, piles and seats, for any game in which players slap a pile of cards."""
