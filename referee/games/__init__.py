"""Each game has a folder here, and an entry in `registry`."""
