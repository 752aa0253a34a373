"""This benchmark counts wrong firm calls in simulated games whose files are damaged.

python -m bench.damaged_films [PLACES]
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import av
import numpy as np

from referee import api

RECORDINGS = Path(__file__).parents[1] / "recordings"
# The game, its container, and its codecs. None keeps the recording's own film.
FILMS = (
    ("demo", "mp4", ("libx264", "aac")),
    ("two-silent", "mp4", ("libx264", None)),
    ("six-fast", "ts", ("libx264", "aac")),
    ("wrong-word", "mov", ("libx265", "aac")),
    ("demo", "mov", ("libx264", None)),
    ("demo", "mkv", None),
)
HARMS = (("zeros", 16384), ("noise", 4096), ("zeros", 2048), ("noise", 65536))
_ENCODING = {"g": "30", "crf": "20", "preset": "superfast", "x265-params": "log-level=none"}
_LATEST_CALL_S = 3.5

Line = dict[str, Any]


def encoded(game: str, codecs: tuple[str, str | None], path: Path) -> Path:
    """With a key frame each second, as a phone has."""
    with av.open(RECORDINGS / game / "camera-1.mkv") as source, av.open(path, "w") as file:
        picture: Any = file.add_stream(codecs[0], rate=30, options=_ENCODING)
        picture.width, picture.height = (
            source.streams.video[0].width,
            source.streams.video[0].height,
        )
        picture.codec_context.time_base = source.streams.video[0].time_base
        sound: Any = codecs[1] and file.add_stream(codecs[1], rate=48000, layout="mono")
        for frame in source.decode():
            if isinstance(frame, av.VideoFrame):
                frame.pict_type = av.video.frame.PictureType.NONE
                file.mux(picture.encode(frame))
            elif sound and isinstance(frame, av.AudioFrame):
                frame.pts = None
                file.mux(sound.encode(frame))
        file.mux([*picture.encode(None), *(sound.encode(None) if sound else ())])
    return path


def harmed(data: bytes, places: int) -> Iterator[tuple[str, bytes]]:
    noise = np.random.default_rng(0)
    for share, (kind, size) in zip(np.linspace(0.08, 0.9, places), cycle(HARMS), strict=False):
        start, garbage = (
            int(share * len(data)),
            noise.bytes(size) if kind == "noise" else bytes(size),
        )
        yield (
            f"{size} bytes of {kind} at {share:.0%}",
            data[:start] + garbage + data[start + size :],
        )


def firm_calls(lines: list[Line]) -> list[Line]:
    """A pile that the table is seen to take is no call of the referee's."""
    calls = (line for line in lines if line["type"] in ("takes_pile", "wins"))
    return [line for line in calls if line.get("reason") != "table"]


def is_right(call: Line, truth: list[Line]) -> bool:
    return any(
        all(call.get(key) == true.get(key) for key in ("type", "player", "reason"))
        and -0.5 <= call["t"] - true["t"] <= _LATEST_CALL_S
        for true in truth
    )


def main(places: int) -> None:
    total = Counter[str]()
    for game, container, codecs in FILMS:
        folder = RECORDINGS / game
        truth = firm_calls(
            list(map(json.loads, (folder / "truth.jsonl").read_bytes().splitlines()))
        )
        with TemporaryDirectory() as scratch:
            path = Path(scratch, f"game.{container}")
            film = encoded(game, codecs, path) if codecs else folder / "camera-1.mkv"
            for harm, data in harmed(film.read_bytes(), places):
                path.write_bytes(data)
                warnings: list[str] = []
                calls = firm_calls(
                    list(api.judge(path, folder / "table.toml", warn=warnings.append))
                )
                wrong = [call for call in calls if not is_right(call, truth)]
                told = any("is damaged" in warning for warning in warnings)
                total.update(
                    films=1, told=told, true=len(truth), calls=len(calls), wrong=len(wrong)
                )
                print(f"{game}.{container}, {harm}: told {told}, {len(calls)} calls, wrong {wrong}")
    print(dict(total))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 8)
