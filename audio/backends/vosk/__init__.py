"""Vosk as a speech engine."""
