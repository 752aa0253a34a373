"""`referee recordings` lists, pins and deletes the recorded games."""

import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from referee import console
from referee.storage.entry import (
    DISPUTED,
    NAMED,
    OTHER_FILES,
    PINNED,
    UNREADABLE,
    RecordingEntry,
    describe,
)
from referee.storage.recording_store import GIGABYTE, leftovers_in_words, used_bytes
from referee.storage.user_data import UserData

_SPARED_FOR = {
    PINNED: "pinned",
    DISPUTED: "kept, as it was disputed",
    NAMED: "kept, as you named it",
    OTHER_FILES: "kept, as it holds files of yours",
    UNREADABLE: "kept, as this referee cannot read it",
}


def run(arguments: Namespace) -> None:
    user_data = UserData(console.warn)
    store = user_data.recordings
    for name in (*arguments.pin, *arguments.unpin, *arguments.delete):
        store.find(name)  # A mistake in one name changes nothing.
    for name in (*arguments.pin, *arguments.unpin):
        store.pin(name, name in arguments.pin)
    to_delete = [store.deletable(name) for name in dict.fromkeys(arguments.delete)]
    if to_delete and (arguments.yes or arguments.json or _user_agrees(to_delete)):
        for folder in to_delete:
            if left := store.delete(folder.name):
                console.note(leftovers_in_words(left))
    entries = store.entries()
    for entry in entries:
        line = asdict(entry) | {"folder": str(store.folder / entry.name)}
        console.say_result(arguments.json, line, _in_words(entry))
    if not arguments.json:
        used, quota = used_bytes(entries) / GIGABYTE, user_data.settings().quota_gb
        console.say(f"{used:.1f}{f' of {quota}' if quota else ''} GB used in {store.folder}")


def _user_agrees(to_delete: list[Path]) -> bool:
    """A script has nobody to ask, and has named each game."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    for folder in to_delete:
        console.say(_in_words(describe(folder)))
    try:
        return input("Delete for good? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def _in_words(entry: RecordingEntry) -> str:
    minutes, seconds = divmod(round(entry.seconds), 60)
    notes = [f"won by {entry.winner}"] * bool(entry.winner)
    notes += ["unfinished"] * entry.can_resume + ["not judged to its end"] * entry.is_half_judged
    notes += ["score only"] * entry.is_score_only + ["a check of the table"] * entry.is_check
    notes += [_SPARED_FOR[entry.spared_for]] if entry.spared_for else []
    teams = " against ".join(f"{team} ({', '.join(own)})" for team, own in entry.teams.items())
    facts = "; ".join([f"Taboo: {teams}" if teams else ", ".join(entry.players), *notes])
    return f"{entry.name}  {minutes:3}:{seconds:02}  {entry.bytes / 1e6:5.0f} MB  {facts}"
