"""`referee cards`: names the top card in each picture."""

from argparse import Namespace
from pathlib import Path

import cv2
import numpy as np

from engine.tacocat import EDITIONS
from referee import console
from referee.commentary import spoken
from referee.detectors import card_reader
from referee.errors import BadInput, require_file
from vision.frame import Image, shrunk

_MAX_SIDE_PX = 1600  # the reader looks at less than this, and a phone's photograph has far more


def run(arguments: Namespace) -> None:
    for name in arguments.pictures:
        _read_picture(Path(name))  # a bad one is reported before any model is fetched
    reader = card_reader(*EDITIONS.values())
    for name in arguments.pictures:
        reading = reader.top_card(_read_picture(Path(name)))
        if arguments.json:
            console.say_json({"file": name, "card": reading and reading.card})
        else:
            console.say(f"{name}: {spoken(reading.card) if reading else 'no card that I can name'}")


def _read_picture(path: Path) -> Image:
    require_file(path)
    # Decoding from memory, since OpenCV cannot open a path with accents on Windows.
    try:
        picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        picture = None
    if picture is None:
        raise BadInput(path, "this is not a picture, or it is damaged. Give a JPEG or PNG file.")
    return shrunk(picture, _MAX_SIDE_PX)
