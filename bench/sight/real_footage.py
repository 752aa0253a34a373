"""What does the referee see in real pictures, none of which shows a slap or a game card?"""

import csv
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench.common.scoring import of_type, pair_up
from bench.games.filmed import run_referee
from simulator.scripts.acts import JsonEvent

SAME_FLIP_S = 0.39  # under half the shortest time between two flips
# The labels are sentences. In the one flip, the card lands from 5.3 to 5.9 s.
TABLETOP_FLIPS: dict[str, list[float]] = {"sueca": [5.6], "cups": [], "blocks": [], "light": []}
SLOW_FLIP_S = 0.45
PILE_TABLE = """
game = "tacocat"
players = ["A", "B"]
[[camera]]
pile = [0.028, 0.469, 0.554, 0.99]
seats = { A = [0.3, 0.02], B = [0.98, 0.5] }
"""
BOARD_TABLE = """
game = "tacocat"
players = ["A", "B"]
[[camera]]
pile = [0.38, 0.3, 0.62, 0.7]
seats = { A = [0.3, 0.02], B = [0.7, 0.98] }
"""


@dataclass(frozen=True)
class RealPile:
    flips: int
    found: int
    extra: int
    slaps: int
    named: int


@dataclass(frozen=True)
class TabletopClip:
    flips: int
    found: int
    extra: int


def measure_real_pile(real: Path) -> RealPile:
    """Playing cards are turned onto a pile. `slaps` counts flinches and gestures too."""
    folder = real / "video" / "pile"
    rows = (folder / "labels.tsv").read_text(encoding="utf-8").splitlines()
    labels = csv.DictReader((row for row in rows if not row.startswith("#")), delimiter="\t")
    truth = [{"type": "flip", "t": _time_of(label)} for label in labels]
    seen = observe(folder / "pile_first15s.mp4", PILE_TABLE)
    flips = of_type(seen, "flip")
    pairs, extra = pair_up(truth, flips, SAME_FLIP_S)
    return RealPile(
        flips=len(truth),
        found=sum(flip is not None for _, flip in pairs),
        extra=len(extra),
        slaps=len(of_type(seen, "slap", "flinch", "gesture")),
        named=sum(flip["card"] is not None for flip in flips),
    )


def measure_tabletop(real: Path, clip: str) -> TabletopClip:
    """Whatever is reported beyond the labelled flips is extra, but for noises and gaps."""
    video = real / "video" / "tabletop" / f"{clip}.mp4"
    seen = run_referee("observe", video, "--table", video.with_suffix(".toml"))
    seen = [event for event in seen if event["type"] not in ("din", "stall")]
    truth = [{"type": "flip", "t": t} for t in TABLETOP_FLIPS[clip]]
    pairs, extra = pair_up(truth, seen, SLOW_FLIP_S)
    return TabletopClip(len(truth), sum(flip is not None for _, flip in pairs), len(extra))


def _time_of(label: dict[str, str]) -> float:
    """A card that lands and is then pushed into place may be reported at either moment."""
    landing = re.match(r"lands at about ([\d.]+)", label["note"] or "")
    return (float(label["rest_s"]) + float(landing[1] if landing else label["rest_s"])) / 2


def count_moves_over_board(real: Path) -> int:
    """A hand reaches in and moves a pawn, which is no flip, slap, flinch or gesture."""
    seen = observe(real / "video" / "hands" / "ludo_entering.mp4", BOARD_TABLE)
    return len(of_type(seen, "flip", "slap", "flinch", "gesture"))


def count_named_strangers(real: Path, every: int = 1) -> tuple[int, int]:
    """Returns how many photographs of other games' cards are named as ours, and of how many."""
    answers = run_referee("cards", *sorted((real / "cards").rglob("*.jpg"))[::every])
    return sum(answer["card"] is not None for answer in answers), len(answers)


def observe(video: Path, table: str) -> list[JsonEvent]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.toml")
        path.write_text(table, encoding="utf-8")
        return run_referee("observe", video, "--table", path)
