"""This module makes a long recording cheaply, by remuxing a short one over and over."""

import json
import shutil
from itertools import cycle
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np

from referee.files.log_file import readable_lines
from referee.live.track_writer import PICTURE_BITS_A_SECOND, TrackWriter
from referee.media.file import open_container
from referee.review.replay.footage_reader import FootageReader
from referee.storage.game_files import LOG_FILE, MANIFEST_FILE, TABLE_FILE
from vision.frame import Frame

# Its hands are as they were dealt when it ends, so its log can be repeated.
SHORT = Path(__file__).parents[2] / "recordings" / "every-special"
SHORT_S = 34
_AS_WHILE_RECORDING = {"live": "1", "cluster_time_limit": "250"}  # no index, and no ending
_KINDS_OF_NOISE = 5
_SENSOR_NOISE = 6  # grey levels: enough to use up the recorder's bit rate, as a webcam does


def recorded_live(short: Path, folder: Path) -> Path:
    """As the live recorder encodes it."""
    folder.mkdir()
    for name in (LOG_FILE, MANIFEST_FILE, TABLE_FILE):
        shutil.copy(short / name, folder)
    footage, dice = FootageReader(short, print), np.random.default_rng(0)
    for camera, source in footage.pictures.items():
        film = TrackWriter(
            folder, f"camera-{camera + 1}", PICTURE_BITS_A_SECOND // len(footage.pictures)
        )
        shape = next(source.frames()).image.shape
        noises = dice.integers(0, 2 * _SENSOR_NOISE, (_KINDS_OF_NOISE, *shape), np.uint8)
        for frame, noise in zip(source.frames(), cycle(noises)):
            film.add(Frame(frame.t, cv2.add(frame.image, noise)))
        film.close()
    sound = TrackWriter(folder, "sound-1", 0)
    for block in footage.sound.sound() if footage.sound else ():
        sound.add(block)
    sound.close()
    return folder


def repeated(short: Path, folder: Path, times: int, is_finished: bool = True) -> Path:
    folder.mkdir()
    for name in (MANIFEST_FILE, TABLE_FILE):
        shutil.copy(short / name, folder)
    for film in short.glob("*.mkv"):
        repeat_film(film, folder / film.name, times, SHORT_S, is_finished)
    lines = [
        line for line in readable_lines(short / LOG_FILE) if line["type"] not in ("end", "state")
    ]
    later = (_shifted(line, turn * SHORT_S) for turn in range(times) for line in lines)
    (folder / LOG_FILE).write_text("".join(f"{json.dumps(line)}\n" for line in later))
    return folder


def repeat_film(film: Path, path: Path, times: int, seconds: int, is_finished: bool = True) -> None:
    """Its first `seconds`, over and over."""
    options = {} if is_finished else _AS_WHILE_RECORDING
    with av.open(str(path), "w", options=options) as output, open_container(film) as model:
        copies = [output.add_stream_from_template(each, opaque=True) for each in model.streams]
        for turn in range(times):
            with open_container(film) as source:
                for packet in source.demux():
                    if packet.pts is None or packet.time_base is None:
                        continue
                    if not 0 <= packet.pts * packet.time_base < seconds:
                        continue
                    shift = round(turn * seconds / packet.time_base)
                    packet.pts += shift
                    packet.dts = None if packet.dts is None else packet.dts + shift
                    packet.stream = copies[packet.stream.index]
                    output.mux(packet)


def _shifted(line: dict[str, Any], seconds: float) -> dict[str, Any]:
    times = {key: line[key] + seconds for key in ("t", "seen", "heard", "again") if line.get(key)}
    evidence = {"evidence": _shifted(line["evidence"], seconds)} if "evidence" in line else {}
    return line | ({"t": seconds} if "t" in line else {}) | times | evidence
