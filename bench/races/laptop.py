"""What can a laptop's own camera judge, from the table and from a box?"""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from bench.common.scoring import score_film
from bench.common.shares import Rows, share
from bench.races import scores
from bench.races.fouls import count_fouls
from bench.races.parts import CALLABLE_BANDS, RaceSet
from bench.races.trials import RaceTrial
from bench.races.witnesses import Witnesses, watch
from simulator.filming.laptop_camera import STANDS

RACE_SHARE, DRILL_SHARE = 0.08, 0.017


def laptop_rows(races: RaceSet) -> Rows:
    for stand in STANDS:
        trials = [
            RaceTrial(seed, bands=CALLABLE_BANDS, laptop=stand) for seed in races.some(RACE_SHARE)
        ]
        drills = [RaceTrial(seed, is_foul=True, laptop=stand) for seed in races.some(DRILL_SHARE)]
        for reads_cards in (True, False) if stand == "table" else (True,):
            title = f"On the {stand}" + ("" if reads_cards else ", slaps only")
            results = races.judged(replace(trial, reads_cards=reads_cards) for trial in trials)
            yield from scores.by_gap(title, [each.last for each in results])
            yield from scores.delay_rows(results)
            turns = races.each(_turns, (replace(each, reads_cards=reads_cards) for each in drills))
            total = sum(turns, Counter[str]())
            yield "  cards read", f"{share(total['right'], total['flips'])}; {total['wrong']} wrong"
            yield "  flips seen", f"{total['seen']} for {total['flips']}"
            yield "  false fouls, called or suggested", total["false"]


def _turns(trial: RaceTrial, keep: Path) -> Counter[str]:
    script = trial.script
    log = watch(trial.filmed(keep), trial.reads_cards).weighed(Witnesses()).log()
    score = score_film([*script.observations(), *script.rulings()], log)
    seen = sum(line["type"] == "flip" for line in log)
    cards = Counter(right=score.cards_right, wrong=score.cards_wrong, seen=seen)
    return count_fouls(script, log) + cards
