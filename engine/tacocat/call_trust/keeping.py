"""The rules note each call here as they make it, and `review` says when the trust changes.

What became of a call is read from the rulings that stand, and not counted as commands come. So
undoing an answer, or taking a verdict back, takes back its effect on the trust too.
"""

from dataclasses import replace

from engine.events import Distrust, Trust, Wins
from engine.ledger import RACE
from engine.slapping.thresholds import STRONG_CONFIDENCE
from engine.tacocat import thresholds
from engine.tacocat.call_trust import causes
from engine.tacocat.call_trust.record import WITHHELD, NotedCall, Outcome, distrusted
from engine.tacocat.chant_trust import CHANT_FOULS
from engine.tacocat.state import StandingRuling, State

# These are the reasons of the `unsure` that a withheld race becomes, and a withheld win.
OVERRULED, OVERRULED_WIN = "overruled", "overruled_win"


def trusts(state: State, about: str) -> bool:
    """May a RACE, or a foul of this name, be called firmly?"""
    return all(each.about != about for each in state.distrust)


def noted(before: State, after: State, player: str, firmness: str) -> State:
    """The step from `before` to `after` made a call, on a new incident, that names `player`."""
    incident = after.incidents[-1]
    wins = after.winner == player or after.claimant == player
    troubles = _troubles(before, after, incident.about)
    call = NotedCall(incident, incident.about, Outcome(player, wins), firmness, troubles)
    return replace(after, noted_calls=(*after.noted_calls, call)[-thresholds.REMEMBERED_CALLS :])


def withheld_loser(state: State) -> str | None:
    """Returns the player whom the open `unsure` would have given the pile, but for the distrust."""
    call = state.noted_calls[-1] if state.noted_calls and state.is_unsure else None
    if call is None or call.incident != state.incident or call.firmness != WITHHELD:
        return None
    return None if call.said.wins else call.said.player


def without_the_undone_call(state: State) -> State:
    """A call that is undone only on the way to an earlier one has not been found wrong."""
    if state.incident is None or state.standing_on(state.incident) is not None:
        return state
    kept = tuple(call for call in state.noted_calls if call.incident != state.incident)
    return replace(state, noted_calls=kept)


def review(before: State, after: State) -> State:
    """Brings the record up to date with what stands, and rules on any change of trust."""
    if after.history is before.history and after.noted_calls is before.noted_calls:
        return after
    if _is_one_more_right_call(before, after):
        *earlier, call = after.noted_calls
        return replace(after, noted_calls=(*earlier, replace(call, stands=call.said)))
    state = replace(after, noted_calls=_as_they_stand(after))
    lost = {
        about: causes.likely_cause(wrong) for about, wrong in distrusted(state.noted_calls).items()
    }
    told = {each.about: each for each in state.distrust}
    for about in [about for about in told if about not in lost]:
        state = state.with_ruling(Trust(state.now, told.pop(about).about))
    for about, (cause, players) in lost.items():
        if about not in told or (told[about].cause, told[about].players) != (cause, players):
            told[about] = Distrust(state.now, about, cause, players)
            state = state.with_ruling(told[about])
    return replace(state, distrust=tuple(told.values()))


def _is_one_more_right_call(before: State, after: State) -> bool:
    """That is nearly every change, and it cannot lose any trust, so the record need not be read."""
    if after.distrust or not after.history or not after.noted_calls:
        return False
    call, standing = after.noted_calls[-1], after.history[-1]
    is_added = after.history[:-1] == before.history and after.noted_calls[:-1] == before.noted_calls
    return is_added and (standing.incident, _outcome(standing)) == (call.incident, call.said)


def _outcome(standing: StandingRuling) -> Outcome:
    return Outcome(standing.ruling.player, isinstance(standing.ruling, Wins))


def _as_they_stand(state: State) -> tuple[NotedCall, ...]:
    """A call from before a new deal can no longer change, and stays as the table left it."""
    standing: dict[object, Outcome | None] = dict.fromkeys(state.incidents)
    for each in state.history:
        standing[each.incident] = _outcome(each)

    def updated(call: NotedCall) -> NotedCall:
        stands = standing.get(call.incident, call.stands)
        return call if stands == call.stands else replace(call, stands=stands)

    return tuple(map(updated, state.noted_calls))


def _troubles(before: State, after: State, about: str) -> tuple[str, ...]:
    if about in CHANT_FOULS:
        return (causes.NOISE,) * (before.clock - before.din_at <= thresholds.LOUD_SECONDS)
    flip = before.last.flip if before.last else None
    is_unread = flip is None or flip.card is None or flip.confidence < STRONG_CONFIDENCE
    troubles = {causes.CARDS: is_unread and before.last is not None}
    if about == RACE and after.taker is not None:
        ruling = after.history[-1].ruling
        margin = getattr(ruling, "margin", None)
        troubles[causes.GESTURES] = getattr(ruling, "reason", None) == "no_gesture"
        troubles[causes.CLOSE] = margin is not None and margin < thresholds.CLOSE_RACE_SECONDS
    return tuple(cause for cause, is_there in troubles.items() if is_there)
