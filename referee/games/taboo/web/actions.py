"""These are the actions of Taboo's page. Each request is a JSON object whose `do` names one.

Several people have buttons, and the referee rules by itself meanwhile. So a request may name the
`deal` or the `call` that it was pressed for, and is refused if that is no longer the latest.
"""

from collections.abc import Callable
from dataclasses import replace

from engine.taboo.events import StartTurn
from referee.errors import BadInput
from referee.games.taboo.live import challenges
from referee.games.taboo.live.draft import OWN, Team
from referee.games.taboo.live.enrolment import Take, voice_name
from referee.games.taboo.live.game import LiveTaboo
from referee.games.taboo.live.session import TabooSession
from referee.games.taboo.web.view import UNDOING
from referee.web.requests import (
    Actions,
    Refusal,
    Request,
    distinct,
    malformed,
    obey,
    refusal_of,
    require_latest,
    require_microphone,
    require_no_game_on,
    require_set_up,
)

_InPlay = Callable[[LiveTaboo, Request], None]


def take_deck(session: TabooSession, data: bytes, name: str) -> None:
    """Raises Refusal."""
    with session.lock:
        require_set_up(session)
        try:
            session.take_deck(data, name)
        except BadInput as error:
            raise refusal_of(error) from None


def _require_unpaused(game: LiveTaboo) -> None:
    """Between turns, a call can be answered while its sound is played back."""
    if game.state.paused and (game.state.turn or game.pauses.is_on):
        raise Refusal("paused", "The game is paused, so nothing scores. Play on first.")


def _give(game: LiveTaboo, request: Request) -> None:
    state = game.state
    is_open = state.turn is not None or (request["do"] == "guessed" and state.asks_if_guessed)
    _press(game, request, len(state.deals) - 1 if is_open else None)


def _buzz_in(game: LiveTaboo, request: Request) -> None:
    """A buzzer is still meant for a card that has just gone, though the next may be showing."""
    _press(game, request, game.state.buzzer_deal)


def _press(game: LiveTaboo, request: Request, meant: int | None) -> None:
    """The rules take the button to be `meant` for this deal. The page counts deals from 1."""
    if meant is None:
        mend = "You can correct the score with its plus and minus."
        raise Refusal("no_turn", f"The turn is over. {mend}")
    _require_unpaused(game)
    showing = len(game.state.deals)
    if request.get("deal", showing) not in range(meant + 1, showing + 1):
        raise Refusal("stale_card", "That card was already settled, so your tap did not count.")
    obey(game, request)


def _undo(game: LiveTaboo, request: Request) -> None:
    require_latest(request, len(game.board.shown))
    UNDOING.undo(game)


def _redo(game: LiveTaboo, request: Request) -> None:
    require_latest(request, len(game.board.shown))
    UNDOING.redo(game)


def _confirm(game: LiveTaboo, request: Request) -> None:
    if game.state.suggested is None:
        raise Refusal("stale", "No suggestion is open.", reason="answered")
    require_latest(request, game.board.suggestion)
    _require_unpaused(game)
    obey(game, request)


def _challenge(game: LiveTaboo, request: Request) -> None:
    """The clock stops even if the call has just been replaced: the latest is then challenged."""
    if game.board.challenge:
        return
    call = challenges.standing_call(game, request.get("call")) or challenges.latest_call(game)
    if call is None:
        raise Refusal("stale", "No call stands that could be challenged.", reason="no_call")
    challenges.challenge(game, call)


def _settle(game: LiveTaboo, request: Request) -> None:
    """Without an `outcome`, it leaves the card as it is."""
    if game.board.challenge is None:
        raise Refusal("settled", "That challenge has already been settled.")
    call = challenges.challenged_call(game)
    require_latest(request, call.number if call else None)
    if call and "outcome" in request:
        if request["outcome"] not in (*call.outcomes, None):
            raise malformed(f'Give an "outcome" of {", ".join(call.outcomes)} or null.')
        challenges.decide(game, call, request["outcome"])
    challenges.settle(game)


def _unless_challenged(action: _InPlay) -> _InPlay:
    """A tap that crosses a challenge must not decide the card that waits."""

    def guarded(game: LiveTaboo, request: Request) -> None:
        if game.board.challenge:
            raise Refusal("challenged", "A call has been challenged. Settle that first.")
        action(game, request)

    return guarded


def _choose_speaker(game: LiveTaboo, request: Request) -> None:
    if (state := game.state).turn or state.winner is not None:
        raise Refusal("not_now", "No turn is due.", reason="no_turn_due")
    players = state.setup.teams[state.next_team]
    if request.get("speaker") not in players:
        raise malformed(f'Give a "speaker" of {", ".join(players)}.')
    game.chosen_speaker = request["speaker"]


def _start_turn(game: LiveTaboo, request: Request) -> None:
    _choose_speaker(game, {"speaker": game.chosen_speaker or game.state.next_speaker, **request})
    speaker, game.chosen_speaker = game.chosen_speaker, None
    game.pauses.is_asked = False
    game.obey(StartTurn(0.0, speaker))


def _replay(session: TabooSession, request: Request) -> None:
    if (game := session.game) is None or session.sounds.is_replaying:
        raise Refusal("not_now", "Nothing can be played just now.", reason="playing")
    with game.at_present():
        if (clip := game.board.clip(number := request.get("call"))) is None:
            raise Refusal("no_sound", "I no longer have that sound.")
        session.sounds.replay(clip, f"heard/{number}")
        game.catch_up()


def _player(session: TabooSession, request: Request) -> str:
    if not (player := request.get("player")) or player not in session.draft.players:
        raise Refusal("names", 'Give a "player" of one of the teams.')
    return str(player)


def _enrol(session: TabooSession, request: Request) -> None:
    require_microphone(session)
    take = Take(_player(session, request))
    session.runner.begin(session.devices.microphone, take, session.enrolment.finish)
    session.enrolment.unheard = None


def _forget_voice(session: TabooSession, request: Request) -> None:
    """The voice's player may have left the teams."""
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


act = Actions[TabooSession](
    in_play={
        **dict.fromkeys(("pass", "guessed"), _unless_challenged(_give)),
        "buzz_in": _unless_challenged(_buzz_in),
        "undo": _unless_challenged(_undo),
        "redo": _unless_challenged(_redo),
        "confirm": _unless_challenged(_confirm),
        "challenge": _challenge,
        "settle": _settle,
        "set_score": obey,
        "choose_speaker": _choose_speaker,
        "start_turn": _unless_challenged(_start_turn),
    },
    anywhere={"replay": _replay},
    in_set_up={
        "table": lambda session, request: session.set_draft(session.draft.changed(request)),
        "enrol": _enrol,
        "forget_voice": _forget_voice,
    },
    on_the_host={"start": _start},
)
