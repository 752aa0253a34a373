"""These modules train the networks that watch one player's gestures."""
