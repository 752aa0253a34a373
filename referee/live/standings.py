"""Sums up the results of an evening as one table of people, with their places."""

import math
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from statistics import median
from typing import Any

from referee.storage.evening import Result, Share

LEAST_SLAPS = 5  # With fewer, not even their whole range holds the usual time 9 times in 10.
_LEAST_ERROR_MS = 10  # The card's landing is timed too, and its error is not known.
_ALIKE = 0.65  # One wrong letter in three still passes.

Json = dict[str, Any]


@dataclass
class Person:
    """`shares` has their part in each game, by its place in the evening."""

    name: str
    shares: dict[int, Share] = field(default_factory=dict)


def standings(results: Sequence[Result]) -> Json:
    """The people come with the most wins first."""
    games = Counter(result.game for result in results)
    rows = [_row(person, results, list(games)) for person in people_in(results)]
    rows.sort(key=lambda row: (-row["wins"]["total"], name_key(row["name"])))
    wins, hands, speaking = (
        [row[title] for row in rows if row[title]] for title in ("wins", "hands", "speaking")
    )
    _place([own for own in wins if own["total"]], lambda own: -own["total"])
    timed = [own for own in hands if own["slaps"] >= LEAST_SLAPS]
    _place(timed, lambda own: own["usual"], _is_surely_slower)
    _place([own for own in speaking if own["guessed"]], _speakers_rank)
    return {"games": dict(games), "least_slaps": LEAST_SLAPS, "people": rows}


def name_key(name: str) -> str:
    """Capitals and spaces tell nobody apart. Accents do, as in Vietnamese."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def people_in(results: Sequence[Result]) -> list[Person]:
    """Two players of one game are never one person, however alike their names are."""
    people: dict[str, Person] = {}
    for place, result in enumerate(results):
        names = [result.name_of(share) for share in result.shares]
        keys = list(map(name_key, names))
        for share, name, key in zip(result.shares, names, keys, strict=True):
            if keys.count(key) > 1:
                key = name if names.count(name) == 1 else share.name
            for former in map(name_key, share.former_names):
                is_free = key not in people and former not in keys
                if is_free and former in people and _is_respelt(former, key):
                    people[key] = people.pop(former)
            person = people.setdefault(key, Person(name))
            person.name, person.shares[place] = name, share
    return list(people.values())


def _is_respelt(old: str, new: str) -> bool:
    """A newcomer may type their name over that of someone who left, and gets none of their wins."""
    is_short_for = old.startswith(new) or new.startswith(old)
    return is_short_for or SequenceMatcher(None, old, new).ratio() >= _ALIKE


def _row(person: Person, results: Sequence[Result], games: Sequence[str]) -> Json:
    shares = list(person.shares.values())
    wins = Counter(results[place].game for place, own in person.shares.items() if own.has_won)
    by_game = {game: wins[game] for game in games}
    return {
        "name": person.name,
        "played": len(shares),
        "wins": _unplaced(total=wins.total(), by_game=by_game),
        "hands": _hands([slap for share in shares for slap in share.slaps]),
        "speaking": _speaking(shares),
    }


def _hands(slaps: Sequence[tuple[int, int]]) -> Json | None:
    """The median is the `usual` time, since one lucky or mistimed slap hardly moves it."""
    if not slaps:
        return None
    times, errors = sorted(ms for ms, _ in slaps), [error for _, error in slaps]
    margin = None
    if (count := len(times)) >= LEAST_SLAPS:
        # The true median lies between these two about 95 times in 100, whatever their spread.
        outside = round((count - 1) / 2 - 0.98 * math.sqrt(count))
        chance = (times[-1 - outside] - times[outside]) / 2
        margin = round(math.hypot(chance, max(median(errors), _LEAST_ERROR_MS))) / 1000
    return _unplaced(slaps=count, usual=round(median(times)) / 1000, margin=margin)


def _is_surely_slower(hands: Json, other: Json) -> bool:
    return bool(hands["usual"] - other["usual"] > math.hypot(hands["margin"], other["margin"]))


def _speaking(shares: Sequence[Share]) -> Json | None:
    if not (turns := sum(share.turns for share in shares)):
        return None
    guessed, buzzes = sum(own.guessed for own in shares), sum(own.buzzes for own in shares)
    per_turn = round(guessed / turns, 2)
    return _unplaced(turns=turns, guessed=guessed, buzzes=buzzes, per_turn=per_turn)


def _speakers_rank(own: Json) -> tuple[float, float]:
    return -own["guessed"] / own["turns"], own["buzzes"] / own["turns"]


def _unplaced(**figures: object) -> Json:
    return {**figures, "place": None, "is_shared": False}


def _place(
    figures: Sequence[Json],
    rank: Callable[[Json], Any],
    is_behind: Callable[[Json, Json], bool] | None = None,
) -> None:
    """Each shares the place of the best of its group, unless it `is_behind` that one."""
    group: list[Json] = []
    for number, own in enumerate(sorted(figures, key=rank), start=1):
        if group and (is_behind(own, group[0]) if is_behind else rank(own) != rank(group[0])):
            group = []
        group.append(own)
        for each in group:
            each.update(place=number - len(group) + 1, is_shared=len(group) > 1)
