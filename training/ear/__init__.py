"""These modules train the network that hears the chant, on synthetic voices in simulated rooms."""
