"""The engine that hears a chant with a small network of our own, on top of Whisper."""
