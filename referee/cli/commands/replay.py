"""`referee replay` shows a game's calls again, or exports a slap race."""

from argparse import Namespace
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from referee import console
from referee.errors import BadInput
from referee.files.log_file import readable_lines
from referee.games.registry import GAMES
from referee.recording.folder import (
    check_destination,
    find_recording,
    is_judged,
    note_video,
    open_recorded_media,
)
from referee.review.calls import read_calls
from referee.storage.game_files import LOG_FILE, TABLE_FILE
from referee.storage.user_data import UserData


def run(arguments: Namespace) -> None:
    user_data = UserData(console.warn)
    path = arguments.recording and _found(arguments.recording, bool(arguments.table), user_data)
    has_rate = arguments.slow_motion is not None
    if path is None and has_rate:
        raise BadInput("replay", "no video is named. Write: referee replay VIDEO --slow-motion 4")
    if path is None and (arguments.export or arguments.table or arguments.slap is not None):
        raise BadInput("replay", "no recording is named. Write: referee replay RECORDING --slap 1")
    if path and _has_calls(path) and (arguments.table or arguments.out or has_rate):
        mend = "Leave out --table, --out and --slow-motion, or judge it afresh with referee judge."
        raise BadInput(path, f"this recording has its table and its calls already. {mend}")
    if arguments.out:
        check_destination(arguments.out, None)
    if path and arguments.export:
        _export(path, user_data, arguments)
    else:
        _serve(path, user_data, arguments)


def _found(path: Path, has_table: bool, user_data: UserData) -> Path:
    """Returns a video, or a recording's folder."""
    with suppress(OSError):  # Looking for a recording then says what is wrong.
        if (path.is_file() and path.name != LOG_FILE) or (has_table and path.is_dir()):
            return path
    return find_recording(path, user_data.recordings.folder)


def _has_calls(path: Path) -> bool:
    """Raises BadInput for a folder that is no recording."""
    if not path.is_dir():
        return False
    open_recorded_media(path, lambda _: None)
    return is_judged(readable_lines(path / LOG_FILE))


def _judged(path: Path, out: Path, arguments: Namespace) -> Path:
    from referee.cli.commands.judge import judge_input  # The detectors are slow to load.

    if not judge_input([path], arguments.table, out, arguments.json, arguments.slow_motion):
        raise BadInput(path, "it has no calls until its pace is known. Add --slow-motion.")
    if out == arguments.out:
        console.note(f"The recording is in {out}")
    return out


def _stored(path: Path, user_data: UserData, arguments: Namespace) -> Path:
    if arguments.out:
        return _judged(path, arguments.out, arguments)
    with user_data.recordings.staging_folder() as staging_folder:
        _judged(path, staging_folder, arguments)
        if path.is_file():
            note_video(staging_folder, path.name)
        folder = user_data.recordings.take_in(staging_folder)
    console.note(f"The recording is in {folder}")
    return folder


def _export(path: Path, user_data: UserData, arguments: Namespace) -> None:
    """A video is judged first, into a recording that is kept only with --out."""
    from referee.review.export import check_target, export

    check_target(arguments.export)
    slap = 1 if arguments.slap is None else arguments.slap
    with ExitStack() as held:
        folder = path
        if not _has_calls(path):
            folder = _judged(
                path, arguments.out or held.enter_context(user_data.scratch()), arguments
            )
        if not arguments.out and folder != path:  # A message must name the video.
            replace(read_calls(GAMES, folder, console.warn), folder=path).race(slap)
        export(GAMES, folder, slap, arguments.export)
    file = str(arguments.export)
    console.say_result(arguments.json, {"file": file, "slap": slap}, f"Slap {slap} is in {file}")


def _serve(path: Path | None, user_data: UserData, arguments: Namespace) -> None:
    from referee.cli.front_door import front_door  # The server takes a moment to load.
    from referee.web.replay.open_recordings import GIVEN

    with front_door(arguments.port, None, arguments.json) as door:
        shelf = door.site.shelf
        if path is None:
            shelf.videos.out, shelf.opens = arguments.out, {"shelf": 1}
        elif not (path.is_dir() or arguments.table or (path.parent / TABLE_FILE).exists()):
            shelf.videos.out, shelf.opens = arguments.out, {"video": 1}
            shelf.videos.begin_with(path, arguments.slow_motion)
        else:
            given = path if _has_calls(path) else _stored(path, user_data, arguments)
            calls, slap = shelf.recordings.calls(given), arguments.slap
            call = 1 if slap is None else calls.race(slap).number
            shelf.recordings.given, shelf.opens = given, {"recording": GIVEN, "call": call}
        door.serve(not arguments.no_browser)
