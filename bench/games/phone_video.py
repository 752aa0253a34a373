"""Does each kind of phone video get the rulings of its plain original?"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from bench.common.scoring import FilmScore, of_type, score_film
from bench.common.shares import Rows
from bench.common.tally import Summable
from bench.games.filmed import run_referee
from bench.games.phone_films import Phone, refilm
from simulator.filming.film import film
from simulator.optics.camera import choose_camera
from simulator.scripts.acts import JsonEvent, Script
from simulator.scripts.games import write_script

GAME_SECONDS, MATCH_RATE = 13, 0.3
PLAIN_FPS = 30
_BEFORE_A_TURN_S = 0.5  # a cut so long before a flip shows the whole of it


@dataclass(frozen=True)
class VideoKind:
    """The game is filmed at `fps`, and then stored as the `phone` would store it."""

    name: str
    phone: Phone = field(default_factory=Phone)
    fps: int = PLAIN_FPS
    is_mid_game: bool = False


KINDS = (
    VideoKind("Encoded again"),
    VideoKind("Sideways", Phone(rotation=-90)),
    VideoKind("Uneven rate", Phone(is_uneven=True)),
    VideoKind("Hand-held, 0.6 degrees", Phone(shake=0.01)),
    VideoKind("Hand-held, 2 degrees", Phone(shake=0.035)),
    VideoKind("Silent", Phone(is_silent=True)),
    VideoKind("Mid-game", is_mid_game=True),
    VideoKind("Mid-game and silent", Phone(is_silent=True), is_mid_game=True),
    VideoKind("HEVC 10-bit HLG", Phone(codec="libx265", transfer="hlg")),
    VideoKind("HEVC 10-bit PQ", Phone(codec="libx265", transfer="pq")),
    VideoKind("4K", Phone(side_px=2160)),
    VideoKind("120 fps", fps=120),
    VideoKind("240 fps", fps=240),
)


@dataclass(frozen=True)
class PhoneScore(Summable):
    """Of the original's `rulings`, so many were the `same`. `score` is against the truth."""

    rulings: int = 0
    same: int = 0
    extra: int = 0
    score: FilmScore = field(default_factory=FilmScore)
    film_s: float = 0.0
    judging_s: float = 0.0


def rows(options: argparse.Namespace) -> Rows:
    keep = options.films / "phones"
    scripts = [_script(seed) for seed in options.seeds]
    originals = [run_referee("judge", _filmed(each, PLAIN_FPS, keep)) for each in scripts]
    for kind in KINDS:
        games = zip(scripts, originals, strict=True)
        total = sum((_compare(script, said, kind, keep) for script, said in games), PhoneScore())
        score, errors = total.score, total.score.slap_errors_s
        yield (
            kind.name,
            f"{total.same} of {total.rulings} rulings, {total.extra} others; "
            f"{len(errors)} of {score.slaps} slaps, median {1000 * median(errors or [0]):.1f} ms; "
            f"{score.false_fouls} false fouls; {total.judging_s / total.film_s:.1f} of its length",
        )
        if options.misses:
            yield from ((note, "") for note in score.notes)


def rulings_of(lines: Sequence[JsonEvent], after: float = 0) -> list[tuple[object, ...]]:
    """Returns the rulings without times, and without pile sizes, which a cut film cannot know."""
    rulings = of_type(lines, "takes_pile", "unsure", "wins", "cancelled")
    return [
        (line["type"], line.get("player"), line.get("reason"))
        for line in rulings
        if line["t"] > after
    ]


def _script(seed: int) -> Script:
    return write_script(seed, players=3 + seed % 4, max_seconds=GAME_SECONDS, match_rate=MATCH_RATE)


def _filmed(script: Script, fps: int, keep: Path) -> Path:
    folder = keep / f"{script.seed}-{fps}"
    if not (folder / "table.toml").exists():
        print(f"Filming {folder}", file=sys.stderr)
        film(script, folder, camera=choose_camera(script.seed, fps=fps))
    return folder / "game.mkv"


def _compare(
    script: Script, original: Sequence[JsonEvent], kind: VideoKind, keep: Path
) -> PhoneScore:
    truth = [*script.observations(), *script.rulings()]
    start = of_type(truth, "flip")[1]["t"] - _BEFORE_A_TURN_S if kind.is_mid_game else 0.0
    plain = _filmed(script, kind.fps, keep)
    video = plain.with_name(f"{kind.name}.mp4")
    if not video.exists():
        refilm(plain, plain.with_name("draft.mp4"), kind.phone, start).replace(video)
    began = time.perf_counter()
    said = run_referee("judge", video)
    judging_s = time.perf_counter() - began
    score = score_film(
        [{**each, "t": each["t"] - start} for each in truth if each["t"] > start], said
    )
    score.notes = [f"seed {script.seed}: {note}" for note in score.notes]
    due, made = Counter(rulings_of(original, start)), Counter(rulings_of(said))
    same, extra = (due & made).total(), (made - due).total()
    return PhoneScore(due.total(), same, extra, score, script.duration - start, judging_s)
