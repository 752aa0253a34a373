"""How well does a practice round find the pile and the seats?"""

import cmath
import math
from pathlib import Path
from statistics import median

from bench.common.shares import Rows, share
from bench.races.parts import RaceSet
from bench.races.trials import FOUL_TURNS, RaceTrial
from bench.races.witnesses import card_reader
from referee.console import warn
from referee.games.registry import GAMES
from referee.pipeline.source import open_source
from vision.frame import Box
from vision.setup.practice import Practice

DRILL_SHARE = 0.05
NEAR_CARD_WIDTHS = 0.5


def practice_rows(races: RaceSet) -> Rows:
    """The drills of the fouls serve, so there are flinches and errands between the flips."""
    rounds = races.each(
        _practise, (RaceTrial(seed, is_foul=True) for seed in races.some(DRILL_SHARE))
    )
    found = [each for each in rounds if each is not None]
    yield "Piles found, within half a card's width", share(len(found), len(rounds))
    yield "  with every seat nearest to its player", share(sum(ok for ok, _ in found), len(rounds))
    astray = [angle for _, angles in found for angle in angles] or [math.nan]
    yield "  median error of a seat", f"{math.degrees(median(astray)):.0f} degrees"


def _practise(trial: RaceTrial, keep: Path) -> tuple[bool, list[float]] | None:
    source = open_source(GAMES, trial.filmed(keep) / "game.mkv", None, warn)
    (marked,), setup = source.table.cameras, source.table.setup
    assert source.picture and marked.pile
    practice = Practice(min(len(setup.players), FOUL_TURNS), card_reader(setup.edition))
    for frame in source.picture.frames():
        practice.process(frame)
        if practice.is_done:
            break
    height, width = frame.image.shape[:2]

    def middle(box: Box) -> complex:
        return complex((box[0] + box[2]) * width, (box[1] + box[3]) * height) / 2

    found, pile = practice.proposal, middle(marked.pile)
    if found is None or abs(middle(found.pile) - pile) > NEAR_CARD_WIDTHS * found.card_px:
        return None
    own, true = (
        [complex(x * width, y * height) - pile for x, y in seats]
        for seats in (found.seats, marked.seats.values())
    )
    angles = [[abs(cmath.phase(way / other)) for other in true] for way in own]
    is_right = practice.is_done and all(row[seat] == min(row) for seat, row in enumerate(angles))
    return is_right, [row[seat] for seat, row in enumerate(angles)]
