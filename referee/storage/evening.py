"""Keeps the results of the evening's games, so that they outlast a restart. It holds no more."""

import json
import os
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from referee.errors import BadInput, Warn
from referee.files.reading import read_text
from referee.limits import MOST_SECONDS
from referee.storage import disk
from referee.storage.locks import changing

BREAK_S = 6 * 3600  # This is longer than any meal, and shorter than a night's sleep.
_MOST_GAMES = 300  # A café's whole day has fewer.
_MOST_BYTES = 10_000_000

Count = Annotated[int, Field(ge=0, le=1000 * MOST_SECONDS)]


@dataclass(frozen=True)
class Share:
    """This is one person's part in one game, in which they may have had `former_names`.

    Each of the `slaps` has the milliseconds from its card to the hand, and the timing's error.
    The cards `guessed` and the `buzzes` came in their `turns` as the speaker.
    """

    name: str
    has_won: bool = False
    former_names: tuple[str, ...] = ()
    slaps: tuple[tuple[Count, Count], ...] = ()
    turns: Count = 0
    guessed: Count = 0
    buzzes: Count = 0


@dataclass(frozen=True)
class Result:
    """A game is known again by when it `started`. Its recording's `folder` had so many `verdicts`.

    Each pair in `corrected` is a name that was changed in the standings, and what it became.
    """

    id: str
    game: str
    started: str
    folder: str
    shares: tuple[Share, ...] = ()
    verdicts: Count = 0
    corrected: tuple[tuple[str, str], ...] = ()

    def name_of(self, share: Share) -> str:
        return dict(self.corrected).get(share.name, share.name)


@dataclass(frozen=True)
class _Kept:
    played_at: Count = 0  # It is in seconds since 1970.
    results: tuple[Result, ...] = ()

    def as_of(self, moment: float) -> "_Kept":
        """A clock that was put far back must not make the evening endless."""
        return self if abs(moment - self.played_at) < BREAK_S else _Kept()


_READER = TypeAdapter(_Kept)
_Edit = Callable[[_Kept], _Kept]


class EveningResults:
    """A change holds at once. `save` writes it, and keeps what another referee has written."""

    def __init__(self, data_folder: Path, path: Path, warn: Warn) -> None:
        self._root, self._path, self._warn = data_folder, path, warn
        self._lock, self._saving = threading.Lock(), threading.Lock()
        self._unsaved: list[_Edit] = []
        self._told: set[str] = set()
        self._is_due = False
        self._kept = self._read()

    @property
    def results(self) -> tuple[Result, ...]:
        """They are in the order in which the games first counted."""
        return self._kept.as_of(time.time()).results

    def put(self, result: Result) -> None:
        """It replaces the same game's earlier result. One with no shares only removes that."""
        moment = int(time.time())

        def edit(kept: _Kept) -> _Kept:
            results = {each.id: each for each in kept.as_of(moment).results}
            results[result.id] = replace(result, corrected=results.get(result.id, result).corrected)
            counting = tuple(each for each in results.values() if each.shares)
            return _Kept(moment, counting[-_MOST_GAMES:])

        self._change(edit)

    def correct_name(self, shares: Collection[tuple[str, str]], new: str) -> None:
        """Each of the `shares` is given by its result's id and its own name."""

        def renamed(result: Result) -> Result:
            own = {name: new for result_id, name in shares if result_id == result.id}
            return replace(result, corrected=tuple((dict(result.corrected) | own).items()))

        self._change(lambda kept: replace(kept, results=tuple(map(renamed, kept.results))))

    def clear(self) -> None:
        self._change(lambda _: _Kept())

    def save(self) -> None:
        """Call this often. What the disk refuses is tried again with the next change."""
        if self._kept.results and not self.results:
            self._change(lambda kept: kept.as_of(time.time()))
        with self._saving:
            with self._lock:
                edits, was_due, self._is_due = list(self._unsaved), self._is_due, False
            if not was_due:
                return
            try:
                with changing(self._root):
                    self._write(saved := _edited(self._read(), edits))
            except OSError as error:
                problem = f"{self._path} cannot be written ({disk.cause(error)})."
                self._tell(f"{problem} The standings hold only until the referee stops.")
                return
            with self._lock:
                del self._unsaved[: len(edits)]
                self._kept = _edited(saved, self._unsaved)

    def _change(self, edit: _Edit) -> None:
        with self._lock:
            self._unsaved.append(edit)
            self._kept, self._is_due = edit(self._kept), True

    def _read(self) -> _Kept:
        try:
            if os.path.lexists(self._path):
                return _READER.validate_json(read_text(self._path, _MOST_BYTES))
        except (BadInput, ValidationError):
            self._tell(f"{self._path} cannot be read, so the evening's standings begin afresh.")
        return _Kept()

    def _write(self, kept: _Kept) -> None:
        if kept.results:
            text = json.dumps(asdict(kept), separators=(",", ":"))
            disk.write(self._root, self._path, text.encode())
        else:
            disk.delete(self._root, [self._path])

    def _tell(self, problem: str) -> None:
        if problem not in self._told:
            self._told.add(problem)
            self._warn(problem)


def _edited(kept: _Kept, edits: list[_Edit]) -> _Kept:
    for edit in edits:
        kept = edit(kept)
    return kept
