"""The photo finish: the call, the frame of each landing, and the time line, as one picture."""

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
from referee.review.export.lettering import Pen
from referee.review.export.paint import FAINT, INK, RULE, WHITE, framed, sheet
from referee.review.export.story import Runner, Story
from referee.review.export.time_line import TimeLine
from referee.review.replay.race import SlapHand
from referee.review.replay.reel import Reel
from vision.frame import Frame, Image

_WIDTH_PX, _MARGIN_PX, _GAP_PX, _TEXT_PX = 1140, 30, 12, 24
_MOST_COLUMNS, _TALLEST_PX, _TALLEST_OF_TWO_ROWS_PX = 4, 400, 270
_CAPTION_PX, _RIM_PX = 58, 5
_NEAR_S = 0.05
_SIGNED_AS = "Software"
_KEY = "A dot is a hand's landing. The true time lies within its bar 19 times in 20."


class _Shot(NamedTuple):
    """The moment `t`, which shows what these `runners` did. The `hands` have landed by then."""

    t: float
    runners: Sequence[Runner]
    hands: Sequence[tuple[Runner, SlapHand]]


def write_poster(story: Story, reel: Reel, path: Path) -> None:
    key = sheet(_WIDTH_PX, _TEXT_PX + _GAP_PX)
    Pen(round(0.75 * _TEXT_PX), FAINT).write(key, _KEY, _WIDTH_PX / 2, _TEXT_PX, 0.5)
    parts = [
        heading(story, _WIDTH_PX, _TEXT_PX),
        _gallery(story, reel),
        TimeLine(story, reel, _WIDTH_PX, _TEXT_PX - 2).until(),
        key,
    ]
    poster, notes = PIL.Image.fromarray(framed(np.vstack(parts), _MARGIN_PX)[..., ::-1]), PngInfo()
    notes.add_text(_SIGNED_AS, _signature(poster))
    poster.save(path, "PNG", pnginfo=notes)


def is_poster(path: Path) -> bool:
    """Whether an export made this file, and nobody has drawn on it since."""
    try:
        with PngImageFile(path) as picture:
            if _SIGNED_AS not in picture.info or math.prod(picture.size) > MOST_PICTURE_PIXELS:
                return False
            return bool(picture.info[_SIGNED_AS] == _signature(picture))
    except (OSError, SyntaxError, ValueError):  # Pillow raises each for some damaged files.
        return False


def _signature(picture: PIL.Image.Image) -> str:
    return f"A photo finish by table-referee, {hashlib.sha256(picture.tobytes()).hexdigest()}"


def _gallery(story: Story, reel: Reel) -> Image:
    hands = story.hands
    shots = [_Shot(hand.t, [each], hands[: at + 1]) for at, (each, hand) in enumerate(hands)]
    if missing := [each for each in story.runners if each.is_named and not each.hand]:
        shots.append(_Shot(story.end, missing, ()))
    frames = [_frame_of(shot, story, reel) for shot in shots]
    if not any(frames):
        return sheet(_WIDTH_PX, _GAP_PX)
    rows = math.ceil(len(shots) / _MOST_COLUMNS)
    columns = max(math.ceil(len(shots) / rows), 2)
    width = (_WIDTH_PX + _GAP_PX) // columns - _GAP_PX
    height = min(width, _TALLEST_PX if rows == 1 else _TALLEST_OF_TWO_ROWS_PX)
    pitch = height + _CAPTION_PX + _GAP_PX
    gallery = sheet(_WIDTH_PX, rows * pitch + _GAP_PX)
    for place, (shot, frame) in enumerate(zip(shots, frames, strict=True)):
        picture = np.full((height, width, 3), RULE, np.uint8)
        if frame:
            close_up = CloseUp(story.race.pile, frame.image.shape, (width, height))
            picture = close_up.of(frame.image)
            close_up.mark(picture, shot.hands, _TEXT_PX - 2 * (columns - 1))
        row, column = divmod(place, columns)
        panel = _captioned(picture, shot.runners, frame.t - story.start if frame else None)
        gallery[row * pitch :, column * (width + _GAP_PX) :][: len(panel), :width] = panel
    return gallery


def _frame_of(shot: _Shot, story: Story, reel: Reel) -> Frame | None:
    """The one that the log names, or for an earlier hand the nearest: the next may soon hide it."""
    if shot.t >= story.race.moment:
        return reel.frame_at(0, shot.t)
    times = reel.times(0, shot.t - _NEAR_S, shot.t + _NEAR_S)
    return reel.frame_at(0, min(times, key=lambda t: abs(t - shot.t), default=shot.t))


def _captioned(picture: Image, runners: Sequence[Runner], taken_s: float | None) -> Image:
    first, (height, width) = runners[0], picture.shape[:2]
    strong = first.ink if len(runners) == 1 else FAINT
    ground, ink = (strong, WHITE) if first.is_named else (first.colour, INK)
    panel = cv2.copyMakeBorder(picture, 0, _CAPTION_PX, 0, 0, cv2.BORDER_CONSTANT, value=ground)
    if first.is_named:
        cv2.rectangle(panel, (0, 0), (width - 1, height), strong, 2 * _RIM_PX)
    names = ", ".join(runner.name for runner in runners)
    words = f"{first.rank}  {names}".strip() if first.hand else f"No slap from {names}"
    large, small = Pen(_TEXT_PX, ink, is_bold=True), Pen(_TEXT_PX * 2 // 3, ink)
    large = large.shrunk_for(words, width - 2 * _GAP_PX)
    words = large.fitted(words, width - 2 * _GAP_PX)
    large.write(panel, words, width / 2, height + _CAPTION_PX / 2, 0.5)
    taken = "no frame" if taken_s is None else f"frame at {round(1000 * taken_s):+} ms"
    small.write(panel, taken, width / 2, height + _CAPTION_PX - small.size / 2, 0.5)
    return panel
