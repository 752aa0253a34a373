"""These modules hear a chant with a small network of our own, on top of Whisper's encoder."""
