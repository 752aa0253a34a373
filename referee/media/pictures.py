"""Reads photographs, and the folder of them that teaches cards."""

import unicodedata
import warnings
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
import pi_heif  # type: ignore[import-untyped]
import PIL.Image
from PIL import ImageOps

from referee.errors import BadInput, Warn
from referee.files.reading import read_bytes, unreadable
from referee.limits import MOST_PICTURE_BYTES, MOST_PICTURE_PIXELS
from vision.cards.card_edges import card_corners
from vision.cards.face import Face
from vision.frame import Image, shrunk

_MAX_SIDE_PX = 1600  # The reader looks at less than this, and a phone's photograph has far more.
# Pillow knows more formats, and would run another program to read some of them.
_FORMATS = ("JPEG", "PNG", "AVIF", "HEIF", "WEBP", "BMP", "TIFF", "GIF", "JPEG2000", "PPM", "SUN")
_SUFFIXES = (
    ".jpg", ".jpeg", ".jfif", ".png", ".heic", ".heif", ".hif", ".webp", ".bmp", ".tif", ".tiff",
    ".avif",
)  # fmt: skip
_USUAL_FORMATS = "JPEG, PNG or HEIC"
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
MOST_PICTURES_A_CARD, MOST_CARDS = 8, 120  # Each one slows the search.
_SMALLEST_SIDE_PX = 24
_CARD_SHAPES = (1.25, 2.0)
_SMALLER = "Save a smaller JPEG of it."
_LAYOUT = "Give each card a folder of its name, with its pictures in it, such as goat/1.jpg."

pi_heif.register_heif_opener()
warnings.filterwarnings("ignore", module=r"PIL\.")  # They are for programmers, and name no file.


def read_picture(path: Path) -> Image:
    """Returns it upright and in BGR, whatever its name says that it is. Raises BadInput."""
    data = read_bytes(path, MOST_PICTURE_BYTES, _SMALLER)
    try:
        with PIL.Image.open(BytesIO(data), formats=_FORMATS) as picture:
            if picture.width * picture.height > MOST_PICTURE_PIXELS:
                raise PIL.Image.DecompressionBombError
            return shrunk(_decoded(picture), _MAX_SIDE_PX)
    except PIL.Image.DecompressionBombError:
        problem = f"this is too large (over {MOST_PICTURE_PIXELS // 10**6} megapixels)"
        raise BadInput(path, f"{problem}. {_SMALLER}") from None
    except Exception:  # Each decoder has errors of its own for a damaged file.
        problem = "this is not a picture, or it is damaged."
        raise BadInput(path, f"{problem} Give a {_USUAL_FORMATS} file.") from None


def _decoded(picture: PIL.Image.Image) -> Image:
    picture.load()
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
        picture = picture.convert("I").point(lambda level: level / 256)
    if picture.mode != "RGB":
        picture = picture.convert("RGB")
    # A vast picture is reduced first, since each step from here on copies it.
    picture = picture.reduce(max(max(picture.size) // (2 * _MAX_SIDE_PX), 1))
    with suppress(Exception):  # Damaged notes from the camera leave the picture readable.
        ImageOps.exif_transpose(picture, in_place=True)
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)


def taught_pictures(folder: Path) -> dict[str, list[Path]]:
    """Returns the files of each card, by its label. Raises OSError."""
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
        raise BadInput(folder, f"no card is taught here. {_LAYOUT} They must be {_USUAL_FORMATS}.")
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
