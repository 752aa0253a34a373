"""This package has the races, piles and seats of any game in which players slap a pile."""
