"""These actions lead from one game to another. Only the referee's own computer may ask for them."""

from collections.abc import Callable, Mapping

from engine.errors import SetupError
from referee.errors import BadInput
from referee.storage.game_files import TABLE_FILE
from referee.web.front.lobby import Lobby
from referee.web.requests import Refusal, Request, refusal_of, require_no_game_on, require_set_up


def _open_game(lobby: Lobby, request: Request) -> None:
    if (name := request.get("game")) not in lobby.offered:
        raise Refusal("bad_input", f'Give "game" as one of {", ".join(lobby.offered)}.')
    _require_nothing_to_lose(lobby)
    lobby.open_game(str(name))


def _demo(lobby: Lobby, _: Request) -> None:
    _require_nothing_to_lose(lobby)
    lobby.play_demo()


def _resume_game(lobby: Lobby, request: Request) -> None:
    """The recording may be of any game, whose own action then resumes it."""
    _require_nothing_to_lose(lobby)
    folder = lobby.session.user_data.recordings.find(str(request.get("name")))
    game = lobby.games.read(folder / TABLE_FILE, lambda _: None)
    if not (page := type(game).page):
        raise BadInput(folder, f"{game.title} is not played on the page.")
    lobby.begin_in(game.name, lambda session: page().actions(session, request, True))


def _without_camera(lobby: Lobby, _: Request) -> None:
    with (session := lobby.session).lock:
        require_set_up(session)
        session.do_without_camera()


def _new_group(lobby: Lobby, request: Request) -> None:
    """A new group's Ana is not the last group's, so the standings go with the names."""
    session = lobby.session
    if not (page := session.plays and lobby.games[session.plays].page):
        raise Refusal("not_now", "Choose a game first.")
    page().actions(session, request, True)
    lobby.evening.clear()


def _rename_in_evening(lobby: Lobby, request: Request) -> None:
    try:
        lobby.evening.correct_name(request.get("name"), request.get("to"))
    except SetupError as error:
        raise refusal_of(error) from None


def _quit(lobby: Lobby, _: Request) -> None:
    lobby.is_quitting = True


def _require_nothing_to_lose(lobby: Lobby) -> None:
    """A second tab that still shows the home page must not break off a game."""
    if not lobby.is_demo:
        require_no_game_on(lobby.session)


ACTIONS: Mapping[str, Callable[[Lobby, Request], object]] = {
    "home": lambda lobby, _: lobby.go_home(),
    "open_game": _open_game,
    "demo": _demo,
    "resume_game": _resume_game,
    "without_camera": _without_camera,
    "fetch_again": lambda lobby, _: lobby.supplies.try_again(),
    "new_group": _new_group,
    "clear_evening": lambda lobby, _: lobby.evening.clear(),
    "rename_in_evening": _rename_in_evening,
    "quit": _quit,
}
# These wait for the models first, so that no game stops to fetch one.
BEGINNINGS = ("start", "check_table")
# The demo has no table of its own to set up.
IN_THE_DEMO = {**ACTIONS, **dict.fromkeys(("set_up", "new_group"), ACTIONS["home"])}
