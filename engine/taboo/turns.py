"""These rules keep the timer, and say whose turn it is and who has won."""

import math
from dataclasses import replace

from engine.taboo import points
from engine.taboo.events import StartTurn, TakenBack, TeamWins, TimeUp, Turn
from engine.taboo.state import SpeakerTurn, TabooState, later

# A word that starts in time counts, and is recognised within this of its start.
LAST_WORD_S = 2.5


def start_turn(state: TabooState, command: StartTurn) -> TabooState:
    if state.turn or (state := settle(state)).winner:
        return state
    team, draw_pile = state.next_team, state.draw_pile
    is_named = command.speaker is not None and command.speaker in state.setup.teams[team]
    speaker = str(command.speaker) if is_named else state.next_speaker
    if state.turns and state.setup.house.reshuffle:
        draw_pile = draw_pile.refilled()
    if state.paused:  # The pause goes on, and holds the whole of this turn's time.
        state = pause(resume(state))
    turn = SpeakerTurn(team, speaker, later(state.t, state.setup.house.turn_seconds))
    state = replace(state, turns=(*state.turns, turn), draw_pile=draw_pile, suggested=None)
    return points.deal(replace(state, is_settled=False).with_ruling(Turn(state.t, team, speaker)))


def run_clock(state: TabooState, t: float) -> TabooState:
    if (turn := state.turn) and not state.paused and turn.ends_at <= t:
        turns = (*state.turns[:-1], replace(turn, is_over=True))
        state = replace(state, t=max(turn.ends_at, state.t), turns=turns)
        state = points.take_card_away(state).with_ruling(TimeUp(state.t))
    if (due := _settles_at(state)) <= t:
        state = settle(replace(state, t=max(due, state.t)))
    return replace(state, t=t)


def pause(state: TabooState) -> TabooState:
    return state if state.paused else replace(state, paused_at=state.t)


def resume(state: TabooState) -> TabooState:
    if state.paused_at is None:
        return state
    turns = state.turns
    if turn := state.turn:
        turns = (*turns[:-1], replace(turn, ends_at=later(state.t, state.seconds_left)))
    pauses = (*state.pauses, (state.paused_at, state.t))
    return replace(state, turns=turns, paused_at=None, pauses=pauses)


def settle(state: TabooState) -> TabooState:
    """No more words are to come for a turn that is over."""
    return state if state.turn else decide(replace(state, is_settled=True))


def decide(state: TabooState) -> TabooState:
    """Brings the winner into line with the score, which the table may have changed."""
    winner = _leader_at_the_end(state) if state.is_settled else None
    if winner == state.winner:
        return state
    if state.winner:
        state = state.with_ruling(TakenBack(state.t, TeamWins.type, state.winner, "score"))
    state = replace(state, winner=winner)
    return state.with_ruling(TeamWins(state.t, winner)) if winner else state


def _leader_at_the_end(state: TabooState) -> str | None:
    is_last = state.next_is_tie_break and len(state.turns) % 2 == 0
    (first, its), (second, theirs) = state.score.items()
    return (first if its > theirs else second) if is_last and its != theirs else None


def _settles_at(state: TabooState) -> float:
    if state.is_settled or state.turn:
        return math.inf
    last, wait = state.turns[-1], LAST_WORD_S * state.listens
    if _leader_at_the_end(state) == last.team:  # A late buzzer may yet cost it the game.
        wait = max(wait, state.setup.house.buzzer_seconds)
    return later(last.ends_at, wait)
