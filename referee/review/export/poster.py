"""Writes the photo finish: the call, each landing's frame and the time line, as one picture."""

import hashlib
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import PIL.Image
from PIL.PngImagePlugin import PngImageFile, PngInfo

from referee.limits import MOST_PICTURE_PIXELS
from referee.review.export.close_up import CloseUp
from referee.review.export.heading import heading
from referee.review.export.pen import Pen
from referee.review.export.shapes import FAINT, INK, RULE, WHITE, blank, with_margin
from referee.review.export.summary import Racer, Summary
from referee.review.export.time_line import TimeLine
from referee.review.replay.footage_reader import FootageReader
from referee.review.replay.race import SlapHand
from vision.frame import Frame, Image

_WIDTH_PX, _MARGIN_PX, _GAP_PX, _TEXT_PX = 1140, 30, 12, 24
_MOST_COLUMNS, _TALLEST_PX, _TALLEST_OF_TWO_ROWS_PX = 4, 400, 270
_CAPTION_PX, _RIM_PX = 58, 5
_NEAR_S = 0.05
_SIGNED_AS = "Software"
_LEGEND = "A dot is a hand's landing. The true time lies within its bar 19 times in 20."


class _Shot(NamedTuple):
    """The moment `t` shows what these `racers` did. The `hands` have landed by then.

    In one that `is_waiting`, a racer's hand lies still on the table.
    """

    t: float
    racers: Sequence[Racer]
    hands: Sequence[tuple[Racer, SlapHand]]
    is_waiting: bool = False


def write_poster(summary: Summary, footage: FootageReader, path: Path) -> None:
    legend = blank(_WIDTH_PX, _TEXT_PX + _GAP_PX)
    Pen(round(0.75 * _TEXT_PX), FAINT).write(legend, _LEGEND, _WIDTH_PX / 2, _TEXT_PX, 0.5)
    parts = [
        heading(summary, _WIDTH_PX, _TEXT_PX),
        _gallery(summary, footage),
        TimeLine(summary, footage, _WIDTH_PX, _TEXT_PX - 2).until(),
        legend,
    ]
    poster, notes = (
        PIL.Image.fromarray(with_margin(np.vstack(parts), _MARGIN_PX)[..., ::-1]),
        PngInfo(),
    )
    notes.add_text(_SIGNED_AS, _signature(poster))
    poster.save(path, "PNG", pnginfo=notes)


def is_poster(path: Path) -> bool:
    """Returns whether an export made this file, and nobody has drawn on it since."""
    try:
        with PngImageFile(path) as picture:
            if _SIGNED_AS not in picture.info or math.prod(picture.size) > MOST_PICTURE_PIXELS:
                return False
            return bool(picture.info[_SIGNED_AS] == _signature(picture))
    except (OSError, SyntaxError, ValueError):  # Pillow raises each for some damaged files.
        return False


def _signature(picture: PIL.Image.Image) -> str:
    return f"A photo finish by table-referee, {hashlib.sha256(picture.tobytes()).hexdigest()}"


def _gallery(summary: Summary, footage: FootageReader) -> Image:
    hands = summary.hands
    shots = [_Shot(hand.t, [each], hands[: at + 1]) for at, (each, hand) in enumerate(hands)]
    race = summary.race
    if race.needs_whole_picture and race.card and race.deciding:
        waiting = [each for each in summary.racers if each.hand is race.deciding]
        shots.insert(0, _Shot((race.card.t + race.deciding.t) / 2, waiting, (), is_waiting=True))
    if missing := [each for each in summary.racers if each.is_named and not each.hand]:
        shots.append(_Shot(summary.end, missing, ()))
    frames = [_frame_of(shot, summary, footage) for shot in shots]
    if not any(frames):
        return blank(_WIDTH_PX, _GAP_PX)
    rows = math.ceil(len(shots) / _MOST_COLUMNS)
    columns = max(math.ceil(len(shots) / rows), 2)
    width = (_WIDTH_PX + _GAP_PX) // columns - _GAP_PX
    height = min(width, _TALLEST_PX if rows == 1 else _TALLEST_OF_TWO_ROWS_PX)
    pitch = height + _CAPTION_PX + _GAP_PX
    gallery = blank(_WIDTH_PX, rows * pitch + _GAP_PX)
    for place, (shot, frame) in enumerate(zip(shots, frames, strict=True)):
        picture = np.full((height, width, 3), RULE, np.uint8)
        if frame:
            close_up = CloseUp(race.pile, frame.image.shape, (width, height), shot.is_waiting)
            picture = close_up.crop(frame.image)
            close_up.mark(picture, shot.hands, _TEXT_PX - 2 * (columns - 1))
        row, column = divmod(place, columns)
        panel = _captioned(picture, shot, frame.t - race.zero if frame else None)
        gallery[row * pitch :, column * (width + _GAP_PX) :][: len(panel), :width] = panel
    return gallery


def _frame_of(shot: _Shot, summary: Summary, footage: FootageReader) -> Frame | None:
    """Returns the frame that the log names. An earlier hand, soon hidden, gets the nearest."""
    if shot.t >= summary.race.moment:
        return footage.frame_at(0, shot.t)
    times = footage.times(0, shot.t - _NEAR_S, shot.t + _NEAR_S)
    return footage.frame_at(0, min(times, key=lambda t: abs(t - shot.t), default=shot.t))


def _captioned(picture: Image, shot: _Shot, taken_s: float | None) -> Image:
    racers, first, (height, width) = shot.racers, shot.racers[0], picture.shape[:2]
    strong = first.ink if len(racers) == 1 else FAINT
    ground, ink = (strong, WHITE) if first.is_named else (first.colour, INK)
    panel = cv2.copyMakeBorder(picture, 0, _CAPTION_PX, 0, 0, cv2.BORDER_CONSTANT, value=ground)
    if first.is_named:
        cv2.rectangle(panel, (0, 0), (width - 1, height), strong, 2 * _RIM_PX)
    names = ", ".join(racer.name for racer in racers)
    words = f"{first.rank}  {names}".strip() if first.hand else f"No slap from {names}"
    words = names if shot.is_waiting else words
    large, small = Pen(_TEXT_PX, ink, is_bold=True), Pen(_TEXT_PX * 2 // 3, ink)
    large = large.shrunk_for(words, width - 2 * _GAP_PX)
    words = large.fitted(words, width - 2 * _GAP_PX)
    large.write(panel, words, width / 2, height + _CAPTION_PX / 2, 0.5)
    taken = "no frame" if taken_s is None else f"frame at {round(1000 * taken_s):+} ms"
    if shot.is_waiting:
        taken = "between the card and the slap"
    elif first.hand and not first.hand.counts:
        taken = f"did not count: {first.timing}"
    small.write(panel, taken, width / 2, height + _CAPTION_PX - small.size / 2, 0.5)
    return panel
