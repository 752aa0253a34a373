"""Judges a fixture afresh from its picture and sound, and sets that against the table's verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.ledger import Call
from referee.errors import BadInput, Warn
from referee.game import AnyGame
from referee.pipeline.judging import judge
from referee.pipeline.log import entered
from referee.pipeline.source import open_source
from referee.registry import Registry
from referee.review.disputes.case import Case
from referee.storage.game_files import TABLE_FILE


@dataclass(frozen=True)
class Retrial:
    """It has the referee's own `calls` on the matter, and whether the table would be content."""

    game: AnyGame
    case: Case
    calls: Sequence[Call]
    agrees: bool

    def __str__(self) -> str:
        now = " ".join(str(self.game.in_words(call.ruling)) for call in self.calls) or "No call."
        return f"The table says: {self.game.in_words(self.case.verdict)}\nJudged afresh: {now}"


def retry(games: Registry, folder: Path, warn: Warn) -> Retrial:
    """Raises BadInput."""
    case = Case.of(game := games.read(folder / TABLE_FILE, warn), folder)
    if not any(folder.glob("*.mkv")):
        raise BadInput(folder, "its picture and sound are gone. Cut it again from its recording.")
    entered(ledger := game.ledger(), judge(open_source(games, folder, game, warn), warn))
    return compare(game, case, ledger.so_far())


def compare(game: AnyGame, case: Case, calls: Sequence[Call]) -> Retrial:
    own = [call for call in calls if call.moment >= case.since and call.about is not None]
    return Retrial(game, case, *game.disputes.retried(case.verdict, own))
