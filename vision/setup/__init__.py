"""These modules help a table to set up its camera."""
