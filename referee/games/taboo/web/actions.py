"""What Taboo's page may ask for. Each request is a JSON object whose `do` names one of these.

Several people have buttons, and the referee rules by itself meanwhile. So a request may name the
`deal` or the `call` that it was pressed for, and is refused if that is no longer the latest.
"""

from dataclasses import replace

from engine.codec import TABOO
from engine.taboo.events import Command, StartTurn
from engine.taboo.game import check_event
from referee.errors import BadInput
from referee.games.taboo.live.draft import OWN, Team
from referee.games.taboo.live.enrolment import voice_name
from referee.games.taboo.live.game import LiveGame
from referee.games.taboo.live.resuming import resumed
from referee.games.taboo.live.session import TabooSession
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


def act(evening: TabooSession, request: object, is_host: bool) -> None:
    """Raises Refusal."""
    carry_out(evening, request, is_host, _AT_THE_TABLE, _ON_THE_HOST)


def take_deck(evening: TabooSession, data: bytes, name: str) -> None:
    """Raises Refusal."""
    with evening.lock:
        require_set_up(evening)
        try:
            evening.take_deck(data, name)
        except BadInput as error:
            raise Refusal("bad_input", str(error)) from None


def _command(game: LiveGame, request: Request) -> Command:
    command: Command = TABOO.read({**request, "type": request["do"], "t": 0})
    check_event(game.state.setup, command)
    return command


def _require_latest(request: Request, key: str, latest: int | None, code: str) -> None:
    if request.get(key, latest) != latest:
        raise Refusal(code, f"That {key} has been replaced.")


def _give(evening: TabooSession, request: Request) -> None:
    game = game_on(evening)
    with game.at_present() as state:
        if state.turn is None:
            raise Refusal("no_turn", "No turn is under way.")
        _require_latest(request, "deal", len(state.deals), "stale_card")
        game.obey(_command(game, request))


def _undo(evening: TabooSession, request: Request) -> None:
    game = game_on(evening)
    with game.at_present():
        _require_latest(request, "call", len(game.board.calls), "stale")
        game.obey(_command(game, request))


def _confirm(evening: TabooSession, request: Request) -> None:
    game = game_on(evening)
    with game.at_present():
        if game.board.suggestion is None:
            raise Refusal("stale", "No suggestion is open.")
        _require_latest(request, "call", game.board.suggestion.number, "stale")
        game.obey(_command(game, request))


def _set_score(evening: TabooSession, request: Request) -> None:
    game = game_on(evening)
    game.obey(_command(game, request))


def _choose_speaker(evening: TabooSession, request: Request) -> None:
    game = game_on(evening)
    with game.at_present() as state:
        if state.turn or state.winner is not None:
            raise Refusal("not_now", "No turn is due.")
        players = state.setup.teams[state.next_team]
        if request.get("speaker") not in players:
            raise Refusal("bad_input", f'Give a "speaker" of {", ".join(players)}.')
        game.chosen_speaker = request["speaker"]


def _start_turn(evening: TabooSession, request: Request) -> None:
    game = game_on(evening)
    with game.at_present() as state:
        _choose_speaker(evening, {"speaker": game.chosen_speaker or state.next_speaker, **request})
        speaker, game.chosen_speaker = game.chosen_speaker, None
        game.pauses.is_asked = False
        game.obey(StartTurn(0.0, speaker))


def _pause_or_resume(evening: TabooSession, request: Request) -> None:
    game = game_on(evening)
    if request["do"] == "pause":
        game.pauses.is_asked = True
    else:
        game.pauses.play_on()
    game.catch_up()


def _replay(evening: TabooSession, request: Request) -> None:
    if (game := evening.game) is None or evening.sounds.is_replaying:
        raise Refusal("not_now", "Nothing can be played just now.")
    with game.at_present():
        call = game.board.find(request.get("call"))
        if call is None or (clip := game.tape.clip(call.span)) is None:
            raise Refusal("no_sound", 'No sound is kept for that "call".')
        evening.sounds.replay(clip, f"heard/{call.number}")
        game.catch_up()


def _table(evening: TabooSession, request: Request) -> None:
    require_set_up(evening)
    evening.set_draft(evening.draft.changed(request))


def _player(evening: TabooSession, request: Request) -> str:
    require_set_up(evening)
    if not (player := request.get("player")) or player not in evening.draft.players:
        raise Refusal("names", 'Give a "player" of one of the teams.')
    return str(player)


def _enrol(evening: TabooSession, request: Request) -> None:
    require_microphone(evening)
    evening.enrolment.begin(_player(evening, request))


def _forget_voice(evening: TabooSession, request: Request) -> None:
    """Its player may have left the teams."""
    require_set_up(evening)
    has_left = (name := request.get("player")) in evening.enrolment.others(evening.draft.players)
    evening.enrolment.forget(str(name) if has_left else _player(evening, request))


def _start(evening: TabooSession, _: Request) -> None:
    require_no_game_on(evening)
    draft = replace(evening.draft, teams=tuple(map(Team.without_blanks, evening.draft.teams)))
    distinct(draft.players)
    distinct(tuple(map(voice_name, evening.enrolment.known(draft.players))))
    if len({team.name for team in draft.teams} - {""}) < len(draft.teams):
        raise Refusal("team_names", "Give each team a name of its own.")
    if draft.cards == OWN and evening.own_deck is None:
        raise Refusal("no_deck", "Choose the file with your deck first.")
    evening.set_draft(draft)
    evening.start()


def _rematch(evening: TabooSession, request: Request) -> None:
    if evening.game is None:
        raise Refusal("not_now", "No game has been played.")
    _start(evening, request)


def _new_group(evening: TabooSession, _: Request) -> None:
    """Its Ana is not the last group's, so the voices go too."""
    evening.back_to_set_up()
    evening.stop_practice()
    evening.set_draft(evening.draft.for_a_new_group())
    evening.enrolment.forget()


def _resume_game(evening: TabooSession, request: Request) -> None:
    require_set_up(evening)
    folder = evening.home.recordings.find(str(request.get("name")))
    evening.resume(folder, resumed(folder, evening.warn))


_AT_THE_TABLE: Actions[TabooSession] = {
    **dict.fromkeys(("pass", "guessed", "buzz_in"), _give),
    **dict.fromkeys(("pause", "resume"), _pause_or_resume),
    "undo": _undo,
    "confirm": _confirm,
    "set_score": _set_score,
    "choose_speaker": _choose_speaker,
    "start_turn": _start_turn,
    "replay": _replay,
    "rematch": _rematch,
}
_ON_THE_HOST: Actions[TabooSession] = {
    **HOUSEKEEPING,
    "table": _table,
    "enrol": _enrol,
    "forget_voice": _forget_voice,
    "start": _start,
    "new_group": _new_group,
    "resume_game": _resume_game,
}
