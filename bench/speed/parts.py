"""These parts time `judge` beside decoding and MediaPipe, and measure what a live game costs."""

import sys
import time
from argparse import Namespace
from collections import deque
from collections.abc import Callable
from pathlib import Path
from statistics import median

import av
import cv2

from bench.common.mediapipe_hands import hands_in
from bench.common.shares import Rows
from bench.games.filmed import GAME_SECONDS, run_referee
from bench.speed import long_sessions
from bench.speed.overload import overload_rows
from referee.media.file import open_media
from simulator.filming.film import DEFAULT_CRF, film
from simulator.optics.camera import choose_camera
from simulator.scripts.games import write_script

ROUNDS = 3
CROWD = 8
LEAN_CRF = 32  # it smooths the noise away, and so decodes quickly


def filmed(options: Namespace, players: int, fps: int = 30, crf: int = DEFAULT_CRF) -> Path:
    seed: int = options.first_seed + players
    folder: Path = options.films / "speed" / f"{seed}-{players}-{fps}-{crf}"
    if not (folder / "table.toml").exists():
        print(f"Filming {folder}", file=sys.stderr)
        script = write_script(seed, players=players, max_seconds=GAME_SECONDS)
        film(script, folder, camera=choose_camera(seed, fps=fps), crf=crf)
    return folder / "game.mkv"


def judge_rows(options: Namespace) -> Rows:
    """The rivals take turns, so that a busy moment hurts each alike."""
    kinds = [
        (4, 30, DEFAULT_CRF),
        (4, 60, DEFAULT_CRF),
        (CROWD, 30, DEFAULT_CRF),
        (4, 30, LEAN_CRF),
    ]
    for players, fps, crf in kinds:
        video = filmed(options, players, fps, crf)
        rivals = [_judge, _decode_with_opencv, _decode_with_pyav]
        rivals += [_find_hands] * (players == CROWD)
        rounds = [[_seconds(rival, video) for rival in rivals] for _ in range(ROUNDS)]
        judging, opencv, pyav, *hands = map(median, zip(*rounds, strict=True))
        length = open_media(video).last_packet_time()
        rate = f"{8 * video.stat().st_size / length / 1e6:.1f} Mbit/s"
        yield f"{players} players, {fps} fps, {rate}", f"{length:.0f} s judged in {judging:.1f} s"
        for name, decoding in (("OpenCV", opencv), ("PyAV", pyav)):
            ratio = f"{judging / decoding:.1f} times its {decoding:.2f} s"
            yield f"  against decoding with {name}", ratio
        for each in hands:
            yield (
                "  against MediaPipe hands",
                f"{each / judging:.1f} times faster than {each:.0f} s",
            )


def _seconds(work: Callable[[Path], None], video: Path) -> float:
    began = time.perf_counter()
    work(video)
    return time.perf_counter() - began


def _judge(video: Path) -> None:
    run_referee("judge", video)


def _decode_with_opencv(video: Path) -> None:
    capture = cv2.VideoCapture(str(video), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    while capture.read()[0]:
        pass
    capture.release()


def _decode_with_pyav(video: Path) -> None:
    with av.open(str(video)) as container:
        stream = container.streams.video[0]
        stream.codec_context.thread_count = 1
        for frame in container.decode(stream):
            frame.to_ndarray(format="bgr24", threads=1)


def _find_hands(video: Path) -> None:
    deque(hands_in(open_media(video).frames(), CROWD), maxlen=0)


PARTS: dict[str, tuple[str, bool, Callable[[Namespace], Rows]]] = {
    "speed": ("SIMULATED: judging 720p games with sound", False, judge_rows),
    "frames": (
        "SIMULATED: live at 720p and 60 fps, recording, with the page open",
        False,
        lambda options: long_sessions.frame_rows(filmed(options, 4, 60)),
    ),
    "overload": (
        "SIMULATED: the same, on a computer that is busy",
        False,
        lambda options: overload_rows(filmed(options, 4, 60)),
    ),
    "memory": (
        "SIMULATED: the most memory in use",
        False,
        lambda options: long_sessions.memory_rows(filmed(options, CROWD)),
    ),
    "start": (
        "SIMULATED: from the command to the page",
        False,
        lambda options: long_sessions.start_rows(filmed(options, CROWD)),
    ),
}
