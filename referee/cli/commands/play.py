"""`referee play`: referees a live table, serves the page and records."""

import os
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wakepy import keep

from models import CATALOGUE, fetch
from referee import console
from referee.cli.printing import tell, tell_taboo
from referee.errors import BadInput, Warn
from referee.games.taboo.live.resuming import resumed as resumed_taboo
from referee.games.taboo.live.session import TabooSession as TabooEvening
from referee.games.taboo.live.session import fresh_seed
from referee.games.taboo.table import read_table as read_taboo_table
from referee.games.taboo.web.page import TabooPage
from referee.games.tacocat.live.session import TacoCatSession
from referee.games.tacocat.table import TacoCatTable, read_table
from referee.games.tacocat.web.page import TacoCatPage
from referee.live.options import Options, read_options, require_real_pace
from referee.live.session import Outlets, Session
from referee.pipeline.resuming import resumed
from referee.pipeline.source import open_source
from referee.recording.folder import MANIFEST_FILE, check_destination
from referee.table_keys import TABOO, TACOCAT
from referee.web.desktop import has_desktop
from referee.web.guard import Guard
from referee.web.lan import lan_address
from referee.web.opening import invite
from referee.web.server import Page
from referee.web.sockets import Sockets, serving

_TEND_EVERY_S = 0.1
_LAST_LOOK_S = 1.5  # for an open page to fetch the end of the game


@dataclass(frozen=True)
class _Game:
    """Its parts, which fit each other. `who` is its table file's key for those who play."""

    who: str
    read_table: Callable[[Path], Any]
    resumed: Callable[[Path, Warn], Any]
    evening: Callable[[Options[Any], Outlets], TacoCatSession | TabooEvening]
    page: Callable[[Any, Guard], Page[Any]]
    tell: Callable[[list[Any], bool], object]


_GAMES = {
    TACOCAT: _Game("players", read_table, resumed, TacoCatSession, TacoCatPage, tell),
    TABOO: _Game(
        "teams",
        lambda path: read_taboo_table(path, console.warn, fresh_seed()),
        resumed_taboo,
        TabooEvening,
        TabooPage,
        tell_taboo,
    ),
}


def run(arguments: Namespace) -> None:
    game, out = _GAMES[arguments.game], arguments.out
    table = game.read_table(arguments.table) if arguments.table else None
    is_begun = out and os.access(out / MANIFEST_FILE, os.F_OK)
    outset = game.resumed(out, console.warn) if is_begun else None
    if outset and table and table.document[game.who] != outset.table.document[game.who]:
        raise BadInput(out, "other players' game is there. Give --out a new folder.")
    if out and not outset:
        check_destination(out, table)
    table = outset.table if outset else table
    wishes = read_options(arguments.camera, arguments.mic, table, out)
    if isinstance(table, TacoCatTable) and wishes.cameras:
        table.require_camera()
    if arguments.game == TABOO:
        require_real_pace(wishes.microphone, heeds_speech=True)
    elif wishes.cameras:
        require_real_pace(wishes.cameras[0], heeds_speech=False)
    lan = lan_address() if arguments.lan == "" else arguments.lan
    with closing(Sockets(arguments.port, lan)) as doors:
        _play(game, wishes, outset, doors, arguments.json, not arguments.no_browser)


def show(recording: Path) -> None:
    """Play a recorded game of Taco Cat on the page, without recording it again."""
    source = open_source(recording, None, console.warn)
    films = list(source.pictures.values())
    wishes = Options(films, source.sound, is_deaf=True, table=source.table, records=False)
    with closing(Sockets(None, None)) as doors:
        _play(_GAMES[TACOCAT], wishes, None, doors, in_json=False, opens_browser=True)


def _play(
    game: _Game,
    wishes: Options[Any],
    outset: Any,
    doors: Sockets,
    in_json: bool,
    opens_browser: bool,
) -> None:
    for model in CATALOGUE:
        fetch(model)
    outlets = Outlets(lambda line: game.tell([line], in_json), console.warn)
    with closing(game.evening(wishes, outlets)) as evening:
        if outset and wishes.out:
            console.note(f"The game in {wishes.out} goes on where it broke off.")
            evening.resume(wishes.out, outset)
        elif wishes.table:
            evening.start(wishes.table)
        with serving(page := game.page(evening, doors.guard), doors):
            invite(doors, opens_browser)
            _tend(evening, ends_with_the_game=wishes.table is not None and wishes.has_files)
            time.sleep(_LAST_LOOK_S if page.viewers else 0)


def _tend(evening: Session[Any], ends_with_the_game: bool) -> None:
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
