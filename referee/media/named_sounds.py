"""Reads an enrolled chant or voices: a folder of takes, each as `<word>/<any name>.wav`."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

import numpy as np

from audio.backends.keywords.enrolment import LONGEST_TAKE_SECONDS
from audio.samples import Floats
from engine.names import plain
from referee.errors import BadInput, Warn
from referee.files.names import folder_name
from referee.files.reading import unreadable
from referee.media.file import open_media

# This allows two for each of eight players. More would only slow the start.
MOST_TAKES_A_WORD = 16


def take_files(folder: Path, chant: Sequence[str]) -> dict[str, list[Path]]:
    """Returns the files of each word that has any. Raises OSError."""
    words = {plain(folder_name(word)): word for word in chant}
    found = {
        words[plain(each.name)]: sorted(filter(_is_take, each.iterdir()))[:MOST_TAKES_A_WORD]
        for each in folder.iterdir()
        if each.is_dir() and plain(each.name) in words
    }
    return {word: files for word, files in found.items() if files}


def read_takes(folder: Path, chant: Sequence[str], warn: Warn) -> dict[str, list[Floats]]:
    takes = read_named_sounds(folder, chant, LONGEST_TAKE_SECONDS, warn)
    if not takes:
        warn(f"{folder} holds no take of this chant. Save each as {folder / chant[0] / '1.wav'}.")
    return takes


def read_named_sounds(
    folder: Path, names: Sequence[str], longest_seconds: float, warn: Warn
) -> dict[str, list[Floats]]:
    """A file with no sound in it is left out, with a warning."""
    try:
        files = take_files(folder, names)
    except OSError as error:
        raise unreadable(folder, error) from None
    takes: dict[str, list[Floats]] = {}
    for word, paths in files.items():
        for path in paths:
            try:
                sound = _read_take(path, longest_seconds)
            except BadInput as error:
                warn(f"{error} That take is left out.")
            else:
                takes.setdefault(word, []).append(sound)
    return takes


def _is_take(path: Path) -> bool:
    return path.is_file() and not path.name.startswith(".")


def _read_take(path: Path, longest_seconds: float) -> Floats:
    blocks = takewhile(lambda block: block.t < longest_seconds, open_media(path).sound())
    kept = [block.samples for block in blocks]
    if not kept:
        raise BadInput(path, "there is no sound in it.")
    return np.concatenate(kept)
