"""The referee follows the tracker's likeliest reading, and calls what the likely ones agree on."""
