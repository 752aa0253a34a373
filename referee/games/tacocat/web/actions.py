"""These are the actions of Taco Cat's page. Each request is a JSON object whose `do` names one."""

from collections.abc import Callable
from dataclasses import replace

from engine.errors import SetupError
from engine.events import SetPlayers
from engine.tacocat import State
from referee.games.tacocat.live.draft import TableChanges
from referee.games.tacocat.live.game import LiveTacoCat
from referee.games.tacocat.live.session import TacoCatSession
from referee.games.tacocat.web.view import UNDOING
from referee.tables.keys import read_pile
from referee.web.requests import (
    Actions,
    Refusal,
    Request,
    command_in,
    distinct,
    game_on,
    malformed,
    obey,
    refusal_of,
    require_latest,
    require_microphone,
    require_no_game_on,
)
from vision.setup.practice import Practice


def _answer(game: LiveTacoCat, request: Request) -> None:
    require_latest(request, game.board.latest)
    if request["do"] == "overrule":
        game.overrule(command_in(request, game, "give_pile").player)
    elif request["do"] == "undo":
        UNDOING.undo(game)
    elif request["do"] == "redo":
        UNDOING.redo(game)
    else:
        obey(game, request)


def _set_players(session: TacoCatSession, request: Request) -> None:
    game, names = game_on(session), TableChanges.read({"names": request.get("players")}).names
    change = command_in({**request, "players": list(distinct(names))}, game)
    read_pile(request.get("pile"))
    if change.seats is None:
        raise malformed('Give "seats" for the players.')
    if game.state.pile:
        raise Refusal("mid_pile", "Players change between piles.")
    if "renamed" not in request:
        change = replace(change, renamed=_corrected_names(game.state, change))
    session.change_players(change)


def _corrected_names(state: State, change: SetPlayers) -> tuple[tuple[str, str], ...]:
    """A new name that has the place of one that is gone, with nobody more or less, corrects it."""
    old, new = state.setup.players, change.players
    pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    return tuple((was, now) for was, now in pairs if was not in new and now not in old)


def _table(session: TacoCatSession, request: Request) -> None:
    is_another_count = len(session.draft.changed(request).names) != len(session.draft.names)
    if is_another_count or request.keys() & {"seats", "pile"}:
        session.stop_practice()
    draft = session.draft.changed(request)
    if own := session.editions.saved.get(str(request.get("edition"))):
        draft = draft.with_edition(*own)
    session.set_draft(draft)


def _delete_edition(session: TacoCatSession, request: Request) -> None:
    """The edition's taught cards stay, for a later one of the same name."""
    session.editions.delete(name := str(request.get("name")))
    if session.draft.edition.name == name:
        session.set_draft(session.draft.changed({"edition": "classic"}))


def _card(session: TacoCatSession, request: Request) -> tuple[str, str]:
    edition, card = session.draft.edition, request.get("card")
    if card not in edition.labels:
        raise malformed(f'Give a "card" of {", ".join(edition.labels)}.')
    return edition.name, str(card)


def _teach(session: TacoCatSession, request: Request) -> None:
    card = _card(session, request)
    picture = next((feed.picture for feed in session.devices.cameras), None)
    if picture is None:
        raise Refusal("not_now", "Choose a camera first.", reason="no_camera")
    if not session.taught_cards.teach(*card, picture.image, session.draft.pile_in(picture.image)):
        raise Refusal(
            "no_card",
            "I see no card's four edges in the box. "
            "Lay one there alone, on a ground of another colour.",
        )


def _try_chant(session: TacoCatSession, _: Request) -> None:
    require_microphone(session)
    if not session.try_chant():
        raise Refusal("teach_first", "This chant cannot be heard until it has been taught.")


def _teach_chant(session: TacoCatSession, _: Request) -> None:
    require_microphone(session)
    session.teach_chant()


def _forget_chant(session: TacoCatSession, _: Request) -> None:
    session.stop_practice()
    session.chant_setup.enrolled.forget(session.draft.edition)
    session.chant_setup.forget_voices()


def _practise(session: TacoCatSession, _: Request) -> None:
    if not session.devices.cameras:
        raise Refusal("not_now", "Choose a camera first.", reason="no_camera")
    session.practise()


def _check_table(session: TacoCatSession, _: Request) -> None:
    camera = next(iter(session.devices.cameras), None)
    if camera is None or camera.fault:
        raise Refusal("no_camera", "Choose a camera that works first.")
    if not session.can_check:
        raise Refusal("not_now", "End the game first.", reason="game_on")
    _with_the_table(session, session.check_table)


def _practice_on(session: TacoCatSession) -> Practice:
    if not isinstance(practice := session.runner.practice, Practice):
        raise Refusal("not_now", "No practice round is on.", reason="no_practice")
    return practice


def _start(session: TacoCatSession, _: Request) -> None:
    require_no_game_on(session)
    _with_the_table(session, session.start)


def _with_the_table(session: TacoCatSession, begin: Callable[[], None]) -> None:
    session.stop_practice()  # It may yet change the seats.
    draft = session.draft
    distinct(draft.names)
    if session.devices.cameras and draft.pile is None:
        raise Refusal(
            "no_pile",
            "I do not know where the pile is. Play the practice round, or drag the box onto it.",
        )
    # A rematch keeps the table of the game before, whose file may leave a player unseen.
    if session.devices.cameras and draft.unplaced and session.game is None:
        raise Refusal(
            "no_seat",
            "I do not know where everyone sits. "
            "Play the practice round, or drag each name with a “?” to its place.",
        )
    try:
        begin()
    except SetupError as error:
        raise refusal_of(error, "deal" if "deal" in draft.others else "bad_input") from None


act = Actions[TacoCatSession](
    in_play=dict.fromkeys(
        ("undo", "redo", "confirm", "give_pile", "set_cards", "overrule"), _answer
    ),
    anywhere={},
    in_set_up={
        "table": _table,
        "practise": _practise,
        "skip_player": lambda session, _: _practice_on(session).skip(),
        "player_before": lambda session, _: _practice_on(session).go_back(),
        "practise_gestures": lambda session, _: session.practise_gestures(),
        "try_chant": _try_chant,
        "teach_chant": _teach_chant,
        "forget_chant": _forget_chant,
        "save_edition": TacoCatSession.save_edition,
        "delete_edition": _delete_edition,
        "teach": _teach,
        "forget": lambda session, request: session.taught_cards.forget(*_card(session, request)),
    },
    on_the_host={"start": _start, "set_players": _set_players, "check_table": _check_table},
)
