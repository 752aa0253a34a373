"""Tests get a table, or a game at one, from here."""

from pathlib import Path

from referee.games.registry import GAMES


def read_table(path, warn=print):
    return GAMES.read(path, warn).table


def tacocat(*players, **keys):
    return GAMES.at_table(
        Path("table.toml"), {"game": "tacocat", "players": [*players], **keys}, print
    )
