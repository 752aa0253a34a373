"""The result of a check is one JSON object, which the log's last line and the page both hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from engine.lines import Line
from referee.devices.faults import advice_in_words
from referee.games.tacocat.check import scoring
from referee.games.tacocat.check.cues import Round
from referee.games.tacocat.check.findings import CheckFinding, findings
from referee.games.tacocat.check.gauge import Gauge
from referee.games.tacocat.table import TacoCatTable
from vision.setup.advice import Advice

SENTENCES = {
    "not_filmed": "The camera sent no picture in {measured} of {needed} rounds. "
    "Check its cable, and try again.",
    "not_followed": "{measured} of {needed} moves did not come on their cue, so they do not count. "
    "Try again, and wait for each cue.",
    "pile_box": "The cards did not land in the pile's box. Drag the box onto the pile.",
    "swapped": "I took {player} and {other} for each other in {measured} of {needed} moves. "
    "Their seats are swapped.",
    "given_to": "I gave {measured} of {needed} moves of {player} to {other}. "
    "Drag both names to where their arms come in, or have them sit further apart.",
    "no_hands": "I missed {measured} of {needed} hands. Put the camera higher, looking down, "
    "with every forearm in the picture.",
    "unseen": "I missed the hand of {player} in {measured} of {needed} races. "
    "Drag that name to where the arm comes in, and see that nothing hides it.",
    "unnamed": "I could not tell who made {measured} of {needed} flips. "
    "Drag each name to where that arm comes in, or sit further apart.",
    "missed_flips": "I missed {measured} of {needed} flips. "
    "Put the camera higher, looking down, and lay the cards in the pile's box.",
    "extra_flips": "I saw more flips than I asked for: {measured}. "
    "Fix the camera so that slaps do not shake it, and keep other cards out of the box.",
    "busy": "This computer could not keep up, and skipped {measured} of {needed} frames. "
    "Close other programs, and plug it in.",
    "no_thuds": "I heard no thud in {measured} of {needed} races, so more close ones are left to "
    "you. Move the microphone nearer, and switch off its noise removal.",
    "no_microphone": "With no microphone I hear no thuds, so more close races are left to you.",
    "unexplained": "Nothing that I measured explains what I got wrong. Try again, "
    "and see whether it comes back.",
}
_FLIPS = {
    scoring.RIGHT: "right",
    scoring.WRONG: "given to {named}",
    scoring.UNSURE: "seen, but not whose",
    scoring.MISSED: "missed",
    scoring.NOT_FOLLOWED: "not on cue",
    scoring.NOT_FILMED: "not filmed",
}
_RACES = _FLIPS | {scoring.UNSURE: "left to the table"}


def result_of(
    rounds: Sequence[Round], table: TacoCatTable, lines: Iterable[Line], gauge: Gauge
) -> dict[str, Any]:
    marked = scoring.marked(rounds, table.setup.players, lines, gauge)
    outcomes = [mark.outcome for each in marked for mark in (each.flip, each.race)]
    return {
        "right": outcomes.count(scoring.RIGHT),
        "counted": sum(outcome in scoring.COUNTED for outcome in outcomes),
        "rounds": [
            {
                "player": each.played.cues.player,
                "flip": asdict(each.flip),
                "race": asdict(each.race),
            }
            for each in marked
        ],
        "findings": [
            asdict(each) | {"players": list(each.players), "sentence": _sentence(each)}
            for each in findings(marked, table.cameras[0], gauge)
        ],
    }


def in_words(result: Mapping[str, Any]) -> str:
    return "\n".join(_lines(result))


def _lines(result: Mapping[str, Any]) -> Iterator[str]:
    for number, each in enumerate(result["rounds"], start=1):
        flip, race = (
            words[mark["outcome"]].format(**mark)
            for words, mark in ((_FLIPS, each["flip"]), (_RACES, each["race"]))
        )
        yield f"Round {number}, {each['player']}. The flip: {flip}. The race: {race}."
    if result["counted"]:
        yield f"\nI got {result['right']} of {result['counted']} right."
    else:
        yield "\nThere was nothing that I could count."
    yield from (each["sentence"] for each in result["findings"])


def _sentence(finding: CheckFinding) -> str:
    if finding.code not in SENTENCES:
        return advice_in_words(Advice(finding.code, finding.measured, finding.needed))
    names = dict(zip(("player", "other"), finding.players, strict=False))
    return SENTENCES[finding.code].format(**asdict(finding), **names)
