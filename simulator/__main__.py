"""The command `python -m simulator` films a game of Taco Cat Goat Cheese Pizza."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import cv2

from models import ModelError
from simulator.filming.film import DEFAULT_CRF, QUICKEST_PRESET, film
from simulator.filming.room_camera import place_room_camera
from simulator.optics.camera import choose_camera
from simulator.scripts.games import BOX_MATCH_RATE, Script, demo_script, write_script
from simulator.scripts.gesture_drills import every_special_card
from simulator.scripts.habits import ALL_HABITS, Habit
from simulator.scripts.messy import messy_script

BAD_INPUT = 2
# The staged games are committed, so their size matters more than the time they take.
DEMO_PRESET = "slow"
SMALLEST_SIDE_PX = 64


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.seed < 0 or not 1 <= options.fps <= 240 or not 0 <= options.crf <= 51:
        parser.error("--seed must be 0 or more, --fps from 1 to 240, and --crf from 0 to 51")
    if (options.messy or options.habit) and (options.demo or options.specials or options.fast):
        parser.error("--messy and --habit cannot be used with --demo, --specials or --fast")
    try:
        script = _script(options)
    except ValueError as error:
        parser.error(str(error))
    # The pictures are too small to share out; several films at once use cores better.
    cv2.setNumThreads(1)
    camera, room_camera, players = (
        choose_camera(options.seed, options.size, options.fps),
        None,
        None,
    )
    if options.room_camera or options.specials:
        room_camera, players = place_room_camera(options.seed, script.players, camera, options.size)
    try:
        film(
            script,
            options.out,
            camera=camera,
            players=players,
            room_camera=room_camera,
            silent=options.silent,
            crf=options.crf,
            preset=DEMO_PRESET if options.demo or options.specials else QUICKEST_PRESET,
        )
    except (ModelError, OSError) as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    piles = len(script.outcomes)
    print(f"{options.out}: {script.duration:.1f} s, {len(script.players)} players, {piles} piles")
    return 0


def _script(options: argparse.Namespace) -> Script:
    if options.demo:
        return demo_script(options.seed)
    if options.specials:
        return every_special_card(options.seed)
    if options.messy or options.habit:
        return messy_script(
            options.seed,
            players=options.players,
            habits=ALL_HABITS if options.messy else map(Habit, options.habit),
            max_seconds=options.seconds,
            deal=options.deal,
            match_rate=options.match_rate,
        )
    return write_script(
        options.seed,
        players=options.players,
        deal=options.deal,
        max_seconds=options.seconds,
        fast=options.fast,
        match_rate=options.match_rate,
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m simulator", description="Film a scripted game.")
    add = parser.add_argument
    add("--seed", type=int, default=0, help="chooses the game and everything about its look")
    add("--out", type=Path, required=True, help="the folder to write to")
    add("--players", type=int, help="2 to 8 (default: by the seed)")
    add("--deal", type=int, help="cards for each player (default: the whole deck)")
    add("--seconds", type=float, help="stop by then (default: play until somebody wins)")
    add("--fast", action="store_true", help="cover each match 250 ms after it shows")
    add("--match-rate", type=float, default=BOX_MATCH_RATE, help="the share of flips that match")
    add("--messy", action="store_true", help="play with every habit of an untidy table")
    add(
        "--habit",
        action="append",
        choices=[habit.value for habit in Habit],
        metavar="NAME",
        help="play with this habit, which may be given again for more: %(choices)s",
    )
    add("--size", type=_size, default=(1280, 720), help="default: 1280x720")
    add("--fps", type=float, default=30, help="default: 30")
    add("--silent", action="store_true", help="no sound track, and no voices to fetch")
    add("--demo", action="store_true", help="film the short staged game instead")
    add("--room-camera", action="store_true", help="film the players with a second camera too")
    add("--specials", action="store_true", help="film every special card instead, with both")
    add("--crf", type=int, default=DEFAULT_CRF, help="H.264 compression; higher is smaller")
    return parser


def _size(text: str) -> tuple[int, int]:
    sides = [int(side) if side.isdecimal() else 0 for side in text.split("x")]
    if len(sides) != 2 or any(side < SMALLEST_SIDE_PX or side % 2 for side in sides):
        raise argparse.ArgumentTypeError(
            f"give two even numbers from {SMALLEST_SIDE_PX} up, such as 1280x720"
        )
    return sides[0], sides[1]


if __name__ == "__main__":
    sys.exit(main())
