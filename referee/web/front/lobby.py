"""Holds the session of the game that is chosen, and moves between the games and the home page."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from engine.lines import Line
from referee.devices.phones import Phones
from referee.errors import Warn
from referee.game import AnyGame
from referee.live.game import GameOutput
from referee.live.options import Options
from referee.live.session import Session
from referee.pipeline.resuming import resumed
from referee.registry import Registry
from referee.web.front.demo import demo_options
from referee.web.front.home import HomeSession

Tell = Callable[[type[AnyGame], Line], object]


class Lobby:
    """Change it only under `lock`. It may be read at any time, and always has a `session`."""

    def __init__(self, games: Registry, tell: Tell, warn: Warn) -> None:
        self.games, self._tell, self.warn = games, tell, warn
        self.lock, self.phones = threading.RLock(), Phones()
        self.is_demo = self.is_quitting = False
        self.visits = 0  # It counts the sessions, whose games each count from 1.
        self._options: dict[str, Options] = {}
        self.session: Session[Any] = self._home()

    @property
    def offered(self) -> list[str]:
        return [game.name for game in self.games.values() if game.page]

    def go_home(self) -> None:
        """A game that has no winner yet can be resumed."""
        with self._leaving():
            self.session = self._home()

    def open_game(self, name: str, options: Options | None = None) -> Session[Any]:
        """Without `options`, it has the devices that the command line last gave this game."""
        with self._leaving():
            self.session = self._session_of(name, options or self._options.get(name, Options()))
            return self.session

    def play_demo(self) -> None:
        name, options = demo_options(self.games, self.warn)
        with self._leaving():
            self.session, self.is_demo = self._session_of(name, options), True
            with self.session.lock:
                self.session.start(options.table)

    def resume(self, folder: Path) -> None:
        """The recording may be of any game. Raises BadInput, and then nothing has changed."""
        start = resumed(self.games, folder, self.warn)
        with self.lock:
            if self.is_demo or self.session.plays != start.game.name:
                self.open_game(start.game.name)
            with self.session.lock:
                self.session.resume(folder, start)

    def poll(self) -> None:
        """Call this several times a second. It raises what has stopped a game's thread."""
        with self.lock:
            self.session.poll()

    def close(self) -> None:
        with self.lock:
            self.session.close()

    @contextmanager
    def _leaving(self) -> Iterator[None]:
        """The devices are let go first, since few can be opened twice. A failure leads home."""
        with self.lock:
            left = self.session
            left.close()
            if left.plays and not self.is_demo:
                cameras = left.options.cameras or None
                self._options[left.plays] = replace(left.options, table=None, cameras=cameras)
            self.is_demo = False
            try:
                yield
            except BaseException:
                self.session.close()
                self.session, self.is_demo = self._home(), False
                raise
            finally:
                self.visits += 1

    def _home(self) -> Session[Any]:
        output = GameOutput(lambda _: None, self.warn)
        return HomeSession(self.games, Options(phones=self.phones), output)

    def _session_of(self, name: str, options: Options) -> Session[Any]:
        kind = self.games[name]
        assert kind.page
        output = GameOutput(partial(self._tell, kind), self.warn)
        options = replace(options, phones=self.phones)
        session: Session[Any] = kind.page().session_type(self.games, options, output)
        return session
