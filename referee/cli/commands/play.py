"""`referee play` referees a live table, serves the page and records."""

import os
from argparse import Namespace
from typing import Any

from referee import console
from referee.cli.front_door import FrontDoor, front_door
from referee.errors import BadInput
from referee.games.registry import GAMES
from referee.live.options import read_options, require_real_pace
from referee.live.session import Session
from referee.media.file import MediaFile
from referee.media.microphones import tell_of_unequal_lengths
from referee.pipeline.resuming import resumed
from referee.recording.folder import check_destination
from referee.storage.game_files import MANIFEST_FILE
from referee.storage.running import announced
from referee.storage.user_data import data_folder
from referee.web.desktop import has_desktop


def run(arguments: Namespace) -> None:
    kind, out = GAMES[arguments.game], arguments.out
    table = GAMES.read(arguments.table, console.warn, kind.name).table if arguments.table else None
    is_begun = out and os.access(out / MANIFEST_FILE, os.F_OK)
    start = resumed(GAMES, out, console.warn, kind.name) if is_begun else None
    if start and table and _who_plays(table) != _who_plays(start.game.table):
        raise BadInput(out, "other players' game is there. Give --out a new folder.")
    if out and not start:
        check_destination(out, table)
    table = start.game.table if start else table
    if not kind.takes_several_microphones and (arguments.mic[1:] or arguments.speaker_mic):
        option = "--speaker-mic" if arguments.speaker_mic else "--mic"
        raise BadInput(option, f"{kind.title} listens to one microphone. Give one --mic.")
    options = read_options(arguments.camera, arguments.mic, table, out, arguments.speaker_mic)
    microphones = list(options.microphones or ())
    tell_of_unequal_lengths((m for m in microphones if isinstance(m, MediaFile)), console.warn)
    if table and options.cameras:
        table.require_camera()
    by_ear = kind.is_judged_by_ear
    require_real_pace(next(iter(microphones if by_ear else options.cameras or ()), None), by_ear)

    def begin(session: Session[Any]) -> None:
        if start and out:
            console.note(f"The game in {out} goes on where it broke off.")
            session.resume(out, start)
        else:
            session.start(table)

    with (
        front_door(arguments.port, arguments.lan, arguments.json) as door,
        announced(data_folder(), door.sockets.guard.port),
    ):
        session = door.site.lobby.open_game(kind.name, options, begin if table else None)
        _serve(door, session, table is not None and options.has_files, not arguments.no_browser)


def _serve(
    door: FrontDoor, session: Session[Any], ends_with_the_game: bool, opens_browser: bool
) -> None:
    def is_scripted() -> bool:
        return ends_with_the_game and door.site.session is session

    def is_done() -> bool:
        return is_scripted() and session.game is not None and session.game.is_over

    def is_unattended() -> bool:
        return is_scripted() or not (door.site.viewers or (opens_browser and has_desktop()))

    door.serve(opens_browser, is_done, is_unattended)


def _who_plays(table: Any) -> list[object]:
    return [table.document.get(key) for key in ("players", "teams")]
