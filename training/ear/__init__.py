"""Trains the network that hears the chant, on synthetic voices in simulated rooms."""
