"""In a practice round, does the model place the seats, or tell where no hand is in the picture?"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, product
from pathlib import Path
from statistics import median

import numpy as np

from bench.common.mediapipe_hands import FoundHand, StillHandFinder
from bench.common.shares import Rows, share
from bench.hand_model.seats import SeatMap, seat_map
from bench.hand_model.true_hands import true_hands
from bench.races.practice import mishap_film, mishap_script
from bench.races.witnesses import card_reader
from referee.console import warn
from referee.games.registry import GAMES
from referee.pipeline.source import open_source
from simulator.motion.choreography import Choreography
from simulator.optics.camera import choose_camera
from simulator.optics.messy_conditions import with_messy_conditions
from simulator.optics.surroundings import choose_surroundings
from simulator.people.messy_players import with_habits
from simulator.people.players import seat_players
from vision.frame import Frame
from vision.setup.practice import Practice

LOOK_EVERY_S = 1.0
RESTS_WITHIN_CARD_WIDTHS = 0.6  # from one look to the next
NEAR_SEAT_RAD = math.radians(40)  # With 30, one in four was wrong in 12 tuning rounds.
LEAST_SHOWN = 1 / 3  # Advice is due where less of the slapping hand is in the picture.


@dataclass(frozen=True)
class WatchedRound:
    """`placed` has the seats that the flipping arms gave, and `marked` the true ones.

    `looks` has the hands that were found in crops at the placed seats. `shown` is the share of each
    player's slapping hand that is usually in the picture.
    """

    placed: SeatMap
    marked: SeatMap
    looks: list[list[FoundHand]]
    shown: dict[str, float]


def watch_round(seed: int, keep: Path, finder: StillHandFinder) -> WatchedRound | None:
    """Returns None if the round found no pile."""
    source = open_source(GAMES, mishap_film(seed, keep) / "game.mkv", None, warn)
    (marks,), setup = source.table.cameras, source.table.setup
    assert source.picture and marks.pile
    practice = Practice(len(setup.players), card_reader(setup.edition))
    kept: list[Frame] = []
    for frame in source.picture.frames():
        practice.process(frame)
        if frame.t >= LOOK_EVERY_S * len(kept):
            kept.append(frame)
        if practice.is_done:
            break
    if not (found := practice.proposal):
        return None
    height, width = frame.image.shape[:2]
    seats = {name: at for name, at in zip(setup.players, found.seats, strict=True) if at}
    placed = seat_map(found.pile, seats, found.card_px, (width, height))
    return WatchedRound(
        placed,
        seat_map(marks.pile, marks.seats, found.card_px, (width, height)),
        [placed.find_hands(finder, each.image) for each in kept],
        _shown(seed, [each.t for each in kept]),
    )


def _shown(seed: int, times: Sequence[float]) -> dict[str, float]:
    script = mishap_script(seed)
    camera, _ = with_messy_conditions(script, choose_camera(seed), choose_surroundings(seed))
    players = with_habits(script, seat_players(seed, script.players, camera))
    choreography = Choreography(script, players, camera.position)
    hands = [hand for t in times for hand in true_hands(choreography, camera, t) if hand.slaps]
    return {name: median(h.shown for h in hands if h.player == name) for name in script.players}


def placing_rows(rounds: Sequence[WatchedRound]) -> Rows:
    """A hand does not say whose it is, so the arm's seat chooses the hands that may move it."""
    errors: dict[str, list[float]] = {"the flipping arm": [], "the wrists": [], "both": []}
    for each in rounds:
        pile, shift = each.placed.pile, each.placed.pile - each.marked.pile
        for player, arm in each.placed.ways.items():
            wrists = [h.wrist - pile for look in _own_hands(each, player) for h in look]
            turn = median(cmath.phase(wrist / arm) for wrist in wrists or [arm])
            for own, weight in zip(errors.values(), (0, 1, 0.5), strict=True):
                way = arm * cmath.rect(1, weight * turn) + shift
                own.append(math.degrees(each.marked.angle_to(player, way)))
    for name, own in errors.items():
        if own:
            usual, large = np.quantile(own, (0.5, 0.9))
            figure = f"median {usual:.1f} degrees, 9 in 10 within {large:.0f}"
            yield f"Error of {len(own)} seats, by {name}", figure


def advice_rows(rounds: Sequence[WatchedRound]) -> Rows:
    """The advice would be that no hand rests in the picture at a seat."""
    seats = [(each, player) for each in rounds for player in each.placed.ways]
    are_due = [each.shown[player] < LEAST_SHOWN for each, player in seats]
    for name, is_given in (("at the seat", _has_no_hand), ("anywhere near", _has_no_hand_near)):
        told = [is_due for seat, is_due in zip(seats, are_due, strict=True) if is_given(*seat)]
        yield f"Advice where no hand rests {name}: given", share(sum(told), sum(are_due))
        yield "  wrong, of all that was given", share(told.count(False), len(told))


def _has_no_hand(watched: WatchedRound, player: str) -> bool:
    return not _rests(_own_hands(watched, player), watched.placed.card_px)


def _has_no_hand_near(watched: WatchedRound, player: str) -> bool:
    """This is the wary rule, for which a neighbour's hand may do."""
    seats = watched.placed
    near = [
        [hand for hand in look if seats.angle_to(player, hand.wrist - seats.pile) < NEAR_SEAT_RAD]
        for look in watched.looks
    ]
    return _has_no_hand(watched, player) and not _rests(near, seats.card_px)


def _own_hands(watched: WatchedRound, player: str) -> list[list[FoundHand]]:
    return [[h for h in look if watched.placed.owner_of(h) == player] for look in watched.looks]


def _rests(looks: Sequence[Sequence[FoundHand]], card_px: float) -> bool:
    pairs = chain.from_iterable(product(*two) for two in pairwise(looks))
    return any(abs(a.middle - b.middle) < RESTS_WITHIN_CARD_WIDTHS * card_px for a, b in pairs)
