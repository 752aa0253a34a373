"""Holds the session of the game that is chosen, and moves between the games and the home page."""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any

from engine.lines import Line
from models import Model
from referee.devices.phones import Phones
from referee.errors import Warn
from referee.game import AnyGame
from referee.live.game import GameOutput
from referee.live.options import Options
from referee.live.session import Session
from referee.registry import Registry
from referee.web.front.demo import demo_options
from referee.web.front.evening import Evening
from referee.web.front.group import Group
from referee.web.front.home import HomeSession
from referee.web.front.supplies import Supplies

Tell = Callable[[type[AnyGame], Line], object]
Begin = Callable[[Session[Any]], object]


class Lobby:
    """Change it only under `lock`. It may be read at any time, and always has a `session`.

    `visits` counts the sessions. A `mishap` has sent everyone home, and is kept until they go on.
    """

    def __init__(self, games: Registry, tell: Tell, warn: Warn) -> None:
        self.games, self._tell, self.warn = games, tell, warn
        self.lock, self.phones = threading.RLock(), Phones()
        self.supplies, self.group = Supplies(), Group()
        self.evening = Evening(games, warn)
        self.is_demo = self.is_quitting = False
        self.visits = self._games_begun = 0
        self.mishap: Exception | None = None
        self._options: dict[str, Options] = {}
        self._begin: Begin | None = None
        self.session: Session[Any] = self._home()

    @property
    def offered(self) -> list[str]:
        return [game.name for game in self.games.values() if game.page]

    @property
    def awaits_models(self) -> bool:
        """A game is to begin by itself once they are here."""
        return self._begin is not None

    def go_home(self, mishap: Exception | None = None) -> None:
        """A game that has no winner yet can be resumed."""
        with self.lock:
            left, was_demo, self.mishap = self.session, self.is_demo, mishap
            if not left.plays:
                return
            self._show(self._home())  # Otherwise the game would seem to end as it closes.
            left.close()
            self._games_begun = left.games_begun
            self.session.list_recordings()
            if not was_demo:
                self.group.leave(left)
                cameras = left.options.cameras or None
                self._options[left.plays] = replace(left.options, table=None, cameras=cameras)

    def open_game(
        self, name: str, options: Options | None = None, begin: Begin | None = None
    ) -> Session[Any]:
        """Without `options`, it has the devices that the command line last gave this game.

        `begin` is called as soon as the models are here.
        """
        return self._open(name, options, begin, is_demo=False)

    def play_demo(self) -> None:
        name, options = demo_options(self.games, self.warn)
        self._open(name, options, lambda session: session.start(options.table), is_demo=True)

    def begin_in(self, name: str, begin: Begin) -> None:
        """Calls `begin` at that game's set-up, and opens the game only if another is open."""
        with self.lock:
            if self.is_demo or self.session.plays != name:
                self.open_game(name, begin=begin)
                return
            with self.session.lock:
                if self.session.game:
                    self.session.back_to_set_up()
            self._begin = self._try(begin, self.session)

    def wait_for_models(self) -> None:
        """Call this without the lock. Raises ModelError."""
        self.supplies.wait_for(self._models_of(self.session))

    def poll(self) -> None:
        """Call this several times a second. It raises what has stopped a game or its beginning."""
        with self.lock:
            self.supplies.want(self._models_of(self.session))
            self._begin = None if self.session.game else self._try(self._begin, self.session)
            self.session.poll()
            self.evening.follow(self.session)
        self.evening.poll()

    def close(self) -> None:
        with self.lock:
            self.session.close()
            self.evening.close()

    def _open(
        self, name: str, options: Options | None, begin: Begin | None, is_demo: bool
    ) -> Session[Any]:
        """The last game's devices are let go first, since few can be opened twice."""
        kind = self.games[name]
        assert kind.page
        with self.lock, ExitStack() as on_failure:
            self.go_home()
            options = replace(options or self._options.get(name, Options()), phones=self.phones)
            output = GameOutput(partial(self._tell, kind), self.warn)
            session: Session[Any] = kind.page().session_type(self.games, options, output)
            on_failure.callback(session.close)
            session.games_begun = self._games_begun  # The page tells games apart by number.
            self.group.enter(session)
            begin, home = self._try(begin, session), self.session
            self._show(session, begin, is_demo)
            on_failure.pop_all()
            home.close()
            return session

    def _show(
        self, session: Session[Any], begin: Begin | None = None, is_demo: bool = False
    ) -> None:
        self.supplies.try_again()
        self.supplies.want(self._models_of(session))
        self.session, self._begin, self.is_demo = session, begin, is_demo
        self.visits += 1

    def _try(self, begin: Begin | None, session: Session[Any]) -> Begin | None:
        """Returns `begin` if it has to wait."""
        if begin is None or not self.supplies.has(self._models_of(session)):
            return begin
        with session.lock:
            begin(session)
        return None

    def _models_of(self, session: Session[Any]) -> Sequence[Model]:
        page = self.games[session.plays].page if session.plays else None
        return page().models_of(session) if page else ()

    def _home(self) -> Session[Any]:
        output = GameOutput(lambda _: None, self.warn)
        return HomeSession(self.games, Options(records=False, phones=self.phones), output)
