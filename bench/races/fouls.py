"""This benchmark measures the fouls of the hand, among turns that are full of harmless errands."""

from collections import Counter
from pathlib import Path

from bench.common.scoring import of_type, pair_up
from bench.common.shares import Rows, share
from bench.races.parts import RaceSet
from bench.races.trials import FOULS, RaceTrial
from bench.races.witnesses import Witnesses, watch
from simulator.scripts.acts import JsonEvent, Script, ScriptedErrand

DRILL_SHARE = 0.1
HAND_FOULS = ("flinch", *FOULS)
RULED_WITHIN_S = 6.0  # a lone slap on an unread card waits until no race can come
SAME_FLINCH_S = 0.3


def foul_rows(races: RaceSet) -> Rows:
    seeds = races.some(DRILL_SHARE)
    drills = races.each(_judge, (RaceTrial(seed, is_foul=True) for seed in seeds))
    total = sum(drills, Counter[str]())
    for foul in HAND_FOULS:
        yield f"{foul}, on the right player", share(total[f"found {foul}"], total[foul])
    yield "  called, not only suggested", ", ".join(f"{total[f'called {f}']} {f}" for f in FOULS)
    among = f"{total['flips']} flips and {total['errands']} errands"
    yield "False fouls, called or suggested", f"{total['false']} in {among}"
    for seed, drill in zip(seeds, drills if races.with_misses else (), strict=False):
        if drill["false"] or any(drill[foul] > drill[f"found {foul}"] for foul in HAND_FOULS):
            yield f"  seed {seed}", dict(drill)


def count_fouls(script: Script, log: list[JsonEvent]) -> Counter[str]:
    """A foul that is pinned on the wrong player is both missed and false."""
    truth = script.observations()
    counts = Counter(flips=len(of_type(truth, "flip")))
    counts["errands"] = sum(isinstance(act, ScriptedErrand) for act in script.acts)
    flinches = of_type(truth, "flinch")
    pairs, _ = pair_up(flinches, of_type(log, "flinch"), SAME_FLINCH_S, "player")
    counts.update({"flinch": len(pairs), "found flinch": sum(bool(seen) for _, seen in pairs)})
    fouls = [*({**flinch, "reason": "flinch"} for flinch in flinches), *script.rulings()]
    charges = of_type(log, "takes_pile", "suggestion")
    charges = [charge for charge in charges if charge["reason"] in HAND_FOULS]
    for foul in fouls:
        charge = next((charge for charge in charges if _answers(charge, foul)), None)
        if charge:
            charges.remove(charge)
        if (reason := foul["reason"]) != "flinch":
            counts[reason] += 1
            counts[f"found {reason}"] += charge is not None
            counts[f"called {reason}"] += charge is not None and charge["type"] == "takes_pile"
    counts["false"] = len(charges)
    return counts


def _answers(charge: JsonEvent, foul: JsonEvent) -> bool:
    is_alike = all(charge[key] == foul[key] for key in ("player", "reason"))
    return is_alike and 0 <= charge["t"] - foul["t"] <= RULED_WITHIN_S


def _judge(trial: RaceTrial, keep: Path) -> Counter[str]:
    return count_fouls(trial.script, watch(trial.filmed(keep)).weighed(Witnesses()).log())
