"""`referee play` referees a live table, serves the page and records."""

import os
import time
from argparse import Namespace
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from wakepy import keep

from models import CATALOGUE, fetch
from referee import console
from referee.cli.printing import tell
from referee.devices.device_set import DeviceOption
from referee.errors import BadInput
from referee.game import AnyGame
from referee.games.registry import GAMES
from referee.live.game import GameOutput
from referee.live.options import Options, read_options, require_real_pace
from referee.live.session import Session
from referee.media.file import MediaFile
from referee.media.microphones import tell_of_unequal_lengths
from referee.pipeline.resuming import StartingPoint, resumed
from referee.pipeline.source import open_source
from referee.recording.folder import check_destination
from referee.storage.game_files import MANIFEST_FILE
from referee.web.desktop import has_desktop
from referee.web.lan import lan_address
from referee.web.opening import invite
from referee.web.sockets import Sockets, serving

_POLL_EVERY_S = 0.1
_LAST_LOOK_S = 1.5  # An open page gets this long to fetch the end of the game.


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
    lan = lan_address() if arguments.lan == "" else arguments.lan
    with closing(Sockets(arguments.port, lan)) as sockets:
        _play(kind, options, start, sockets, arguments.json, not arguments.no_browser)


def show(recording: Path) -> None:
    """Plays a recorded game on the page, without recording it again."""
    source = open_source(GAMES, recording, None, console.warn)
    films = list(source.pictures.values())
    sounds: dict[DeviceOption, str] = {
        file: source.table.microphones[n] for n, file in source.judged_sounds.items()
    }
    options = Options(films, sounds, is_deaf=True, table=source.table, records=False)
    with closing(Sockets(None, None)) as sockets:
        _play(type(source.game), options, None, sockets, in_json=False, opens_browser=True)


def _who_plays(table: Any) -> list[object]:
    return [table.document.get(key) for key in ("players", "teams")]


def _play(
    kind: type[AnyGame],
    options: Options,
    start: StartingPoint | None,
    sockets: Sockets,
    in_json: bool,
    opens_browser: bool,
) -> None:
    for model in CATALOGUE:
        fetch(model)
    assert kind.page
    page_type = kind.page()
    output = GameOutput(lambda line: tell(kind, [line], in_json), console.warn)
    with closing(page_type.session_type(GAMES, options, output)) as session:
        if start and options.out:
            console.note(f"The game in {options.out} goes on where it broke off.")
            session.resume(options.out, start)
        elif options.table:
            session.start(options.table)
        with serving(page := page_type(session, sockets.guard), sockets):
            invite(sockets, opens_browser)
            _watch_over(session, ends_with_the_game=options.table is not None and options.has_files)
            time.sleep(_LAST_LOOK_S if page.viewers else 0)


def _watch_over(session: Session[Any], ends_with_the_game: bool) -> None:
    """Polls the session until it is to end. The screen stays awake while a game is on."""
    with ExitStack() as awake:
        was_on = False
        while True:
            game = session.game
            is_over = game is not None and game.is_over
            session.poll()
            if is_over and ends_with_the_game:
                return
            is_on = game is not None and not is_over and not game.is_resting
            if is_on and not was_on and has_desktop():
                awake.enter_context(keep.presenting(on_fail="pass"))
            elif not is_on:
                awake.close()
            was_on = is_on
            time.sleep(_POLL_EVERY_S)
