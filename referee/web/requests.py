"""Carries out or refuses a request of the page, and holds the actions of every game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from engine.errors import EventError, SetupError
from referee.errors import BadInput
from referee.files.documents import excess_of
from referee.live.game import LiveGame
from referee.live.session import DEVICE_SETTINGS, G, Session
from referee.storage.recording_store import leftovers_in_words

Request = Mapping[str, Any]
V = TypeVar("V", bound=Session[Any])
Action = Callable[[V, Request], object]


class Refusal(Exception):
    """The page has its own words for each `code`. The message is for programs.

    It fills them in with the `values`. A `reason` among those tells apart the causes of one code.
    """

    def __init__(self, code: str, message: str, **values: object) -> None:
        super().__init__(message)
        self.code, self.values = code, values


def refusal_of(error: Exception, code: str = "bad_input") -> Refusal:
    """An error keeps its own code and values, if it has any."""
    values = getattr(error, "values", {})
    if not values and isinstance(error, EventError | SetupError):
        values = {"reason": "request" if isinstance(error, EventError) else "table"}
    return Refusal(getattr(error, "code", code), str(error), **values)


def malformed(message: str) -> Refusal:
    """Only a program sends such a request, or a page that is out of date."""
    return Refusal("bad_input", message, reason="request")


@dataclass(frozen=True)
class Actions(Generic[V]):
    """A game adds its own actions to those that all have.

    A phone may ask only for those `in_play` and `anywhere`. Those `in_play` get the live game,
    held at the present. Those `in_set_up` are refused once a game has begun. One of those
    `on_the_host` must be "start".
    """

    in_play: Mapping[str, Callable[[Any, Request], object]]
    anywhere: Mapping[str, Action[V]]
    in_set_up: Mapping[str, Action[V]]
    on_the_host: Mapping[str, Action[V]]

    def __call__(self, session: V, request: object, is_host: bool) -> None:
        """Carries out a request. Raises Refusal."""
        in_play = dict.fromkeys(self.in_play, self._in_play)
        anywhere = {**in_play, **self.anywhere, **_PAUSING, "rematch": self._rematch}
        actions: Mapping[str, Action[V]] = {
            **anywhere,
            **_HOUSEKEEPING,
            **self.in_set_up,
            **self.on_the_host,
        }
        name = request.get("do") if isinstance(request, dict) else None
        if not isinstance(request, dict) or not isinstance(name, str) or name not in actions:
            raise Refusal("unknown", f'Send an object whose "do" is one of {", ".join(actions)}.')
        if excess := excess_of(request):
            raise malformed(f"The request {excess}.")
        if not is_host and name not in anywhere:
            raise Refusal("host_only", "That can only be done on the referee's own computer.")
        try:
            with session.lock:
                if name in self.in_set_up:
                    require_set_up(session)
                actions[name](session, request)
        except (SetupError, EventError, BadInput) as error:
            raise refusal_of(error) from None

    def _in_play(self, session: V, request: Request) -> None:
        with (game := game_on(session)).at_present():
            self.in_play[request["do"]](game, request)

    def _rematch(self, session: V, request: Request) -> None:
        if session.game is None:
            raise Refusal("not_now", "No game has been played.", reason="no_game")
        require_no_game_on(session)
        session.devices.drop_withdrawn()
        self.on_the_host["start"](session, request)


def command_in(request: Request, game: LiveGame[Any], kind: str | None = None) -> Any:
    """Returns the command that the request's `do` names, or that of this `kind`, once checked."""
    rules = game.umpire.game.at(replace(game.umpire.game.table, setup=game.state.setup))
    command = rules.codec.read({**request, "type": kind or request["do"], "t": 0})
    rules.checker()(command)
    return command


def obey(game: LiveGame[Any], request: Request) -> None:
    game.obey(command_in(request, game))


def require_latest(request: Request, latest: int | None) -> None:
    """A request may name the ruling that it was pressed for, since two people may tap at once."""
    if request.get("call", latest) != latest:
        raise Refusal("stale", "That call has been replaced.")


def game_on(session: Session[G]) -> G:
    if session.game is None or session.game.is_over:
        raise Refusal("not_now", "No game is on.", reason="no_game")
    return session.game


def require_set_up(session: Session[Any]) -> None:
    if session.game is not None:
        raise Refusal("not_now", "End the game first.", reason="game_on")


def require_no_game_on(session: Session[Any]) -> None:
    if session.game and not session.game.is_over and not session.game.has_winner:
        raise Refusal("not_now", "A game is on.", reason="game_on")


def require_microphone(session: Session[Any]) -> None:
    if session.devices.microphone is None or session.devices.microphone.fault:
        raise Refusal("no_microphone", "Choose a microphone that works first.")


def distinct(names: Sequence[str]) -> Sequence[str]:
    if not all(names) or len(set(names)) < len(names):
        raise Refusal("names", "Give each player a name of their own.")
    return names


def _settings(session: Session[Any], request: Request) -> None:
    changes = {name: value for name, value in request.items() if name != "do"}
    if changes.keys() & {*DEVICE_SETTINGS, "record"}:
        require_set_up(session)
    try:
        session.change_settings(changes)
    except SetupError as error:
        raise refusal_of(error, "address" if "cameras" in changes else "bad_input") from None


def _pin(session: Session[Any], request: Request) -> None:
    session.user_data.recordings.pin(str(request.get("name")), bool(request.get("pinned")))
    session.tidy()


def _delete(session: Session[Any], request: Request) -> None:
    left = session.user_data.recordings.delete(str(request.get("name")))
    session.tidy()
    if left:
        session.warn(leftovers_in_words(left))


def _end(session: Session[Any], _: Request) -> None:
    game_on(session).end()
    session.tidy()


def _pause_or_resume(session: Session[Any], request: Request) -> None:
    game = game_on(session)
    if not isinstance(holder := request.get("by"), str | None):
        raise malformed('Give "by" as text.')
    if request["do"] == "pause":
        game.pauses.hold(holder)
    elif holder is None:
        game.pauses.play_on()
    else:
        game.pauses.release(holder)
    game.catch_up()


def _new_group(session: Session[Any], _: Request) -> None:
    session.back_to_set_up()
    session.stop_practice()
    session.start_a_new_group()


def _resume_game(session: Session[Any], request: Request) -> None:
    require_set_up(session)
    session.resume(session.user_data.recordings.find(str(request.get("name"))))


_PAUSING = dict.fromkeys(("pause", "resume"), _pause_or_resume)
_HOUSEKEEPING: Mapping[str, Action[Session[Any]]] = {
    "new_group": _new_group,
    "resume_game": _resume_game,
    "settings": _settings,
    "look": lambda session, _: session.look_for_devices(),
    "test_sound": lambda session, _: session.announcer.try_out(),
    "stop_practice": lambda session, _: session.stop_practice(),
    "end": _end,
    "set_up": lambda session, _: session.back_to_set_up(),
    "pin": _pin,
    "delete": _delete,
}
