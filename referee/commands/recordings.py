"""`referee recordings`: lists, pins and deletes the recorded games."""

from argparse import Namespace
from dataclasses import asdict

from referee import console
from referee.storage.entry import Entry
from referee.storage.home import Home
from referee.storage.shelf import GIGABYTE


def run(arguments: Namespace) -> None:
    home = Home(console.warn)
    shelf = home.shelf
    for name in (*arguments.pin, *arguments.unpin, *arguments.delete):
        shelf.find(name)  # a slip in one name changes nothing
    for name in (*arguments.pin, *arguments.unpin):
        shelf.pin(name, name in arguments.pin)
    for name in dict.fromkeys(arguments.delete):
        shelf.delete(name)
    entries = shelf.entries()
    for entry in entries:
        if arguments.json:
            console.say_json(asdict(entry) | {"folder": str(shelf.folder / entry.name)})
        else:
            console.say(_in_words(entry))
    if not arguments.json:
        used, quota = sum(entry.bytes for entry in entries) / GIGABYTE, home.settings().quota_gb
        console.say(f"{used:.1f} of {quota} GB used in {shelf.folder}")


def _in_words(entry: Entry) -> str:
    minutes, seconds = divmod(round(entry.seconds), 60)
    notes = [f"won by {entry.winner}"] * bool(entry.winner)
    notes += ["unfinished"] * entry.can_resume + ["pinned"] * entry.pinned
    teams = " against ".join(f"{team} ({', '.join(own)})" for team, own in entry.teams.items())
    facts = "; ".join([f"Taboo: {teams}" if teams else ", ".join(entry.players), *notes])
    return f"{entry.name}  {minutes:3}:{seconds:02}  {entry.bytes / 1e6:5.0f} MB  {facts}"
