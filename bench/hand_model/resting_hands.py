"""Just after a special card, does the model find the hands that stay on the table, and whose?"""

import tomllib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

import cv2

from bench.common.mediapipe_hands import StillHandFinder
from bench.common.shares import Rows, share
from bench.hand_model.seats import SeatMap, seat_map
from bench.hand_model.true_hands import TrueHand, matched, true_hands
from simulator.filming.table_file import table_toml
from simulator.optics.camera import choose_camera
from simulator.optics.sensor import Sensor
from simulator.optics.surroundings import choose_surroundings
from simulator.people.players import seat_players
from simulator.rendering.table_scene import TableScene
from simulator.scripts.acts import ScriptedFlip
from simulator.scripts.gesture_drills import GestureMistake, special_drill
from vision.frame import Image

LOOKS_AFTER_S = (0.1, 0.3, 0.5)  # from the card's rest
RESTS_WITHIN_HANDS = 0.25
# Each band is named for the shares of a hand's length that are over the band before, up to its own.
BANDS = {"none": 0.0, "under a third": 1 / 3, "to two thirds": 2 / 3, "more": 0.95, "all": 1.0}


@dataclass(frozen=True)
class Looks:
    """These are a few pictures of one table at which nobody makes the gesture."""

    pictures: list[Image]
    hands: list[list[TrueHand]]
    seats: SeatMap


@dataclass(frozen=True)
class RestingHand:
    """`given_to` has, for each look that found it, the player whose seat it was given to."""

    true: TrueHand
    given_to: list[str]


def looks_after_a_special(seed: int) -> Looks:
    count = 2 + seed % 7
    script = special_drill(seed, count, [("gorilla", GestureMistake.IDLE)], offenders=count)
    camera, room = choose_camera(seed), choose_surroundings(seed)
    players, sensor = seat_players(seed, script.players, camera), Sensor(seed, camera, room)
    rested = next(act.t for act in script.acts if isinstance(act, ScriptedFlip))
    times = [rested + after for after in LOOKS_AFTER_S]
    with closing(TableScene(script, players, camera, room)) as scene:
        frames = [sensor.develop(scene.picture_at(t), t) for t in times]
    (marks,) = tomllib.loads(table_toml(script, players, camera))["camera"]
    return Looks(
        [cv2.cvtColor(frame, cv2.COLOR_YUV2BGR_I420) for frame in frames],
        [true_hands(scene.choreography, camera, t) for t in times],
        seat_map(
            marks["pile"], marks["seats"], camera.card_width_px, (camera.width, camera.height)
        ),
    )


def sight(looks: Looks, finder: StillHandFinder, by_seat: bool) -> tuple[list[RestingHand], int]:
    """Returns the slapping hands that rest through all the looks, and the number of false hands."""
    given: list[list[str]] = [[] for _ in looks.hands[0]]
    false = 0
    for picture, hands in zip(looks.pictures, looks.hands, strict=True):
        found = looks.seats.find_hands(finder, picture) if by_seat else finder.find(picture)
        numbers = [matched(each, hands) for each in found]
        false += numbers.count(None)
        for number, each in dict(zip(numbers, found, strict=True)).items():
            if number is not None:
                given[number].append(looks.seats.owner_of(each))
    return [
        RestingHand(first, players)
        for first, last, players in zip(looks.hands[0], looks.hands[-1], given, strict=True)
        if first.slaps
        and abs(last.middle - first.middle) < RESTS_WITHIN_HANDS * abs(first.tip - first.wrist)
    ], false


def resting_rows(title: str, sightings: Sequence[tuple[list[RestingHand], int]]) -> Rows:
    hands = [hand for each, _ in sightings for hand in each]
    for name, found_by in (("any", any), ("all", all)):
        count = sum(found_by(_in_each_look(hand)) for hand in hands)
        yield f"{title}: found in {name} of {len(LOOKS_AFTER_S)} looks", share(count, len(hands))
    for band in BANDS:
        own = [hand for hand in hands if band_of(hand.true.shown) == band]
        yield f"  in any, with {band} showing", share(sum(bool(h.given_to) for h in own), len(own))
    right = [player == hand.true.player for hand in hands for player in hand.given_to]
    yield "  finds given to the right seat", share(sum(right), len(right))
    pictures = len(sightings) * len(LOOKS_AFTER_S)
    yield "  false hands", f"{sum(false for _, false in sightings)} in {pictures} pictures"


def _in_each_look(hand: RestingHand) -> list[bool]:
    return [look < len(hand.given_to) for look in range(len(LOOKS_AFTER_S))]


def band_of(shown: float) -> str:
    return next(name for name, most in BANDS.items() if shown <= most)
