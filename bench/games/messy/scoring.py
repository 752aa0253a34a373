"""These scores set what the referee said of a messy film against its script."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bench.common.scoring import EARLY_RULING_S, SAME_FLIP_S, SAME_SLAP_S, of_type, pair_up
from bench.common.tally import Summable
from simulator.scripts.acts import (
    JsonEvent,
    PileOutcome,
    Script,
    ScriptedFlip,
    ScriptedGather,
    ScriptedRefreshment,
    ScriptedSlap,
    ScriptedTidying,
)

CLEAR_GAP_S = 0.033
# The cards may come into sight only as the hand goes away.
HAND_AWAY_S = 0.6
SLOW_PLACING, SCATTERING, REFRESHMENT = "place slowly", "scatter the pile", "take a cup or a snack"


@dataclass
class MessyScore(Summable):
    """The counts add up over films. `notes` describes each mistake.

    `disturbances` counts what looks like a flip and is none, by kind, and `taken_for_flips` those
    of them in which the referee saw one.
    """

    firm_calls: int = 0
    wrong_calls: int = 0
    piles: int = 0
    piles_right: int = 0
    clear_races: int = 0
    clear_races_right: int = 0
    flips: int = 0
    flips_found: int = 0
    flippers_right: int = 0
    flippers_wrong: int = 0
    cards_right: int = 0
    flips_into_races: int = 0
    flips_into_races_found: int = 0
    extra_flips: int = 0
    disturbances: Counter[str] = field(default_factory=Counter)
    taken_for_flips: Counter[str] = field(default_factory=Counter)
    slaps: int = 0
    slaps_found: int = 0
    extra_slaps: int = 0
    notes: list[str] = field(default_factory=list)


def score_messy(script: Script, said: Sequence[JsonEvent]) -> MessyScore:
    return _score_calls(script, said) + _score_flips(script, said) + _score_slaps(script, said)


def disturbances(script: Script) -> Iterator[tuple[str, float, float]]:
    """Yields the kind, start and end of each thing that looks like a new card and is none."""
    gathers = [act.grabbed for act in script.acts if isinstance(act, ScriptedGather)]
    for act in script.acts:
        match act:
            case ScriptedTidying():
                yield str(act.tidying), act.t, act.leaves + HAND_AWAY_S
            case ScriptedRefreshment():
                yield REFRESHMENT, act.t, act.leaves + HAND_AWAY_S
            case ScriptedFlip() if act.slides:
                yield SLOW_PLACING, act.shown - SAME_FLIP_S, act.t + HAND_AWAY_S
            case ScriptedSlap(scatters=True):
                yield SCATTERING, act.t, next((t for t in gathers if t > act.t), script.duration)


def _score_calls(script: Script, said: Sequence[JsonEvent]) -> MessyScore:
    """A firm call is wrong if that player did not lose that pile then, even if it is withdrawn."""
    flips = [act for act in script.acts if isinstance(act, ScriptedFlip) and not act.into_race]
    gathers = [act.t for act in script.acts if isinstance(act, ScriptedGather)]
    restarts = [next((f.shown for f in flips if f.t > t), math.inf) for t in gathers]
    score, given = MessyScore(piles=len(script.outcomes)), set[int]()
    first_calls: dict[int, tuple[JsonEvent, bool]] = {}
    for call in of_type(said, "takes_pile", "wins", "unsure", "cancelled"):
        # A slow call belongs to the pile of its evidence, though the next may have begun.
        pile = bisect_right(restarts, max(call.get("evidence") or [call["t"]]))
        if call["type"] == "cancelled":
            given.clear()
            continue
        if call.get("reason") == "table":
            continue  # It only follows the play, and may come after the next pile has begun.
        outcome = script.outcomes[pile] if pile < len(script.outcomes) else None
        is_firm = call["type"] != "unsure"
        is_due = outcome is not None and call["t"] >= _cause(outcome, flips) - EARLY_RULING_S
        is_right = is_firm and is_due and pile not in given and _names(call, outcome)
        score += MessyScore(firm_calls=is_firm, wrong_calls=is_firm and not is_right)
        if is_right:
            given.add(pile)
        elif is_firm:
            score.notes.append(f"WRONG CALL {call}, where the pile ended in {outcome}")
        if is_due:
            first_calls.setdefault(pile, (call, is_right))
    for pile, outcome in enumerate(script.outcomes):
        first, is_right = first_calls.get(pile, (None, False))
        is_clear = outcome.gap is not None and outcome.gap >= CLEAR_GAP_S
        score += MessyScore(
            piles_right=is_right, clear_races=is_clear, clear_races_right=is_clear and is_right
        )
        if not is_right and (is_clear or outcome.gap is None):
            score.notes.append(f"{outcome} called as {first}")
    return score


def _cause(outcome: PileOutcome, flips: Sequence[ScriptedFlip]) -> float:
    """A race can be called before its last hand lands, but not before its card is down."""
    return outcome.t if outcome.gap is None else max(f.t for f in flips if f.t < outcome.t)


def _names(call: JsonEvent, outcome: PileOutcome | None) -> bool:
    if outcome is None or (call["type"] == "wins") != (outcome.reason == "wins"):
        return False
    return bool(call["player"] == outcome.player)


def _score_flips(script: Script, said: Sequence[JsonEvent]) -> MessyScore:
    flips = [act for act in script.acts if isinstance(act, ScriptedFlip)]
    seen_as, extra = _pair_flips(script, flips, _claimed_flips(said))
    score = MessyScore(flips=len(flips), flips_found=len(seen_as), extra_flips=len(extra))
    for flip in flips:
        seen = seen_as.get(flip, {})
        score.flippers_right += seen.get("player") == flip.player
        score.flippers_wrong += seen.get("player") not in (flip.player, None)
        score.cards_right += seen.get("card") == flip.card
        score.flips_into_races += flip.into_race
        score.flips_into_races_found += flip.into_race and bool(seen)
        if (seen.get("player"), seen.get("card")) != (flip.player, flip.card):
            how = " into a race" * flip.into_race + " slowly" * bool(flip.slides)
            how += " off the pile" * flip.slides_off
            truth = f"{flip.player} flipped {flip.card}{how} at {flip.t:.2f}"
            score.notes.append(f"{truth}, seen as {seen or 'nothing'}")
    spans = list(disturbances(script))
    score.disturbances = Counter(kind for kind, _, _ in spans)
    mistaken = set()
    for claim in extra:
        span = next((s for s in reversed(spans) if s[1] <= claim["t"] <= s[2]), None)
        score.notes.append(f"extra {claim}" + (f", when they {span[0]}" if span else ""))
        if span:
            mistaken.add(span)
    score.taken_for_flips = Counter(kind for kind, _, _ in mistaken)
    return score


def _claimed_flips(said: Sequence[JsonEvent]) -> list[JsonEvent]:
    """A `covered` card is a flip too, unless its own `flip` follows."""
    flips = of_type(said, "flip")
    return flips + [
        covered
        for covered in of_type(said, "covered")
        if not any(f.get("counted") and abs(f["t"] - covered["t"]) <= SAME_FLIP_S for f in flips)
    ]


def _pair_flips(
    script: Script, flips: Sequence[ScriptedFlip], claims: Sequence[JsonEvent]
) -> tuple[dict[ScriptedFlip, JsonEvent], list[JsonEvent]]:
    """The nearest pairs are made first, since at two flips a second their windows overlap.

    A slow placing may be reported from when it touches down, and a card that slid off until it has
    been put back.
    """
    tidyings = [act for act in script.acts if isinstance(act, ScriptedTidying)]
    near = []
    for flip in flips:
        placed = next(a.leaves for a in tidyings if a.t > flip.t) if flip.slides_off else flip.t
        near += [
            (abs(claim["t"] - flip.t), number, flip)
            for number, claim in enumerate(claims)
            if flip.t - flip.slides - SAME_FLIP_S <= claim["t"] <= placed + SAME_FLIP_S
        ]
    left, seen_as = dict(enumerate(claims)), {}
    for _, number, flip in sorted(near, key=lambda pair: pair[0]):
        if number in left and flip not in seen_as:
            seen_as[flip] = left.pop(number)
    return seen_as, list(left.values())


def _score_slaps(script: Script, said: Sequence[JsonEvent]) -> MessyScore:
    """A hand's second landing did happen, so it is no extra slap. It does not find the first."""
    slaps = [act for act in script.acts if isinstance(act, ScriptedSlap)]
    firsts = [{"t": slap.t, "player": slap.player} for slap in slaps]
    seconds = [{"t": slap.again, "player": slap.player} for slap in slaps if slap.again]
    pairs, left = pair_up(firsts, of_type(said, "slap"), SAME_SLAP_S, "player")
    extra = pair_up(seconds, left, SAME_SLAP_S, "player")[1]
    missed = [slap for slap, (_, seen) in zip(slaps, pairs, strict=True) if seen is None]
    notes = [
        f"missed {slap.player}'s {'gentle' if slap.gentle else slap.style} slap at {slap.t:.2f}"
        for slap in missed
    ]
    notes += [f"extra slap of {slap['player']} at {slap['t']:.2f}" for slap in extra]
    found = len(slaps) - len(missed)
    return MessyScore(slaps=len(slaps), slaps_found=found, extra_slaps=len(extra), notes=notes)
