"""How a request of the page is carried out or refused, and those that both games have."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from engine.errors import EventError, SetupError
from referee.errors import BadInput
from referee.files.documents import excess_of
from referee.live.session import DEVICE_SETTINGS, G, Session
from referee.storage.recording_store import left_in_words

Request = Mapping[str, Any]
V = TypeVar("V", bound=Session[Any])
Actions = Mapping[str, Callable[[V, Request], object]]


class Refusal(Exception):
    """The page has its own words for each `code`, and shows the message for any other."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def carry_out(
    venue: V, request: object, is_host: bool, anywhere: Actions[V], on_the_host: Actions[V]
) -> None:
    """Raises Refusal."""
    actions = {**anywhere, **on_the_host}
    name = request.get("do") if isinstance(request, dict) else None
    if not isinstance(request, dict) or not isinstance(name, str) or name not in actions:
        raise Refusal("unknown", f'Send an object whose "do" is one of {", ".join(actions)}.')
    if excess := excess_of(request):
        raise Refusal("bad_input", f"The request {excess}.")
    if not is_host and name not in anywhere:
        raise Refusal("host_only", "That can only be done on the referee's own computer.")
    try:
        with venue.lock:
            actions[name](venue, request)
    except (SetupError, EventError, BadInput) as error:
        raise Refusal(getattr(error, "code", "bad_input"), str(error)) from None


def game_on(venue: Session[G]) -> G:
    if venue.game is None or venue.game.is_over:
        raise Refusal("not_now", "No game is on.")
    return venue.game


def require_set_up(venue: Session[Any]) -> None:
    if venue.game is not None:
        raise Refusal("not_now", "End the game first.")


def require_no_game_on(venue: Session[Any]) -> None:
    if venue.game and not venue.game.is_over and not venue.game.has_winner:
        raise Refusal("not_now", "A game is on.")


def require_microphone(venue: Session[Any]) -> None:
    require_set_up(venue)
    if venue.rig.microphone is None or venue.rig.microphone.fault:
        raise Refusal("no_microphone", "Choose a microphone that works first.")


def distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    if not all(names) or len(set(names)) < len(names):
        raise Refusal("names", "Give each player a name of their own.")
    return names


def _settings(venue: Session[Any], request: Request) -> None:
    changes = {name: value for name, value in request.items() if name != "do"}
    if changes.keys() & {*DEVICE_SETTINGS, "record"}:
        require_set_up(venue)
    try:
        venue.change_settings(changes)
    except SetupError as error:
        raise Refusal("address" if "cameras" in changes else "bad_input", str(error)) from None


def _pin(venue: Session[Any], request: Request) -> None:
    venue.home.recordings.pin(str(request.get("name")), bool(request.get("pinned")))
    venue.tidy()


def _delete(venue: Session[Any], request: Request) -> None:
    left = venue.home.recordings.delete(str(request.get("name")))
    venue.tidy()
    if left:
        venue.warn(left_in_words(left))


def _end(venue: Session[Any], _: Request) -> None:
    game_on(venue).end()
    venue.tidy()


HOUSEKEEPING: Actions[Session[Any]] = {
    "settings": _settings,
    "look": lambda venue, _: venue.look_for_devices(),
    "test_sound": lambda venue, _: venue.sounds.play("buzzer"),
    "stop_practice": lambda venue, _: venue.stop_practice(),
    "end": _end,
    "set_up": lambda venue, _: venue.back_to_set_up(),
    "pin": _pin,
    "delete": _delete,
}
