"""These modules write and check Matroska, the format of every recording."""
