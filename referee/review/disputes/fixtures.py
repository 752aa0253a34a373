"""Cuts one call, with the table's verdict on it, into a small recording that serves as a test."""

import os
from dataclasses import replace
from pathlib import Path

import av

import referee
from engine.events import Verdict as TacoCatVerdict
from engine.ledger import Call, Verdict
from referee.errors import BadInput, Warn
from referee.files.names import folder_name
from referee.games.taboo.excerpt import taboo_excerpt
from referee.games.tacocat.excerpt import tacocat_excerpt
from referee.games.tacocat.table import TacoCatTable
from referee.recording.excerpt import Excerpt
from referee.recording.folder import LOG_FILE, check_destination, lay_out, log_line, media_name
from referee.review.calls import Calls
from referee.review.disputes.case import CASE_FILE, Case
from referee.review.disputes.clips import write_picture, write_sound
from referee.review.disputes.verdicts import upholds, verdict_for
from referee.review.disputes.words import call_in_words
from referee.review.replay.reel import Reel
from referee.storage import disk
from referee.storage.entry import pin_if_named_by_date
from referee.storage.game_files import delete_own_files, sort_files
from referee.storage.home import Home

_CHECKOUT = Path(referee.__file__).resolve().parents[1]
_IGNORE_FILE = ".gitignore"
_OWN_NAMES = (CASE_FILE, _IGNORE_FILE)
_IGNORE_ALL = "# People are in this test. Delete this file only if they all agree to share it.\n*\n"


def usual_place(home: Home) -> Path:
    """Where pytest finds it in a checkout, and otherwise out of the quota's reach."""
    is_checkout = (_CHECKOUT / "tests" / "test_disputes.py").is_file()
    return _CHECKOUT / "recordings" if is_checkout else home.disputes_folder


def cut(calls: Calls, call: Call, verdict: Verdict, warn: Warn, out: Path | None = None) -> Path:
    """Returns its folder. It takes the place of an earlier cut of that call. Raises BadInput."""
    (home := Home(warn)).recordings.mark_disputed(calls.folder)
    if out:
        check_destination(out, calls.table)
    reel = Reel(calls.folder, warn)
    if not reel.media:
        raise BadInput(calls.folder, "it has no picture or sound, so no test can be cut from it.")
    excerpt = _excerpt(calls, call, verdict, reel, warn)
    case = Case(call_in_words(call), excerpt.since, excerpt.verdict)
    folder = out or _folder_for(usual_place(home), calls, call, case)
    try:
        (parent := folder.resolve().parent).mkdir(parents=True, exist_ok=True)
        with disk.scratch(parent) as unfinished:
            if not _write(excerpt, reel, unfinished):
                problem = f"no picture or sound was recorded at call {call.number}. Choose another."
                raise BadInput(calls.folder, problem)
            (unfinished / CASE_FILE).write_text(case.as_toml(), encoding="utf-8")
            _put_in_place(unfinished, folder, replaces=out is None)
    except (OSError, av.FFmpegError) as error:
        problem = f"the test cannot be written ({error.strerror}). Give --out another place."
        raise BadInput(folder, problem) from None
    return folder


def _put_in_place(unfinished: Path, folder: Path, replaces: bool) -> None:
    disk.make_private(folder)
    if replaces:
        delete_own_files(folder)
        disk.delete(folder, [folder / name for name in _OWN_NAMES])
    for entry in sorted(
        unfinished.iterdir()
    ):  # The file that keeps it out of git is among the first.
        disk.move(entry, folder / entry.name)
    pin_if_named_by_date(folder)


def _excerpt(calls: Calls, call: Call, verdict: Verdict, reel: Reel, warn: Warn) -> Excerpt:
    folder, table, cameras = calls.folder, calls.table, list(reel.pictures)
    if isinstance(table, TacoCatTable):
        assert isinstance(verdict, TacoCatVerdict)
        return tacocat_excerpt(folder, table, call, verdict, cameras, warn)
    if not upholds(verdict, call):  # whoever got the point instead, this call must not come again
        verdict = verdict_for(calls, call, None)
    assert not isinstance(verdict, TacoCatVerdict)
    return taboo_excerpt(folder, table, call, verdict, cameras, warn)


def _folder_for(place: Path, calls: Calls, call: Call, case: Case) -> Path:
    name = f"dispute-{folder_name(calls.folder.resolve().name)}-call-{call.number}"
    folder, count = place / name, 1
    while os.path.lexists(folder) and not _is_an_earlier_cut(folder, case):
        count += 1
        folder = folder.with_name(f"{name}_{count}")
    return folder


def _is_an_earlier_cut(folder: Path, case: Case) -> bool:
    """One that has been let into git, or that someone has added to, is not ours to replace."""
    try:
        earlier, others = Case.of(folder), sort_files(folder)[1]
    except (BadInput, OSError):
        return False
    if disk.is_link(folder) or set(others) != {folder / name for name in _OWN_NAMES}:
        return False
    is_same_call = replace(earlier, verdict=case.verdict) == case
    return is_same_call and earlier.verdict.at == case.verdict.at


def _write(excerpt: Excerpt, reel: Reel, folder: Path) -> bool:
    """Returns whether there was any picture or sound."""
    lay_out(folder, excerpt)
    (folder / _IGNORE_FILE).write_text(_IGNORE_ALL, encoding="utf-8")
    (folder / LOG_FILE).write_bytes("".join(map(log_line, excerpt.log)).encode())
    has_any = write_sound(reel, excerpt.sound, folder / media_name("sound-1"))
    for camera in excerpt.cameras:
        path = folder / media_name(f"camera-{camera + 1}")
        has_any |= excerpt.picture is not None and write_picture(
            reel, camera, excerpt.picture, path
        )
    return has_any
