"""Writes the race in slow motion, as an MP4 of the kind that every phone and chat app plays."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import av
import numpy as np

from referee.errors import BadInput
from referee.media.file import open_container
from referee.review.export.close_up import CloseUp
from referee.review.export.heading import heading
from referee.review.export.shapes import blank, with_margin
from referee.review.export.summary import Summary
from referee.review.export.time_line import TimeLine
from referee.review.replay.footage_reader import FootageReader
from vision.frame import Frame, Image

FPS = 30
_WIDTH_PX, _PICTURE_PX, _MARGIN_PX, _TEXT_PX = 688, 516, 16, 20
_BLOCK_PX = 16  # Some phones' decoders want whole blocks.
_LEAD_S, _TAIL_S, _HELD_S = 0.3, 0.2, 2.0
_QUICKEST, _SLOWEST, _LONGEST_S = 2, 10, 15.0
_ENCODING = {"crf": "23", "preset": "veryfast", "profile": "main", "g": str(FPS)}
_BT709 = 1
_SIGNATURE = "A slow motion by table-referee"


def write_slow_motion(summary: Summary, footage: FootageReader, path: Path) -> None:
    start, end = summary.start - _LEAD_S, summary.end + _TAIL_S
    if not footage.times(0, start, end):
        problem = "there is no picture of this race. Export it as a .png, which shows its times."
        raise BadInput(footage.folder, problem)
    slowed = int(np.clip(_LONGEST_S / (end - start), _QUICKEST, _SLOWEST))
    moments = np.arange(start, end, 1 / (FPS * slowed)).tolist()
    moments += moments[-1:] * round(_HELD_S * FPS)
    _encode(_pictures(summary, footage, moments, slowed), path)


def is_slow_motion(path: Path) -> bool:
    """Returns whether an export made this file."""
    try:
        with open_container(path) as file:
            return file.metadata.get("comment") == _SIGNATURE
    except av.FFmpegError:
        return False


def _pictures(
    summary: Summary, footage: FootageReader, moments: list[float], slowed: int
) -> Iterator[Image]:
    titled = replace(summary, title=f"{summary.title}, {slowed} times slower")
    top, gap = heading(titled, _WIDTH_PX, _TEXT_PX), blank(_WIDTH_PX, _MARGIN_PX)
    time_line = TimeLine(summary, footage, _WIDTH_PX, _TEXT_PX - 3)
    chart_until = lru_cache(1)(time_line.until)
    race, size = summary.race, (_WIDTH_PX, _PICTURE_PX)
    shown, picture = None, gap
    frames = _nearest(footage.frames(0, moments[0], moments[-1]), moments)
    for now, frame in zip(moments, frames, strict=True):
        landed = [(racer, hand) for racer, hand in summary.hands if hand.t <= now]
        if shown != (frame.t, len(landed)):
            shown = (frame.t, len(landed))
            close_up = CloseUp(race.pile, frame.image.shape, size, race.needs_whole_picture)
            picture = close_up.crop(frame.image)
            close_up.mark(picture, landed, _TEXT_PX + 6)
        latest = landed[-1][1].t if landed else moments[0]
        chart = chart_until(summary.end if now >= summary.end else latest).copy()
        time_line.point_at(chart, now)
        page = np.vstack([top, picture, gap, chart])
        yield with_margin(page, _MARGIN_PX, more_below=-len(page) % _BLOCK_PX)


def _nearest(frames: Iterator[Frame], moments: Iterable[float]) -> Iterator[Frame]:
    """Yields the real frame for each moment. None is made up between two."""
    frame, following = next(frames), next(frames, None)
    for now in moments:
        while following and following.t - now <= now - frame.t:
            frame, following = following, next(frames, None)
        yield frame


def _encode(pictures: Iterator[Image], path: Path) -> None:
    with av.open(f"file:{path}", "w", format="mp4", options={"movflags": "faststart"}) as file:
        file.metadata["comment"] = _SIGNATURE
        stream = file.add_stream("libx264", rate=FPS, options=_ENCODING)
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        for number, picture in enumerate(pictures):
            if number == 0:
                stream.height, stream.width = picture.shape[:2]
                stream.pix_fmt = "yuv420p"
            frame = av.VideoFrame.from_ndarray(picture, format="bgr24")
            frame = frame.reformat(
                format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG"
            )
            frame.pts = number
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
