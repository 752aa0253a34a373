"""Finds the recordings that a page may replay, and keeps what was read of the latest."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from referee.devices.clock import now
from referee.errors import Warn
from referee.live.game import LiveGame
from referee.live.session import Session
from referee.registry import Registry
from referee.review.calls import Calls, read_calls
from referee.review.disputes import verdicts
from referee.review.replay.footage_reader import FootageReader
from referee.storage.entry import size_and_time
from referee.storage.game_files import LOG_FILE, TABLE_FILE
from referee.storage.user_data import UserData
from referee.web.session_view import Json

THIS_GAME, GIVEN = ":game", ":given"  # No stored recording has such a name.
_KEPT = 2
_LONGEST_WAIT_S, _LOOK_AGAIN_S = 0.5, 0.02
_SURELY_BEGUN_BYTES = 8192


class OpenRecordings:
    """The command line named the `given` folder. A `session` may be recording a game."""

    def __init__(
        self,
        games: Registry,
        user_data: UserData,
        warn: Warn,
        session: Callable[[], Session[Any] | None] = lambda: None,
    ) -> None:
        self.games, self.user_data, self._session = games, user_data, session
        self.given: Path | None = None
        self.warn: Warn = lru_cache(warn)  # A file is read many times, and its fault told once.
        self._calls = lru_cache(_KEPT)(lambda folder, _: read_calls(games, folder, self.warn))
        self._umpire = lru_cache(_KEPT)(
            lambda folder, _: verdicts.played_through(games, folder, self.warn)
        )
        self._footage = lru_cache(_KEPT)(
            lambda folder, _: FootageReader(folder, self._warn_of(folder))
        )

    @property
    def _game(self) -> LiveGame[Any] | None:
        return session.game if (session := self._session()) else None

    @property
    def is_game_on(self) -> bool:
        return self._game is not None and not self._game.is_over

    @property
    def is_in_play(self) -> bool:
        """Cards are being played, or a game that is paused or won has yet to catch up."""
        if (game := self._game) is None or game.is_over:
            return False
        return self.is_pressed or not (game.pauses.is_on or game.has_winner or game.is_resting)

    @property
    def is_pressed(self) -> bool:
        return (session := self._session()) is not None and session.is_pressed

    def find(self, name: str) -> Path:
        game = self._game
        if name == THIS_GAME and game and game.recorder:
            return game.recorder.folder
        return self.given if name == GIVEN and self.given else self.user_data.recordings.find(name)

    def game_in(self, folder: Path) -> LiveGame[Any] | None:
        """Returns the game that is being played, if this is its recording."""
        game = self._game
        is_its = game and game.recorder and game.recorder.folder.resolve() == folder.resolve()
        return game if game and is_its and not game.is_over else None

    async def make_way(self) -> None:
        """A game that is pressed goes first, but one that always is must not stop the page."""
        until = now() + _LONGEST_WAIT_S
        while self.is_pressed and now() < until:
            await asyncio.sleep(_LOOK_AGAIN_S)

    def calls(self, folder: Path) -> Calls:
        if game := self.game_in(folder):
            with game.at_present():
                return Calls(folder, game.umpire.game, game.umpire.ledger.so_far())
        return self._calls(folder, _version(folder))

    def figures(self, folder: Path) -> Json:
        """Returns the counts or the score. A game of cards also says how many are `in_play`."""
        game = self.game_in(folder)
        umpire = game.umpire if game else self._umpire(folder, _version(folder))
        state = umpire.state
        return {**umpire.game.standing(state), "in_play": getattr(state, "in_play", None)}

    def footage(self, folder: Path) -> FootageReader:
        """A film that had only just begun could not be opened then."""
        sizes = ((path, size_and_time(path)[0]) for path in folder.glob("*.mkv"))
        return self._footage(
            folder, frozenset((path, n > _SURELY_BEGUN_BYTES) for path, n in sizes)
        )

    def give(self, folder: Path, verdict: Any) -> Json:
        """Returns the `figures` after it. Raises BadInput."""
        if game := self.game_in(folder):
            game.obey(verdict)
            return self.figures(folder)
        before = self.figures(folder)  # The page has asked for these, and a long log is slow.
        return {**before, **verdicts.record(self.games, folder, verdict, self.warn).figures}

    def _warn_of(self, folder: Path) -> Warn:
        """While a game is on, a film that breaks off is only being written."""
        return (lambda _: None) if self.game_in(folder) else self.warn


def _version(folder: Path) -> object:
    return size_and_time(folder / LOG_FILE), size_and_time(folder / TABLE_FILE)
