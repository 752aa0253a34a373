"""`referee play`: referees a live table, serves the page and records."""

import os
import signal
import sys
import threading
import time
import webbrowser
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from wakepy import keep

from models import CATALOGUE, fetch
from referee import console
from referee.commands.judge import tell
from referee.desktop import has_desktop
from referee.errors import BadInput
from referee.live.evening import Evening
from referee.live.game import Outlets
from referee.live.resuming import Outset, resumed
from referee.live.wishes import Wishes, read_wishes
from referee.page.guard import lan_address
from referee.page.server import Doors, Page, serving
from referee.recording import MANIFEST_FILE, check_destination
from referee.source import open_source
from referee.table import read_table

_TEND_EVERY_S = 0.1
_LAST_LOOK_S = 1.5  # for an open page to fetch the end of the game


def run(arguments: Namespace) -> None:
    if arguments.game != "tacocat":
        raise BadInput(arguments.game, "this version does not referee it. Only tacocat works.")
    out: Path | None = arguments.out
    table = read_table(arguments.table) if arguments.table else None
    outset = resumed(out, console.warn) if out and os.access(out / MANIFEST_FILE, os.F_OK) else None
    if outset and table and table.setup.players != tuple(outset.table.document["players"]):
        raise BadInput(out or "", "other players' game is there. Give --out a new folder.")
    if out and not outset:
        check_destination(out, table)
    table = outset.table if outset else table
    wishes = read_wishes(arguments.camera, arguments.mic, table, out)
    lan = lan_address() if arguments.lan == "" else arguments.lan
    with closing(Doors(arguments.port, lan)) as doors:
        _play(wishes, outset, doors, arguments.json, opens_browser=not arguments.no_browser)


def show(recording: Path) -> None:
    """Play a recorded game on the page, without recording it again."""
    source = open_source(recording, None, console.warn)
    films = list(source.pictures.values())
    wishes = Wishes(films, source.sound, is_deaf=True, table=source.table, records=False)
    with closing(Doors(None, None)) as doors:
        _play(wishes, None, doors, in_json=False, opens_browser=True)


def _play(
    wishes: Wishes, outset: Outset | None, doors: Doors, in_json: bool, opens_browser: bool
) -> None:
    for model in CATALOGUE:
        fetch(model)
    outlets = Outlets(lambda line: tell([line], in_json), console.warn)
    with _stopped_gently(), closing(Evening(wishes, outlets)) as evening:
        if outset and wishes.out:
            console.note(f"The game in {wishes.out} goes on where it broke off.")
            evening.resume(wishes.out, outset)
        elif wishes.table:
            evening.start(wishes.table)
        with serving(page := Page(evening, doors.guard), doors):
            _invite(doors, opens_browser)
            _tend(evening, ends_with_the_game=wishes.table is not None and wishes.has_files)
            time.sleep(_LAST_LOOK_S if page.viewers else 0)


def _invite(doors: Doors, opens_browser: bool) -> None:
    console.note(f"The referee is at {doors.address} (Ctrl+C stops it)")
    if doors.guard.invitation:
        console.note(f"Phones: scan the code on the page, or open {doors.guard.invitation}")
    if opens_browser and has_desktop():
        threading.Thread(target=webbrowser.open, args=(doors.address,), daemon=True).start()


def _tend(evening: Evening, ends_with_the_game: bool) -> None:
    """The screen stays awake while a game is on."""
    with ExitStack() as awake:
        was_on = False
        while True:
            game = evening.game
            is_over = game is not None and game.is_over
            evening.tend()
            if is_over and ends_with_the_game:
                return
            is_on = game is not None and not is_over and not game.is_resting
            if is_on and not was_on and has_desktop():
                awake.enter_context(keep.presenting(on_fail="pass"))
            elif not is_on:
                awake.close()
            was_on = is_on
            time.sleep(_TEND_EVERY_S)


@contextmanager
def _stopped_gently() -> Iterator[None]:
    """A shutdown or a closed terminal finishes the recording's files, as Ctrl+C does."""
    numbers = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
    earlier = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
