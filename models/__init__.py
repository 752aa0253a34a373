"""Which model files exist, where they come from, and fetching them into the user's cache."""

from models.cache import cache_folder, fetch, is_cached
from models.catalogue import CARD_READER, CATALOGUE, HAND_LANDMARKS, WHISPER_TINY
from models.model import HubSource, Model, ModelError, ModelFile, UrlSource, WheelSource

__all__ = [
    "CARD_READER",
    "CATALOGUE",
    "HAND_LANDMARKS",
    "WHISPER_TINY",
    "HubSource",
    "Model",
    "ModelError",
    "ModelFile",
    "UrlSource",
    "WheelSource",
    "cache_folder",
    "fetch",
    "is_cached",
]
