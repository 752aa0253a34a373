"""What Taco Cat's page may ask for. Each request is a JSON object whose `do` names one of these."""

from engine.codec import from_json
from engine.errors import SetupError
from engine.events import Command, SetPlayers
from engine.tacocat import check_event
from referee.games.tacocat.live.draft import USUAL_PILE, read_names
from referee.games.tacocat.live.session import TacoCatSession
from referee.live.game import LiveGame
from referee.pipeline.resuming import resumed
from referee.table_keys import read_pile
from referee.web.requests import (
    HOUSEKEEPING,
    Actions,
    Refusal,
    Request,
    carry_out,
    distinct,
    game_on,
    require_microphone,
    require_no_game_on,
    require_set_up,
)


def act(evening: TacoCatSession, request: object, is_host: bool) -> None:
    """Raises Refusal."""
    carry_out(evening, request, is_host, _AT_THE_TABLE, _ON_THE_HOST)


def _command(game: LiveGame, kind: str, request: Request) -> Command:
    command = from_json({**request, "type": kind, "t": 0})
    assert isinstance(command, Command)
    check_event(game.state.setup, command)
    return command


def _answer(evening: TacoCatSession, request: Request) -> None:
    """A request that names its `call` is for that one: two people may tap at once."""
    game = game_on(evening)
    with game.lock:
        latest = game.board.call.number if game.board.call else None
        if request.get("call", latest) != latest:
            raise Refusal("stale", "That call has been replaced.")
        if request["do"] != "overrule":
            game.obey(_command(game, request["do"], request))
        else:
            _command(game, "give_pile", request)
            game.overrule(request["player"])


def _pause(evening: TacoCatSession, _: Request) -> None:
    game_on(evening).pauses.is_asked = True


def _set_players(evening: TacoCatSession, request: Request) -> None:
    game, names = game_on(evening), distinct(read_names(request.get("players")))
    change = _command(game, "set_players", {**request, "players": list(names)})
    assert isinstance(change, SetPlayers)
    read_pile(request.get("pile"))
    if change.seats is None:
        raise Refusal("bad_input", 'Give "seats" for the players.')
    if game.state.pile:
        raise Refusal("mid_pile", "Players change between piles.")
    evening.change_players(change)


def _table(evening: TacoCatSession, request: Request) -> None:
    require_set_up(evening)
    if request.keys() & {"seats", "pile"}:
        evening.stop_practice()
    draft = evening.draft.changed(request)
    if own := evening.editions.saved.get(str(request.get("edition"))):
        draft = draft.with_edition(*own)
    evening.set_draft(draft)


def _save_edition(evening: TacoCatSession, request: Request) -> None:
    require_set_up(evening)
    evening.save_edition(request)


def _delete_edition(evening: TacoCatSession, request: Request) -> None:
    """Its taught cards stay, for an edition of the same name."""
    require_set_up(evening)
    evening.editions.delete(name := str(request.get("name")))
    if evening.draft.edition.name == name:
        evening.set_draft(evening.draft.changed({"edition": "classic"}))


def _card(evening: TacoCatSession, request: Request) -> tuple[str, str]:
    require_set_up(evening)
    edition, card = evening.draft.edition, request.get("card")
    if card not in edition.labels:
        raise Refusal("bad_input", f'Give a "card" of {", ".join(edition.labels)}.')
    return edition.name, str(card)


def _teach(evening: TacoCatSession, request: Request) -> None:
    card, pile = _card(evening, request), evening.draft.pile or USUAL_PILE
    picture = next((feed.picture for feed in evening.rig.cameras), None)
    if picture is None:
        raise Refusal("not_now", "Choose a camera first.")
    if not evening.album.teach(*card, picture.image, pile):
        raise Refusal("no_card", "No card shows in the pile's box.")


def _practise_gestures(evening: TacoCatSession, _: Request) -> None:
    require_set_up(evening)
    evening.practise_gestures()


def _try_chant(evening: TacoCatSession, _: Request) -> None:
    require_microphone(evening)
    if not evening.try_chant():
        raise Refusal("teach_first", "This chant cannot be heard until it has been taught.")


def _teach_chant(evening: TacoCatSession, _: Request) -> None:
    require_microphone(evening)
    evening.teach_chant()


def _forget_chant(evening: TacoCatSession, _: Request) -> None:
    require_set_up(evening)
    evening.stop_practice()
    evening.chanting.book.forget(evening.draft.edition)
    evening.chanting.forget_voices()


def _practise(evening: TacoCatSession, _: Request) -> None:
    require_set_up(evening)
    if not evening.rig.cameras:
        raise Refusal("not_now", "Choose a camera first.")
    evening.practise()


def _start(evening: TacoCatSession, _: Request) -> None:
    require_no_game_on(evening)
    draft = evening.draft
    distinct(draft.names)
    if evening.rig.cameras and draft.pile is None:
        raise Refusal("no_pile", "Mark the pile first.")
    try:
        evening.start()
    except SetupError as error:
        raise Refusal("deal" if "deal" in draft.others else "bad_input", str(error)) from None


def _new_group(evening: TacoCatSession, _: Request) -> None:
    evening.back_to_set_up()
    evening.stop_practice()
    evening.proposal = None
    evening.chanting.forget_voices()
    evening.set_draft(evening.draft.for_a_new_group())


def _resume_game(evening: TacoCatSession, request: Request) -> None:
    require_set_up(evening)
    folder = evening.home.recordings.find(str(request.get("name")))
    evening.resume(folder, resumed(folder, evening.warn))


def _rematch(evening: TacoCatSession, request: Request) -> None:
    if evening.game is None:
        raise Refusal("not_now", "No game has been played.")
    _start(evening, request)


_AT_THE_TABLE: Actions[TacoCatSession] = {
    **dict.fromkeys(("undo", "confirm", "give_pile", "set_cards", "overrule"), _answer),
    "pause": _pause,
    "resume": lambda evening, _: game_on(evening).pauses.play_on(),
    "rematch": _rematch,
}
_ON_THE_HOST: Actions[TacoCatSession] = {
    **HOUSEKEEPING,
    "table": _table,
    "practise": _practise,
    "practise_gestures": _practise_gestures,
    "try_chant": _try_chant,
    "teach_chant": _teach_chant,
    "forget_chant": _forget_chant,
    "save_edition": _save_edition,
    "delete_edition": _delete_edition,
    "teach": _teach,
    "forget": lambda evening, request: evening.album.forget(*_card(evening, request)),
    "start": _start,
    "set_players": _set_players,
    "new_group": _new_group,
    "resume_game": _resume_game,
}
