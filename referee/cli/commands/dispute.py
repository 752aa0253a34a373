"""`referee dispute` records the table's verdict on a call, and cuts that call into a test."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.codec import to_json
from engine.events import Verdict
from engine.ledger import Call
from engine.lines import as_json
from referee import console
from referee.errors import BadInput
from referee.files.documents import composed
from referee.games.registry import GAMES
from referee.recording.folder import check_destination, find_recording
from referee.review.calls import Calls, read_calls
from referee.review.disputes import fixtures, verdicts
from referee.review.disputes.case import CASE_FILE
from referee.review.disputes.retrial import retry
from referee.storage.user_data import UserData
from referee.wording import timed


def run(arguments: Namespace) -> None:
    folder = find_recording(arguments.recording, UserData(console.warn).recordings.folder)
    calls = read_calls(GAMES, folder, console.warn)
    if arguments.call is not None or arguments.slap is not None:
        _dispute(calls, _chosen(calls, arguments), arguments)
    elif arguments.right or arguments.wrong or arguments.loser or arguments.out:
        raise BadInput(folder, "no call is named. Add --call N; without options they are listed.")
    elif (folder / CASE_FILE).exists():
        _retry(folder, arguments.json)
    else:
        _list(calls, arguments.json)


def _dispute(calls: Calls, call: Call, arguments: Namespace) -> None:
    if arguments.out:
        check_destination(arguments.out, calls.game.table)
    game, given, earlier = calls.game, _given(calls, call, arguments), call.verdict
    verdict = given or earlier or _as_played(calls, call)
    if not arguments.json:
        console.say(f"Call {call.number}: {game.in_words(call.ruling)}")
    if given and (earlier is None or replace(earlier, t=given.t) != given):
        standing = verdicts.record(GAMES, calls.folder, given, console.warn)
        words = f"The verdict is in the game's log. {game.in_words(standing)}"
        console.say_result(arguments.json, as_json(standing), words)
    fixture = fixtures.cut(calls, call, verdict, console.warn, arguments.out)
    console.note(f"The test is in {fixture}. Ask the people in it before you share it.")
    was_wrong = call.called is not None and not game.disputes.upholds(verdict, call)
    if _retry(fixture, arguments.json) and was_wrong:
        console.note("The mistake does not come again in this cut, so keep the recording too.")


def _chosen(calls: Calls, arguments: Namespace) -> Call:
    if arguments.slap is not None:
        return calls.race(arguments.slap)
    if not calls.all:
        raise _no_calls(calls)
    return calls.find(arguments.call)


def _given(calls: Calls, call: Call, arguments: Namespace) -> Any:
    if arguments.right:
        return verdicts.upholding(calls, call)
    if arguments.wrong:
        return verdicts.verdict_for(calls, call, None)
    if arguments.loser is None:
        return None
    if calls.game.codec.events["verdict"] is not Verdict:
        raise BadInput(calls.folder, f"{calls.game.title} has no piles. Give --right or --wrong.")
    return verdicts.verdict_for(calls, call, composed(arguments.loser))


def _as_played(calls: Calls, call: Call) -> Any:
    """Returns what the table did about it during the game."""
    if not (call.is_overruled or call.is_answered):
        problem = f"the table has said nothing about call {call.number}."
        raise BadInput(calls.folder, f"{problem} Add --right, --wrong or --loser NAME.")
    return verdicts.verdict_for(calls, call, call.stands, call.is_win)


def _retry(fixture: Path, in_json: bool) -> bool:
    """Returns whether the test passes."""
    retrial = retry(GAMES, fixture, console.warn)
    line = {"type": "test", "folder": str(fixture.absolute())}
    fields = {"verdict": to_json(retrial.case.verdict), "passes": retrial.agrees}
    outcome = "passes" if retrial.agrees else "fails, until the referee makes this call right"
    console.say_result(in_json, {**line, **fields}, f"{retrial}\nThe test {outcome}.")
    return retrial.agrees


def _list(calls: Calls, in_json: bool) -> None:
    if not calls.all:
        raise _no_calls(calls)
    for call in calls.all:
        verdict = call.verdict
        if in_json:
            place = {"call": call.number, "slap": call.slap, "kind": call.kind, "at": call.moment}
            lines = {"ruling": call.ruling, "verdict": verdict}.items()
            said = {key: line and to_json(line) for key, line in lines}
            console.say_json({"type": "call", **place, **said, "stands": call.stands})
            continue
        notes = [f"(slap {call.slap})"] * bool(call.slap)
        if verdict:
            notes.append(f"Verdict: {calls.game.in_words(verdict)}")
        elif call.is_overruled or call.is_answered:
            notes.append(f"The table decided: {call.stands or 'nobody'}.")
        words = " ".join([str(calls.game.in_words(call.ruling)), *notes])
        console.say(f"{call.number:3} {timed(call.moment, words, is_ruling=True)}")


def _no_calls(calls: Calls) -> BadInput:
    mend = "If it has yet to be judged, run referee judge on it with --out."
    return BadInput(calls.folder, f"its log holds no call. {mend}")
