"""These scores set what the referee said of a film against the truth. Both are lines of a log."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.tacocat import FOULS
from simulator.scripts.acts import JsonEvent

CLEAR_GAP_S = 0.08
SAME_FLIP_S = 0.35
SAME_SLAP_S = 0.2
# A ruling's time is later than its cause, give or take the error in timing that.
EARLY_RULING_S = 0.1


@dataclass
class FilmScore:
    """The counts add up over films. `notes` describes each miss."""

    flips: int = 0
    cards_right: int = 0
    cards_wrong: int = 0
    flippers_right: int = 0
    flippers_wrong: int = 0
    extra_flips: int = 0
    slaps: int = 0
    slaps_within_error: int = 0
    extra_slaps: int = 0
    slap_errors_s: list[float] = field(default_factory=list)
    clear_races: int = 0
    clear_races_right: int = 0
    clear_races_wrong: int = 0
    close_races: int = 0
    close_races_right: int = 0
    close_races_wrong: int = 0
    fouls: int = 0
    fouls_right: int = 0
    false_fouls: int = 0
    notes: list[str] = field(default_factory=list)

    def __add__(self, other: "FilmScore") -> "FilmScore":
        return FilmScore(**{name: value + vars(other)[name] for name, value in vars(self).items()})


def score_film(truth: Sequence[JsonEvent], said: Sequence[JsonEvent]) -> FilmScore:
    return _score_flips(truth, said) + _score_slaps(truth, said) + _score_piles(truth, said)


def pair_up(
    truths: Sequence[JsonEvent], claims: Sequence[JsonEvent], within_s: float, same: str = "type"
) -> tuple[list[tuple[JsonEvent, JsonEvent | None]], list[JsonEvent]]:
    """Returns each truth with the nearest claim that agrees on `same`, and the claims left over."""
    left, pairs = list(claims), []
    for truth in truths:
        near = [c for c in left if abs(c["t"] - truth["t"]) <= within_s and c[same] == truth[same]]
        claim = min(near, key=lambda claim: abs(claim["t"] - truth["t"]), default=None)
        pairs.append((truth, claim))
        if claim:
            left.remove(claim)
    return pairs, left


def of_type(lines: Sequence[JsonEvent], *types: str) -> list[JsonEvent]:
    return [line for line in lines if line["type"] in types]


def _score_flips(truth: Sequence[JsonEvent], said: Sequence[JsonEvent]) -> FilmScore:
    pairs, extra = pair_up(of_type(truth, "flip"), of_type(said, "flip"), SAME_FLIP_S)
    score = FilmScore(flips=len(pairs), extra_flips=len(extra), notes=[f"extra {e}" for e in extra])
    for flip, seen in pairs:
        card, player = (seen["card"], seen["player"]) if seen else (None, None)
        score.cards_right += card == flip["card"]
        score.cards_wrong += card not in (flip["card"], None)
        score.flippers_right += player == flip["player"]
        score.flippers_wrong += player not in (flip["player"], None)
        if card != flip["card"] or player not in (flip["player"], None):
            score.notes.append(f"{flip} seen as {seen}")
    return score


def _score_slaps(truth: Sequence[JsonEvent], said: Sequence[JsonEvent]) -> FilmScore:
    pairs, extra = pair_up(of_type(truth, "slap"), of_type(said, "slap"), SAME_SLAP_S, "player")
    score = FilmScore(slaps=len(pairs), extra_slaps=len(extra), notes=[f"extra {e}" for e in extra])
    for slap, seen in pairs:
        if seen is None:
            score.notes.append(f"missed {slap}")
        else:
            score.slap_errors_s.append(abs(seen["t"] - slap["t"]))
            score.slaps_within_error += score.slap_errors_s[-1] <= seen["error"]
    return score


def _score_piles(truth: Sequence[JsonEvent], said: Sequence[JsonEvent]) -> FilmScore:
    """Only the referee's own first call counts, not what it learns from who takes the pile."""
    outcomes = of_type(truth, "takes_pile", "wins")
    starts = [outcome["t"] - EARLY_RULING_S for outcome in outcomes]
    calls: dict[int, JsonEvent] = {}
    score = FilmScore()
    for call in of_type(said, "takes_pile", "wins", "unsure"):
        place = bisect_right(starts, call["t"]) - 1
        calls.setdefault(place, call)
        if call.get("reason") in FOULS and (place < 0 or not _agrees(call, outcomes[place])):
            score.false_fouls += 1
            score.notes.append(f"false {call}")
    for place, outcome in enumerate(outcomes):
        first = calls.get(place, {})
        is_right = _agrees(first, outcome)
        is_wrong = (
            not is_right and first.get("player") is not None and first.get("reason") != "table"
        )
        if outcome["gap"] is None:
            score += FilmScore(fouls=1, fouls_right=is_right)
        elif outcome["gap"] >= CLEAR_GAP_S:
            score += FilmScore(
                clear_races=1, clear_races_right=is_right, clear_races_wrong=is_wrong
            )
        else:
            score += FilmScore(
                close_races=1, close_races_right=is_right, close_races_wrong=is_wrong
            )
        if is_wrong or (not is_right and (outcome["gap"] or 1) >= CLEAR_GAP_S):
            score.notes.append(f"{outcome} called as {first}")
    return score


def _agrees(call: JsonEvent, outcome: JsonEvent) -> bool:
    return all(call.get(key) == outcome.get(key) for key in ("type", "player", "reason"))
