"""An enrolled chant: a folder that holds recordings of each word, as `<word>/<any name>.wav`."""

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

# Two for each of eight players. More would only slow the start.
MOST_TAKES_A_WORD = 16


def take_files(folder: Path, chant: Sequence[str]) -> dict[str, list[Path]]:
    """Of the chant's words that have any. Raises OSError."""
    words = {plain(folder_name(word)): word for word in chant}
    found = {
        words[plain(each.name)]: sorted(filter(_is_plain_file, each.iterdir()))[:MOST_TAKES_A_WORD]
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
                sound = _read(path, longest_seconds)
            except BadInput as error:
                warn(f"{error} That take is left out.")
            else:
                takes.setdefault(word, []).append(sound)
    return takes


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.name.startswith(".")


def _read(path: Path, longest_seconds: float) -> Floats:
    media = open_media(path)
    blocks = media.sound() if media.sound_track is not None else iter(())
    kept = [block.samples for block in takewhile(lambda b: b.t < longest_seconds, blocks)]
    if not kept:
        raise BadInput(path, "there is no sound in it.")
    return np.concatenate(kept)
