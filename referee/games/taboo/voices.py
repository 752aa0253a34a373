"""Enrolled voices: a folder with some seconds of each player's talk, as `<player>/<any>.wav`."""

from collections.abc import Sequence
from pathlib import Path

from audio.samples import Floats
from referee.errors import Warn
from referee.media.named_sounds import read_named_sounds

LONGEST_TAKE_SECONDS = 30.0


def read_voices(folder: Path, players: Sequence[str], warn: Warn) -> dict[str, list[Floats]]:
    """A player may be missing: their voice is then learnt from their turn."""
    voices = read_named_sounds(folder, players, LONGEST_TAKE_SECONDS, warn)
    if not voices:
        warn(f"{folder} holds no player's voice. Save each as {folder / players[0] / '1.wav'}.")
    return voices
