"""Judges a video's recording again under corrected marks, and keeps the table's verdicts."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.lines import as_json
from referee.errors import BadInput
from referee.game import AnyGame
from referee.games.tacocat.live.draft import TacoCatDraft
from referee.games.tacocat.table import TacoCatTable
from referee.games.tacocat.web.video_import import VideoImport
from referee.pipeline.source import open_source
from referee.recording.folder import open_recorded_media, replace_calls
from referee.storage.entry import describe
from referee.storage.game_files import TABLE_FILE
from referee.storage.locks import claim
from referee.web.replay.open_recordings import OpenRecordings

_NAMING_FIELDS = ("loser", "winner", "player")
_UNPLACED = (math.inf, math.inf)


class VideoCorrection(VideoImport):
    """The recording stays as it was until all of it has been judged. Its films are not touched."""

    is_correction = True

    def __init__(self, folder: Path, recordings: OpenRecordings) -> None:
        """Raises BadInput."""
        entry = describe(folder)
        table = recordings.games.read(folder / TABLE_FILE, recordings.warn).table
        films = open_recorded_media(folder, recordings.warn)
        film = next((each for each in films if each.picture_track is not None), None)
        if not (entry.is_video and isinstance(table, TacoCatTable) and film):
            raise BadInput(folder, "only a video of Taco Cat can be marked again.", "not_filmed")
        super().__init__(replace(film, is_pace_known=True), entry.video or "", recordings)
        self.folder = self._recording = folder
        self.draft = TacoCatDraft.of(table)

    def _make_recording(self, game: AnyGame, out: Path | None) -> Path:
        folder = self._recording
        with claim(folder):  # A verdict that came meanwhile would be lost.
            before = self._games.read(folder / TABLE_FILE, self._warn)
            names = new_names(TacoCatDraft.of(before.table), self.draft)
            source = open_source(self._games, folder, before, self._warn)
            commands = [_renamed(each, names, folder) for each in source.events]
            source = replace(source, game=game, events=commands, is_slowed=False)
            replace_calls(folder, game.table, list(map(as_json, self._judged(source))))
        return folder


def new_names(before: TacoCatDraft, after: TacoCatDraft) -> dict[str, str]:
    """A name that is still there means the same person. One that is gone goes by its seat."""
    seats_before = dict(zip(before.names, before.seats, strict=True))
    seats_after = dict(zip(after.names, after.seats, strict=True))
    names = {name: name for name in before.names if name in seats_after}
    pairs = [
        (math.dist(seats_before[old] or _UNPLACED, seats_after[new] or (0, 0)), old, new)
        for old in before.names
        for new in after.names
        if old not in seats_after and new not in seats_before
    ]
    for _, old, new in sorted(pairs):
        if old not in names and new not in names.values():
            names[old] = new
    return names


def _renamed(command: Any, names: Mapping[str, str], folder: Path) -> Any:
    named = {key: name for key in _NAMING_FIELDS if (name := getattr(command, key, None))}
    if gone := next((name for name in named.values() if name not in names), None):
        problem = f'a verdict of the table names "{gone}". Keep that player.'
        raise BadInput(folder, problem, "named_in_verdict", name=gone)
    return replace(command, **{key: names[name] for key, name in named.items()})
