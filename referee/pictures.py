"""Reads photographs, and the folder of them that teaches cards."""

import unicodedata
from pathlib import Path

import cv2
import numpy as np

from referee.errors import BadInput, Warn, read_bytes, unreadable
from referee.limits import MOST_PICTURE_BYTES, MOST_PICTURE_PIXELS
from vision.card_edges import card_corners
from vision.face import Face
from vision.frame import Image, shrunk

_MAX_SIDE_PX = 1600  # the reader looks at less than this, and a phone's photograph has far more
_SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".avif")
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
MOST_PICTURES_A_CARD, MOST_CARDS = 8, 120  # each one slows the search
_SMALLEST_SIDE_PX = 24
_CARD_SHAPES = (1.25, 2.0)
_SMALLER = "Save a smaller JPEG of it."
_LAYOUT = "Give each card a folder of its name, with its pictures in it, such as goat/1.jpg."


def read_picture(path: Path) -> Image:
    data = read_bytes(path, MOST_PICTURE_BYTES, _SMALLER)
    # Decoding from memory, since OpenCV cannot open a path with accents on Windows.
    try:
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error as error:
        if "CV_IO_MAX_IMAGE" in str(error):  # the command sets it, before OpenCV loads
            problem = f"this is too large (over {MOST_PICTURE_PIXELS // 10**6} megapixels)"
            raise BadInput(path, f"{problem}. {_SMALLER}") from None
        picture = None
    if picture is None:
        raise BadInput(path, "this is not a picture, or it is damaged. Give a JPEG or PNG file.")
    return shrunk(picture, _MAX_SIDE_PX)


def taught_pictures(folder: Path) -> dict[str, list[Path]]:
    """For each card's label. Raises OSError."""
    cards = {}
    for card in filter(Path.is_dir, _entries(folder)):
        pictures = [path for path in _entries(card) if path.suffix.lower() in _SUFFIXES]
        if pictures:
            cards[unicodedata.normalize("NFC", card.name)] = pictures
    return cards


def read_taught(folder: Path, warn: Warn) -> list[Face]:
    if not folder.is_dir():
        raise BadInput(folder, f"there is no such folder. {_LAYOUT}")
    try:
        cards = taught_pictures(folder)
        used = {path for pictures in cards.values() for path in (*pictures, pictures[0].parent)}
        inner = (path for card in _entries(folder) if card in used for path in _entries(card))
        unused = [path for path in (*_entries(folder), *inner) if path not in used]
    except OSError as error:
        raise unreadable(Path(error.filename or folder), error) from None
    if not cards:
        raise BadInput(folder, f"no card is taught here. {_LAYOUT} They must be JPEG or PNG.")
    if len(cards) > MOST_CARDS:
        raise BadInput(folder, f"it holds {len(cards)} cards. Keep at most {MOST_CARDS} in it.")
    for path in unused:
        warn(f"{path} is not a picture in a card's folder, or holds none, and is left out.")
    faces = []
    for label, paths in cards.items():
        if len(paths) > MOST_PICTURES_A_CARD:
            warn(f'Only the first {MOST_PICTURES_A_CARD} pictures of "{label}" are used.')
        faces += [_face(label, path, warn) for path in paths[:MOST_PICTURES_A_CARD]]
    return faces


def _face(label: str, path: Path, warn: Warn) -> Face:
    picture = read_picture(path)
    height, width = picture.shape[:2]
    if min(height, width) < _SMALLEST_SIDE_PX:
        raise BadInput(path, f"at {width} by {height} pixels it shows no card. Give a larger one.")
    corners = card_corners(picture)
    if corners is None:
        corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], float)
        if not _CARD_SHAPES[0] < max(width / height, height / width) < _CARD_SHAPES[1]:
            warn(f"No card's edges show in {path}. Crop it to the card, or use a plainer table.")
    return Face(label, picture, corners)


def _entries(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if not path.name.startswith(".") and path.name.lower() not in _CLUTTER
    )
