"""What can a phone judge that is propped beside the pile, at each slant and either way up?"""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from bench.common.scoring import score_film
from bench.common.shares import Rows, share
from bench.races import scores
from bench.races.fouls import count_fouls
from bench.races.parts import CALLABLE_BANDS, RaceSet
from bench.races.practice import practise
from bench.races.scores import RaceResult
from bench.races.trials import RaceTrial
from bench.races.witnesses import Witnesses, watch
from simulator.filming.phone_camera import VIEWS
from simulator.scripts.acts import Script
from simulator.scripts.drills import foul_drill

RACE_SHARE, ROUND_SHARE = 0.1, 0.025
SEEDS_APART = 101  # Each view then begins with another number of players.


class RoundTrial(RaceTrial):
    """Each player flips among flinches and errands, and the first once more. Nobody slaps."""

    @property
    def script(self) -> Script:
        players = len(super().script.players)
        return foul_drill(self.seed, players, players + 1, None)

    def filmed(self, keep: Path) -> Path:
        return super().filmed(keep / "rounds")


def view_rows(all_races: RaceSet) -> Rows:
    """Each view has tables of its own, so that the views' counts can be added up."""
    for number, view in enumerate(VIEWS):
        first = all_races.seeds.start + number * SEEDS_APART
        races = replace(all_races, seeds=range(first, first + len(all_races.seeds)))
        seeds = races.some(RACE_SHARE)
        results = races.judged(RaceTrial(seed, bands=CALLABLE_BANDS, phone=view) for seed in seeds)
        verdicts = Counter(each.last.verdict for each in results)
        yield f"{view}: races right", share(verdicts[RaceResult.RIGHT], len(results))
        yield "  left to the table", share(verdicts[RaceResult.UNSURE], len(results))
        yield "  WRONG", share(verdicts[RaceResult.WRONG], len(results))
        yield from scores.by_gap("  last", [each.last for each in results])
        yield "  first hand", scores.tally([each.first for each in results])
        yield from scores.timing_rows(results)
        yield from races.misses(results)
        rounds = (RoundTrial(seed, phone=view) for seed in races.some(ROUND_SHARE))
        yield from _round_rows(sum(races.each(count_round, rounds), Counter[str]()))


def count_round(trial: RaceTrial, keep: Path) -> Counter[str]:
    """The film serves twice: as a practice round, and as a game on a table that is marked."""
    script, folder = trial.script, trial.filmed(keep)
    log = watch(folder).weighed(Witnesses()).log()
    score, practice = score_film(script.observations(), log), practise(folder)
    seen = sum(line["type"] == "flip" for line in log) - score.extra_flips
    names = ("cards_right", "cards_wrong", "flippers_right", "flippers_wrong", "extra_flips")
    counts = count_fouls(script, log)
    counts.update({name: getattr(score, name) for name in names}, seen=seen, firm=score.false_fouls)
    counts.update(rounds=1, piles=int(practice.has_pile), seated=int(practice.is_right))
    counts.update(quietly_wrong=int(practice.is_quietly_wrong))
    counts.update(too_low=int("too_low" in practice.advice), advised=int(bool(practice.advice)))
    return counts


def _round_rows(total: Counter[str]) -> Rows:
    def of_flips(right: str, wrong: str, fault: str) -> str:
        return f"{share(total[right], total['flips'])}; {total[wrong]} {fault}"

    yield "  flips found", of_flips("seen", "extra_flips", "never happened")
    yield "  given to their player", of_flips("flippers_right", "flippers_wrong", "to another")
    yield "  cards read", of_flips("cards_right", "cards_wrong", "wrong")
    yield "  false fouls, called or suggested", of_flips("false", "firm", "called")
    yield "  practice finds the pile", share(total["piles"], total["rounds"])
    yield "  ...and every seat", share(total["seated"], total["rounds"])
    yield "  ...or is quietly wrong", share(total["quietly_wrong"], total["rounds"])
    yield "  set-up says to raise the phone", share(total["too_low"], total["rounds"])
    yield "  ...or gives any advice", share(total["advised"], total["rounds"])
