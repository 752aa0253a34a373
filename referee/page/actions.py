"""What the page may ask for. Each request is a JSON object whose `do` names one of these."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.codec import from_json
from engine.errors import EventError, SetupError
from engine.events import Command, SetPlayers
from engine.tacocat import check_event
from referee.errors import BadInput
from referee.live.draft import USUAL_PILE, read_names
from referee.live.editions import EditionError
from referee.live.evening import Evening
from referee.live.game import LiveGame
from referee.live.resuming import resumed
from referee.table import read_pile

Request = Mapping[str, Any]
Action = Callable[[Evening, Request], object]


class Refusal(Exception):
    """The page has its own words for each `code`, and shows the message for any other."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def act(evening: Evening, request: object, is_host: bool) -> None:
    """Raises Refusal."""
    name = request.get("do") if isinstance(request, dict) else None
    if not isinstance(request, dict) or not isinstance(name, str) or name not in _ALL:
        raise Refusal("unknown", f'Send an object whose "do" is one of {", ".join(_ALL)}.')
    if not is_host and name not in _AT_THE_TABLE:
        raise Refusal("host_only", "That can only be done on the referee's own computer.")
    try:
        with evening.lock:
            _ALL[name](evening, request)
    except EditionError as error:
        raise Refusal(error.code, str(error)) from None
    except (SetupError, EventError, BadInput) as error:
        raise Refusal("bad_input", str(error)) from None


def _game(evening: Evening) -> LiveGame:
    if evening.game is None or evening.game.is_over:
        raise Refusal("not_now", "No game is on.")
    return evening.game


def _require_set_up(evening: Evening) -> None:
    if evening.game is not None:
        raise Refusal("not_now", "End the game first.")


def _command(game: LiveGame, kind: str, request: Request) -> Command:
    command = from_json({**request, "type": kind, "t": 0})
    assert isinstance(command, Command)
    check_event(game.state.setup, command)
    return command


def _answer(evening: Evening, request: Request) -> None:
    """A request that names its `call` is for that one: two people may tap at once."""
    game = _game(evening)
    with game.lock:
        latest = game.board.call.number if game.board.call else None
        if request.get("call", latest) != latest:
            raise Refusal("stale", "That call has been replaced.")
        if request["do"] != "overrule":
            game.obey(_command(game, request["do"], request))
        else:
            _command(game, "give_pile", request)
            game.overrule(request["player"])


def _pause(evening: Evening, _: Request) -> None:
    _game(evening).pauses.is_asked = True


def _set_players(evening: Evening, request: Request) -> None:
    game, names = _game(evening), _distinct(read_names(request.get("players")))
    change = _command(game, "set_players", {**request, "players": list(names)})
    assert isinstance(change, SetPlayers)
    read_pile(request.get("pile"))
    if change.seats is None:
        raise Refusal("bad_input", 'Give "seats" for the players.')
    if game.state.pile:
        raise Refusal("mid_pile", "Players change between piles.")
    evening.change_players(change)


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    if not all(names) or len(set(names)) < len(names):
        raise Refusal("names", "Give each player a name of their own.")
    return names


def _settings(evening: Evening, request: Request) -> None:
    changes = {name: value for name, value in request.items() if name != "do"}
    if changes.keys() & {"cameras", "microphone", "listen", "record"}:
        _require_set_up(evening)
    try:
        evening.change_settings(changes)
    except SetupError as error:
        raise Refusal("address" if "cameras" in changes else "bad_input", str(error)) from None


def _table(evening: Evening, request: Request) -> None:
    _require_set_up(evening)
    if request.keys() & {"seats", "pile"}:
        evening.stop_practice()
    draft = evening.draft.changed(request)
    if own := evening.editions.saved.get(str(request.get("edition"))):
        draft = draft.with_edition(*own)
    evening.set_draft(draft)


def _save_edition(evening: Evening, request: Request) -> None:
    _require_set_up(evening)
    evening.set_draft(evening.draft.with_edition(*evening.editions.save(request)))


def _delete_edition(evening: Evening, request: Request) -> None:
    """Its taught cards stay, for an edition of the same name."""
    _require_set_up(evening)
    evening.editions.delete(name := str(request.get("name")))
    if evening.draft.edition.name == name:
        evening.set_draft(evening.draft.changed({"edition": "classic"}))


def _card(evening: Evening, request: Request) -> tuple[str, str]:
    _require_set_up(evening)
    edition, card = evening.draft.edition, request.get("card")
    if card not in edition.labels:
        raise Refusal("bad_input", f'Give a "card" of {", ".join(edition.labels)}.')
    return edition.name, str(card)


def _teach(evening: Evening, request: Request) -> None:
    card, pile = _card(evening, request), evening.draft.pile or USUAL_PILE
    picture = next((feed.picture for feed in evening.rig.cameras), None)
    if picture is None:
        raise Refusal("not_now", "Choose a camera first.")
    if not evening.album.teach(*card, picture.image, pile):
        raise Refusal("no_card", "No card shows in the pile's box.")


def _practise_gestures(evening: Evening, _: Request) -> None:
    _require_set_up(evening)
    evening.practise_gestures()


def _practise(evening: Evening, _: Request) -> None:
    _require_set_up(evening)
    if not evening.rig.cameras:
        raise Refusal("not_now", "Choose a camera first.")
    evening.practise()


def _start(evening: Evening, _: Request) -> None:
    game, draft = evening.game, evening.draft
    if game and not game.is_over and game.state.winner is None:
        raise Refusal("not_now", "A game is on.")
    _distinct(draft.names)
    if evening.rig.cameras and draft.pile is None:
        raise Refusal("no_pile", "Mark the pile first.")
    try:
        evening.start()
    except SetupError as error:
        raise Refusal("deal" if "deal" in draft.others else "bad_input", str(error)) from None


def _new_group(evening: Evening, _: Request) -> None:
    evening.back_to_set_up()
    evening.stop_practice()
    evening.proposal = None
    evening.set_draft(evening.draft.for_a_new_group())


def _resume_game(evening: Evening, request: Request) -> None:
    _require_set_up(evening)
    folder = evening.home.shelf.find(str(request.get("name")))
    evening.resume(folder, resumed(folder, evening.warn))


def _pin(evening: Evening, request: Request) -> None:
    evening.home.shelf.pin(str(request.get("name")), bool(request.get("pinned")))
    evening.tidy()


def _delete(evening: Evening, request: Request) -> None:
    evening.home.shelf.delete(str(request.get("name")))
    evening.tidy()


def _rematch(evening: Evening, request: Request) -> None:
    if evening.game is None:
        raise Refusal("not_now", "No game has been played.")
    _start(evening, request)


_AT_THE_TABLE: Mapping[str, Action] = {
    **dict.fromkeys(("undo", "confirm", "give_pile", "set_cards", "overrule"), _answer),
    "pause": _pause,
    "resume": lambda evening, _: _game(evening).pauses.play_on(),
    "rematch": _rematch,
}
_ALL: Mapping[str, Action] = {
    **_AT_THE_TABLE,
    "settings": _settings,
    "look": lambda evening, _: evening.look_for_devices(),
    "test_sound": lambda evening, _: evening.sounds.play("buzzer"),
    "table": _table,
    "practise": _practise,
    "practise_gestures": _practise_gestures,
    "save_edition": _save_edition,
    "delete_edition": _delete_edition,
    "teach": _teach,
    "forget": lambda evening, request: evening.album.forget(*_card(evening, request)),
    "stop_practice": lambda evening, _: evening.stop_practice(),
    "start": _start,
    "set_players": _set_players,
    "end": lambda evening, _: _game(evening).end(),
    "set_up": lambda evening, _: evening.back_to_set_up(),
    "new_group": _new_group,
    "resume_game": _resume_game,
    "pin": _pin,
    "delete": _delete,
}
