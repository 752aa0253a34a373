"""Taboo's page may ask for these. Each request is a JSON object whose `do` names one of these.

Several people have buttons, and the referee rules by itself meanwhile. So a request may name the
`deal` or the `call` that it was pressed for, and is refused if that is no longer the latest.
"""

from collections.abc import Mapping
from dataclasses import replace

from engine.taboo.events import StartTurn
from referee.errors import BadInput
from referee.games.taboo.live.draft import OWN, Team
from referee.games.taboo.live.enrolment import voice_name
from referee.games.taboo.live.session import TabooSession
from referee.web.requests import (
    Action,
    Actions,
    Refusal,
    Request,
    command_in,
    distinct,
    game_on,
    require_latest,
    require_microphone,
    require_no_game_on,
    require_set_up,
)


def take_deck(session: TabooSession, data: bytes, name: str) -> None:
    """Raises Refusal."""
    with session.lock:
        require_set_up(session)
        try:
            session.take_deck(data, name)
        except BadInput as error:
            raise Refusal("bad_input", str(error)) from None


def _give(session: TabooSession, request: Request) -> None:
    game = game_on(session)
    with game.at_present() as state:
        if state.turn is None:
            raise Refusal(
                "no_turn", "The turn is over. You can correct the score with its plus and minus."
            )
        if request.get("deal", len(state.deals)) != len(state.deals):
            raise Refusal("stale_card", "That card was already settled, so your tap did not count.")
        game.obey(command_in(request, game))


def _undo(session: TabooSession, request: Request) -> None:
    game = game_on(session)
    with game.at_present():
        require_latest(request, len(game.board.shown))
        game.obey(command_in(request, game))


def _confirm(session: TabooSession, request: Request) -> None:
    game = game_on(session)
    with game.at_present() as state:
        if state.suggested is None:
            raise Refusal("stale", "No suggestion is open.")
        require_latest(request, game.board.suggestion)
        game.obey(command_in(request, game))


def _set_score(session: TabooSession, request: Request) -> None:
    game = game_on(session)
    game.obey(command_in(request, game))


def _choose_speaker(session: TabooSession, request: Request) -> None:
    game = game_on(session)
    with game.at_present() as state:
        if state.turn or state.winner is not None:
            raise Refusal("not_now", "No turn is due.")
        players = state.setup.teams[state.next_team]
        if request.get("speaker") not in players:
            raise Refusal("bad_input", f'Give a "speaker" of {", ".join(players)}.')
        game.chosen_speaker = request["speaker"]


def _start_turn(session: TabooSession, request: Request) -> None:
    game = game_on(session)
    with game.at_present() as state:
        _choose_speaker(session, {"speaker": game.chosen_speaker or state.next_speaker, **request})
        speaker, game.chosen_speaker = game.chosen_speaker, None
        game.pauses.is_asked = False
        game.obey(StartTurn(0.0, speaker))


def _replay(session: TabooSession, request: Request) -> None:
    if (game := session.game) is None or session.sounds.is_replaying:
        raise Refusal("not_now", "Nothing can be played just now.")
    with game.at_present():
        if (clip := game.board.clip(number := request.get("call"))) is None:
            raise Refusal("no_sound", "I no longer have that sound.")
        session.sounds.replay(clip, f"heard/{number}")
        game.catch_up()


def _table(session: TabooSession, request: Request) -> None:
    require_set_up(session)
    session.set_draft(session.draft.changed(request))


def _player(session: TabooSession, request: Request) -> str:
    require_set_up(session)
    if not (player := request.get("player")) or player not in session.draft.players:
        raise Refusal("names", 'Give a "player" of one of the teams.')
    return str(player)


def _enrol(session: TabooSession, request: Request) -> None:
    require_microphone(session)
    session.enrolment.begin(_player(session, request))


def _forget_voice(session: TabooSession, request: Request) -> None:
    """Its player may have left the teams."""
    require_set_up(session)
    has_left = (name := request.get("player")) in session.enrolment.others(session.draft.players)
    session.enrolment.forget(str(name) if has_left else _player(session, request))


def _start(session: TabooSession, _: Request) -> None:
    require_no_game_on(session)
    draft = replace(session.draft, teams=tuple(map(Team.without_blanks, session.draft.teams)))
    distinct(draft.players)
    distinct(tuple(map(voice_name, session.enrolment.known(draft.players))))
    if len({team.name for team in draft.teams} - {""}) < len(draft.teams):
        raise Refusal("team_names", "Give each team a name of its own.")
    if draft.cards == OWN and session.own_deck is None:
        raise Refusal("no_deck", "Choose the file with your deck first.")
    session.set_draft(draft)
    session.start()


_AT_THE_TABLE: Mapping[str, Action[TabooSession]] = {
    **dict.fromkeys(("pass", "guessed", "buzz_in"), _give),
    "undo": _undo,
    "confirm": _confirm,
    "set_score": _set_score,
    "choose_speaker": _choose_speaker,
    "start_turn": _start_turn,
    "replay": _replay,
}
_ON_THE_HOST: Mapping[str, Action[TabooSession]] = {
    "table": _table,
    "enrol": _enrol,
    "forget_voice": _forget_voice,
    "start": _start,
}
act = Actions(_AT_THE_TABLE, _ON_THE_HOST)
