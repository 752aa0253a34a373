"""Whisper takes dictation here: it keeps transcribing the latest talk, and reports what holds."""

from audio.backends.whisper.dictation.looks import WhisperDictation

__all__ = ["WhisperDictation"]
