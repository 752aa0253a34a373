"""These modules turn the packets of a file into whole frames and mono sound."""
