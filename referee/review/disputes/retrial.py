"""Judges a fixture afresh from its picture and sound, and sets that against the table's verdict."""

from dataclasses import dataclass
from pathlib import Path

from engine import events as tacocat
from engine.ledger import GUESS, SUGGESTION, Call, about
from engine.slapping.ledger import tacocat_calls
from engine.taboo import events as taboo
from engine.taboo.ledger import taboo_calls
from engine.tacocat.thresholds import VERDICT_SECONDS
from referee.errors import BadInput, Warn
from referee.games.taboo import pipeline as taboo_pipeline
from referee.games.taboo import source as taboo_source
from referee.games.taboo.umpire import Taken
from referee.pipeline import judging
from referee.pipeline.reading import perceive
from referee.pipeline.source import open_source
from referee.review.disputes.case import Case
from referee.review.disputes.words import call_in_words, verdict_in_words

_SAME_WORD_S = 1.0  # two hearings may place one word's start so far apart


@dataclass(frozen=True)
class Retrial:
    """The referee's own `calls` on the matter, and whether the table would be content with them."""

    case: Case
    calls: tuple[Call, ...]
    agrees: bool

    def __str__(self) -> str:
        now = " ".join(map(call_in_words, self.calls)) or "No call."
        return f"The table says: {verdict_in_words(self.case.verdict)}\nJudged afresh: {now}"


def retry(folder: Path, warn: Warn) -> Retrial:
    """Raises BadInput."""
    case = Case.of(folder)
    if not any(folder.glob("*.mkv")):
        raise BadInput(folder, "its picture and sound are gone. Cut it again from its recording.")
    if isinstance(case.verdict, taboo.TabooVerdict):
        lines = taboo_pipeline.judge(taboo_source.open_source(folder, None, warn), warn)
        said = (line.event if isinstance(line, Taken) else line for line in lines)
        return compare(case, taboo_calls(enumerate(said)))
    source = open_source(folder, None, warn)
    ruled = judging.judge(perceive(source, warn), source.table.setup)
    return compare(case, tacocat_calls(enumerate(ruled), source.table))


def compare(case: Case, calls: tuple[Call, ...]) -> Retrial:
    """To leave it to the table is never wrong, as long as the right player is among those named."""
    verdict = case.verdict
    own = tuple(
        call
        for call in calls
        if call.moment >= case.since and about(call) not in (None, taboo.PASSED)
    )
    if isinstance(verdict, taboo.TabooVerdict):
        own = tuple(call for call in own if call.moment <= verdict.at + _SAME_WORD_S)
        alike = any((call.kind == GUESS) == (verdict.about == taboo.GUESSED) for call in own)
        return Retrial(case, own, alike == verdict.stands)
    if verdict.loser is None and verdict.winner is None:
        own = tuple(call for call in own if call.moment <= verdict.at + VERDICT_SECONDS)
        return Retrial(case, own, all(verdict.about not in (None, about(call)) for call in own))
    ending = next((place for place, call in enumerate(own) if call.kind != SUGGESTION), len(own))
    own = own[: ending + 1]  # what comes later is about the next pile
    return Retrial(case, own, any(_allows(call, verdict) for call in own))


def _allows(call: Call, verdict: tacocat.Verdict) -> bool:
    match call.ruling:
        case tacocat.Unsure(players=players):
            return (verdict.loser or verdict.winner) in players
        case tacocat.Suggestion(player=player):
            return player == verdict.loser and verdict.about in (None, about(call))
        case tacocat.Wins(player=player):
            return player == verdict.winner
    return bool(call.ruling.player == verdict.loser)
