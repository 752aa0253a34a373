"""Whisper, run with numpy on clips of a word or two."""
