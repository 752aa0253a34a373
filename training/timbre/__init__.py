"""These modules train the network that tells voices apart by a single word."""
