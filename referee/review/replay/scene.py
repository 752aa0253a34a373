"""Gives all that the page shows of one call: its stretch of time, hands, words and sound."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from audio.samples import SAMPLE_RATE, Floats
from audio.thuds import ThudFinder
from engine.codec import to_json
from engine.events import Slap
from engine.ledger import RACE, Call
from engine.slapping.setup import SlapSetup
from referee.review.replay.footage_reader import FootageReader
from referee.review.replay.poses import poses_of
from referee.review.replay.race import ReplayedRace, race_of
from vision.frame import Camera

Json = dict[str, Any]

_ROUND_A_RACE_S = 0.5
_BEFORE_S, _AFTER_S = 2.5, 1.5  # Any other call gets enough round it to follow the words.
_LONGEST_S = 8.0
_WAITED_OUT = ("no_word", "missed_turn", "no_slap")  # The wait is the evidence.
_PEAK_SAMPLES = 16  # That is a millisecond.
_LEAST_THUD_DB, _THUD_REACH_S = 12.0, 0.1


def summary_of(call: Call) -> Json:
    return {
        "number": call.number,
        "kind": call.kind,
        "slap": call.slap,
        "moment": call.moment,
        "ruling": call.ruling and to_json(call.ruling),
        "called": call.called,
        "stands": call.stands,
        "is_overruled": call.is_overruled,
        "is_win": call.is_win,
        "has_verdict": call.verdict is not None,
        "players": call.setup.players if isinstance(call.setup, SlapSetup) else None,
    }


def scene_of(call: Call, cameras: Sequence[Camera], footage: FootageReader) -> Json:
    race = race_of(call, cameras) if call.kind == RACE or call.about == "false_slap" else None
    start, end = _span(call, race)
    films = (
        {"camera": each, "times": footage.times(each, start, end)} for each in footage.pictures
    )
    sound = footage.samples(start, end)
    return {
        "start": start,
        "end": end,
        "moment": race.moment if race else call.moment,
        "films": [film for film in films if film["times"]],
        "pile": cameras[0].pile if cameras else None,
        "race": race and _race(race),
        "events": [to_json(event) for event in call.evidence if not isinstance(event, Slap)],
        "poses": [asdict(each) for each in poses_of(call)],
        "sound": None if sound is None else _sound(sound, start, race),
    }


def _span(call: Call, race: ReplayedRace | None) -> tuple[float, float]:
    start, end = call.moment - _BEFORE_S, call.moment + _AFTER_S
    if race and race.hands:
        first = min(race.hands[0].t, race.card.t if race.card else call.moment)
        start, end = first - _ROUND_A_RACE_S, race.hands[-1].t + _ROUND_A_RACE_S
    is_wait = race and race.missing and call.kind == RACE and not race.winner
    if call.ruling and (is_wait or getattr(call.ruling, "reason", None) in _WAITED_OUT):
        end = max(end, min(call.ruling.t, start + _LONGEST_S))
    return round(max(start, 0.0), 4), round(end, 4)


def _race(race: ReplayedRace) -> Json:
    return {
        "hands": [asdict(hand) | {"counts": hand.counts} for hand in race.hands],
        "zero": race.zero,
        "needs_whole_picture": race.needs_whole_picture,
        "missing": race.missing,
        "last": race.last,
        "winner": race.winner,
        "tied": race.tied,
        "card": race.card and to_json(race.card),
        "why": asdict(race.why),
    }


def _sound(samples: Floats, start: float, race: ReplayedRace | None) -> Json:
    """`peaks` run from 0 to 100. Times here are the sound's own, which is later by `lag`."""
    steps = len(samples) // _PEAK_SAMPLES
    peaks = np.abs(samples[: steps * _PEAK_SAMPLES]).reshape(steps, -1).max(axis=1)
    return {
        "step": _PEAK_SAMPLES / SAMPLE_RATE,
        "peaks": (100 * peaks / max(float(peaks.max()), 1e-4)).round().astype(int).tolist(),
        "lag": race.sound_lag if race else 0.0,
        "thuds": _unclaimed_thuds(samples, start, race) if race else [],
    }


def _unclaimed_thuds(samples: Floats, start: float, race: ReplayedRace) -> list[float]:
    """Returns the loud ones, for a log that does not say which thud was whose."""
    if any(hand.heard is not None for hand in race.hands):
        return []
    return [
        round(thud.t, 4)
        for thud in ThudFinder().process(start, samples)
        if thud.rise_db >= _LEAST_THUD_DB
        and any(abs(thud.t - hand.t) < _THUD_REACH_S for hand in race.hands)
    ]
