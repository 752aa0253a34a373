"""Follows the games of an evening, and keeps one result for each, by how its calls stand now."""

import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from engine.errors import SetupError
from engine.events import AnyVerdict
from engine.names import check_names
from referee.devices.clock import now
from referee.errors import BadInput, Warn
from referee.files.log_file import readable_lines
from referee.live.game import LiveGame
from referee.live.honours import plain_shares
from referee.live.session import Session
from referee.live.standings import Json, name_key, people_in, standings
from referee.pipeline.umpire import Umpire
from referee.registry import Registry
from referee.review.disputes.verdicts import played_through
from referee.storage.entry import describe, size_and_time
from referee.storage.evening import EveningResults, Result
from referee.storage.game_files import LOG_FILE
from referee.storage.locks import is_in_use
from referee.storage.user_data import UserData

_LOOK_EVERY_S = 0.5


@dataclass
class _Followed:
    """The game had this `result` and `stage` when it was last looked at."""

    game: LiveGame[Any]
    result: Result
    stage: object = None


def _stage_of(game: LiveGame[Any]) -> object:
    """It is quickly read, and changes with each ruling. A late hand waits for the next look."""
    return game.state.winner, len(game.board.shown), game.is_over


class Evening:
    """Call `follow` whenever the session's game may have changed, and `poll` all the time."""

    def __init__(self, games: Registry, warn: Warn) -> None:
        data = UserData(warn)
        self._games, self._store = games, EveningResults(data.folder, data.evening_file, warn)
        self._lock = threading.RLock()
        self._seen: LiveGame[Any] | None = None
        self._followed: _Followed | None = None
        self._look_at = 0.0
        self._logs: dict[str, object] = {}  # Each result's log had this size and time.
        self._summed: tuple[tuple[Result, ...], Json] = ((), standings(()))

    def view(self) -> Json:
        """It is summed up only after a change. A ruling counts in the first view that shows it."""
        if (followed := self._followed) and _stage_of(followed.game) != followed.stage:
            self.look()
        results, (summed, view) = self._store.results, self._summed
        if results is not summed:
            self._summed = results, (view := standings(results))
        return view

    def follow(self, session: Session[Any]) -> None:
        """If the session has another game now, the last one is looked at once more."""
        with self._lock:
            if (game := session.game) is not self._seen:
                self.look()
                self._seen = game
                self._followed = game and self._entered(game, session.is_resumed)
                self.look()

    def look(self) -> None:
        """Takes in how the game stands now, without waiting for the next poll."""
        with self._lock:
            if not (followed := self._followed):
                return
            with followed.game.at_present():
                result = self._result_of(followed.game.umpire, followed.result)
                followed.stage, is_over = _stage_of(followed.game), followed.game.is_over
            if result != followed.result:
                self._store.put(result)
            followed.result, self._followed = result, None if is_over else followed

    def poll(self) -> None:
        """It reads and writes the disk, so call it with no lock that the page needs."""
        if now() >= self._look_at:
            self._look_at = now() + _LOOK_EVERY_S
            self.look()
            if not (followed := self._followed) or followed.game.has_winner:
                self._take_later_verdicts()
        self._store.save()

    def clear(self) -> None:
        """The game on the screen counts again only if its result changes."""
        with self._lock:
            self.look()
            self._store.clear()

    def correct_name(self, old: object, new: object) -> None:
        """Under another person's name, the two become one. Raises SetupError."""
        check_names([new])
        people, name = people_in(self._store.results), str(new).strip()
        if not (person := next((each for each in people if each.name == old), None)):
            raise SetupError(f"Nobody in the standings is called {old!r}.", reason="no_person")
        namesakes = (p for p in people if p is not person and name_key(p.name) == name_key(name))
        if any(other.shares.keys() & person.shares.keys() for other in namesakes):
            problem = f"{old} and {name} played in one game, so they are two people."
            raise SetupError(problem, reason="two_people", old=old, new=name)
        results = self._store.results
        self._store.correct_name(
            {(results[n].id, own.name) for n, own in person.shares.items()}, name
        )

    def close(self) -> None:
        self.look()
        self._store.save()

    def _entered(self, game: LiveGame[Any], is_resumed: bool) -> _Followed | None:
        """Every game at a real table has a recorder, if only for its score. The demo has none."""
        if game.recorder is None:
            return None
        folder, started, name = game.recorder.folder.absolute(), "", game.umpire.game.name
        if game.recorder.has_begun:
            if (entry := describe(folder)).is_check or entry.is_video:
                return None
            started = entry.started
        earlier = [r for r in self._store.results if (r.game, r.started) == (name, started)]
        earlier.sort(key=lambda result: result.folder == str(folder))
        if is_resumed and earlier:
            return _Followed(game, replace(earlier[-1], folder=str(folder)))
        return _Followed(game, Result(uuid4().hex, name, started, str(folder)))

    def _result_of(self, umpire: Umpire[Any], earlier: Result) -> Result:
        """A game counts from its first call, so that a false start is no game played."""
        calls, page = umpire.ledger.calls.values(), type(umpire.game).page
        shares_of = page().shares_of if page else plain_shares
        has_begun = umpire.state.winner is not None or any(c.stands or c.is_unsure for c in calls)
        verdicts = sum(isinstance(each, AnyVerdict) for call in calls for each in call.follow_ups)
        return replace(earlier, shares=shares_of(umpire) if has_begun else (), verdicts=verdicts)

    def _take_later_verdicts(self) -> None:
        """A call can still be overruled in its recording, after the game has ended."""
        for result in {each.folder: each for each in self._store.results}.values():
            folder = Path(result.folder)
            stamp = size_and_time(folder / LOG_FILE)
            if self._logs.get(result.id) == stamp or not stamp[0] or is_in_use(folder):
                continue
            self._logs[result.id] = stamp
            with suppress(BadInput, OSError):  # A recording that is lost leaves its result as is.
                lines = readable_lines(folder / LOG_FILE)
                verdicts = sum(line.get("type") == "verdict" for line in lines)
                if verdicts > result.verdicts and describe(folder).started == result.started:
                    umpire = played_through(self._games, folder, lambda _: None)
                    self._replace(result, self._result_of(umpire, result))

    def _replace(self, old: Result, new: Result) -> None:
        """The standings may have been cleared while the recording was read."""
        with self._lock:
            if any(each.id == old.id for each in self._store.results):
                self._store.put(new)
