"""These modules train the network that outlines the top card of a pile."""
