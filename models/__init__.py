"""This package lists the model files and their sources, and fetches them into the user's cache."""

from models.cache import fetch, is_cached, seems_cached
from models.catalogue import (
    CARD_READER,
    CATALOGUE,
    MEDIAPIPE_WHEEL,
    POSE,
    VOICE_FINDER,
    VOICE_PRINTER,
    WHISPER_BASE,
)
from models.files import cache_folder
from models.model import HubSource, Model, ModelError, ModelFile, WheelSource

__all__ = [
    "CARD_READER",
    "CATALOGUE",
    "MEDIAPIPE_WHEEL",
    "POSE",
    "VOICE_FINDER",
    "VOICE_PRINTER",
    "WHISPER_BASE",
    "HubSource",
    "Model",
    "ModelError",
    "ModelFile",
    "WheelSource",
    "cache_folder",
    "fetch",
    "is_cached",
    "seems_cached",
]
