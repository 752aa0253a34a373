"""These modules use Vosk as a speech engine."""
