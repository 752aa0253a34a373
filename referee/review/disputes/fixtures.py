"""Cuts one call, with the table's verdict on it, into a small recording that serves as a test."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import av

import referee
from engine.events import Speech
from engine.ledger import VERDICT_SECONDS, Call
from engine.lines import as_json
from referee.errors import BadInput, Warn
from referee.files.names import folder_name
from referee.game import AnyGame
from referee.perception.own_voice import OwnVoice
from referee.pipeline.log import read_recorded_log
from referee.recording.excerpt import Excerpt, Span
from referee.recording.folder import (
    check_destination,
    lay_out,
    log_line,
    media_name,
    sound_track_name,
)
from referee.review.calls import Calls
from referee.review.disputes.case import CASE_FILE, Case
from referee.review.disputes.clips import write_picture, write_sound
from referee.review.replay.footage_reader import FootageReader
from referee.storage import disk
from referee.storage.entry import pin_if_named_by_date
from referee.storage.game_files import LOG_FILE, delete_own_files, own_and_other_files
from referee.storage.user_data import UserData

_CHECKOUT = Path(referee.__file__).resolve().parents[1]
_RUN_OUT_S = 4.0  # A race is over by then, and a word has been made out.
_IGNORE_FILE = ".gitignore"
_OWN_NAMES = (CASE_FILE, _IGNORE_FILE)
_IGNORE_ALL = "# People are in this test. Delete this file only if they all agree to share it.\n*\n"


def usual_place(user_data: UserData) -> Path:
    """In a checkout pytest finds it there. Otherwise it is out of the quota's reach."""
    is_checkout = (_CHECKOUT / "tests" / "test_disputes.py").is_file()
    return _CHECKOUT / "recordings" if is_checkout else user_data.disputes_folder


def cut(calls: Calls, call: Call, verdict: Any, warn: Warn, out: Path | None = None) -> Path:
    """Returns its folder. It takes the place of an earlier cut of that call. Raises BadInput."""
    (user_data := UserData(warn)).recordings.mark_disputed(calls.folder)
    if out:
        check_destination(out, calls.game.table)
    footage = FootageReader(calls.folder, warn, len(calls.game.table.microphones))
    if not footage.media:
        raise BadInput(calls.folder, "it has no picture or sound, so no test can be cut from it.")
    cameras = list(footage.pictures)
    excerpt = calls.game.excerpt(calls.folder, call, verdict, cameras, warn)
    excerpt = excerpt or _all_so_far(calls, call, verdict, cameras, warn)
    excerpt = _with_own_voice(excerpt, read_recorded_log(calls.game, calls.folder, warn).events)
    case = Case(str(calls.game.in_words(call.ruling)), excerpt.since, excerpt.verdict)
    folder = out or _folder_for(usual_place(user_data), calls, call, case)
    try:
        (parent := folder.resolve().parent).mkdir(parents=True, exist_ok=True)
        with disk.scratch(parent) as unfinished:
            if not _write(excerpt, footage, unfinished):
                problem = f"no picture or sound was recorded at call {call.number}. Choose another."
                raise BadInput(calls.folder, problem)
            (unfinished / CASE_FILE).write_text(case.as_toml(), encoding="utf-8")
            _put_in_place(unfinished, folder, replaces=out is None)
    except (OSError, av.FFmpegError) as error:
        problem = f"the test cannot be written ({error.strerror}). Give --out another place."
        raise BadInput(folder, problem) from None
    return folder


def _with_own_voice(excerpt: Excerpt, events: Sequence[Any]) -> Excerpt:
    """The test must not hear what the referee said, which now lies at other times."""
    own_voice = OwnVoice(events)
    speech = [
        as_json(Speech(0.0, span.placed(since), span.placed(min(until, span.end))))
        for span in excerpt.sound
        for since, until in own_voice.between(span.start, span.end)
    ]
    others = (line for line in excerpt.log if line["type"] != Speech.type)
    return replace(excerpt, log=[*speech, *others])


def _put_in_place(unfinished: Path, folder: Path, replaces: bool) -> None:
    disk.make_private(folder)
    if replaces:
        delete_own_files(folder)
        disk.delete(folder, [folder / name for name in _OWN_NAMES])
    for entry in sorted(unfinished.iterdir()):  # The ignore file is among the first.
        disk.move(entry, folder / entry.name)
    pin_if_named_by_date(folder)


def _all_so_far(calls: Calls, call: Call, verdict: Any, cameras: list[int], warn: Warn) -> Excerpt:
    """Its log leaves out the table's answers to the call, which the referee must make by itself."""
    game, span = calls.game, Span(0.0, call.moment + _RUN_OUT_S)
    lines = read_recorded_log(game, calls.folder, warn).lines
    log = [as_json(line) for line in lines if line.t <= call.moment]
    files, since = game.table.as_files(), call.moment - VERDICT_SECONDS
    return Excerpt([span], span, cameras, files, game.table.copies, log, since, verdict)


def _folder_for(place: Path, calls: Calls, call: Call, case: Case) -> Path:
    name = f"dispute-{folder_name(calls.folder.resolve().name)}-call-{call.number}"
    folder, count = place / name, 1
    while os.path.lexists(folder) and not _is_an_earlier_cut(calls.game, folder, case):
        count += 1
        folder = folder.with_name(f"{name}_{count}")
    return folder


def _is_an_earlier_cut(game: AnyGame, folder: Path, case: Case) -> bool:
    """A cut that has been let into git, or that someone has added to, is not ours to replace."""
    try:
        earlier, others = Case.of(game, folder), own_and_other_files(folder)[1]
    except (BadInput, OSError):
        return False
    if disk.is_link(folder) or set(others) != {folder / name for name in _OWN_NAMES}:
        return False
    is_same_call = replace(earlier, verdict=case.verdict) == case
    return is_same_call and earlier.verdict.at == case.verdict.at


def _write(excerpt: Excerpt, footage: FootageReader, folder: Path) -> bool:
    """Returns whether there was any picture or sound."""
    lay_out(folder, excerpt)
    (folder / _IGNORE_FILE).write_text(_IGNORE_ALL, encoding="utf-8")
    (folder / LOG_FILE).write_bytes("".join(map(log_line, excerpt.log)).encode())
    has_any = False
    for microphone in footage.sounds:
        path = folder / media_name(sound_track_name(microphone))
        has_any |= write_sound(footage, microphone, excerpt.sound, path)
    if span := excerpt.picture:
        for camera in excerpt.cameras:
            path = folder / media_name(f"camera-{camera + 1}")
            has_any |= write_picture(footage, camera, span, path)
    return has_any
