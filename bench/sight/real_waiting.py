"""Is a hand said to have stayed in real footage, where none waits and then slaps?

Every clip is asked about slaps that never came, from every side. A yes is fair only where a hand
really lay still and then set off, so each is listed to be looked at.
"""

import math
import tomllib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bench.common.shares import Rows, share
from bench.sight.real_footage import BOARD_TABLE, PILE_TABLE, TABLETOP_FLIPS
from referee.media.file import open_media
from vision.frame import Camera
from vision.players.player_camera import as_kept
from vision.table.view.layout import Layout
from vision.waiting.waiting_hand import WaitingHands

EVERY_S, SIDES, AFTER_THE_CARD_S = 0.25, 8, 1.0


def rows(real: Path) -> Rows:
    answers = dict(answer for clip in _clips(real) for answer in _answers(*clip))
    yield (
        "Pretended slaps whose hand is said to have stayed",
        share(sum(answers.values()), len(answers)),
    )
    yield from ((f"  {question}", "") for question, stayed in answers.items() if stayed)


def _clips(real: Path) -> Iterator[tuple[Path, str]]:
    videos = real / "video"
    yield videos / "pile" / "pile_first15s.mp4", PILE_TABLE
    yield videos / "hands" / "ludo_entering.mp4", BOARD_TABLE
    for clip in (videos / "tabletop" / f"{name}.mp4" for name in TABLETOP_FLIPS):
        yield clip, clip.with_suffix(".toml").read_text(encoding="utf-8")


def _answers(clip: Path, table: str) -> Iterator[tuple[str, bool]]:
    pile = tomllib.loads(table)["camera"][0]["pile"]
    frames = list(map(as_kept, open_media(clip).frames()))
    height, width = frames[0].image.shape[:2]
    layout = Layout(Camera(pile, {}), pile, width, height)
    for t in np.arange(AFTER_THE_CARD_S + EVERY_S, frames[-1].t - EVERY_S, EVERY_S).tolist():
        hands = WaitingHands(t - AFTER_THE_CARD_S, "chest_beat", layout.place_at(layout.middle))
        for side in range(SIDES):
            stayed = hands.has_stayed(t, math.tau * side / SIDES, frames)
            yield f"{clip.stem} at {t:.2f} s, from {360 * side // SIDES} degrees", stayed
