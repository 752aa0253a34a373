"""This is Taco Cat Goat Cheese Pizza as the rest of the referee knows it."""

from collections.abc import Generator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

from engine import tacocat
from engine.events import Audition, Resume, Ruled
from engine.ledger import Call, Ledger
from engine.lines import Line, Standing
from engine.tacocat import State
from engine.tacocat.ledger import TacoCatLedger
from referee.errors import Warn
from referee.game import Words
from referee.games.slapping.game import SlapGame
from referee.games.tacocat.check import rules as check_rules
from referee.games.tacocat.check.cues import Round, read_rounds
from referee.games.tacocat.sequencer import RaceSequencer
from referee.games.tacocat.table import TacoCatTable, table_from
from referee.perception.perceiver import Inputs
from referee.perception.sequencer import Sequencer
from referee.recording.excerpt import Excerpt
from referee.recording.footage import Footage
from referee.storage.game_files import CHECK_FILE


def _standing_in_words(standing: Standing) -> str | None:
    if "check" not in standing.figures:
        return SlapGame.words[Standing](standing)
    from referee.games.tacocat.check.result import in_words

    return in_words(standing.figures["check"])


class TacoCat(SlapGame[TacoCatTable, State]):
    """What is slow to load is imported only when it is needed."""

    name, title = "tacocat", "Taco Cat"
    observed = "flip, slap, gesture or chant word"
    words: ClassVar[Words] = {**SlapGame.words, Standing: _standing_in_words}
    _cued: Sequence[Round] = ()  # The recording of a check is scored against these.

    @classmethod
    def read_table(cls, path: Path, document: Mapping[str, Any], warn: Warn) -> TacoCatTable:
        return table_from(path, document)

    @staticmethod
    def page() -> Any:
        from referee.games.tacocat.web.page import TacoCatPage

        return TacoCatPage

    def start(self) -> State:
        return tacocat.start(self.table.setup)

    def step(self, state: State, event: Any) -> tuple[State, Sequence[Ruled]]:
        return (check_rules.step if self.table.is_check else tacocat.step)(state, event)

    def standing(self, state: State) -> Mapping[str, Any]:
        return {"cards": state.cards, "pile": state.pile}

    def ledger(self) -> Ledger:
        return TacoCatLedger(self.table.setup)

    def sequencer(self) -> Sequencer:
        return Sequencer() if self.table.is_check else RaceSequencer()

    def after_a_break(self, state: State) -> Sequence[Any]:
        return [*super().after_a_break(state), *[Resume(state.t)] * state.paused]

    def excerpt(
        self, folder: Path, call: Call, verdict: Any, cameras: Sequence[int], warn: Warn
    ) -> Excerpt:
        from referee.games.tacocat.excerpt import tacocat_excerpt

        return tacocat_excerpt(self, folder, call, verdict, cameras, warn)

    def for_recording(self, folder: Path) -> Self:
        """A check stays one under another table file, so that new marks can be tried on it."""
        if not (folder / CHECK_FILE).exists():
            return self
        game = self.at(self.table.for_a_check())
        game._cued = read_rounds(folder / CHECK_FILE, self.table.setup.players)
        return game

    def concluded(self, lines: Generator[Line], footage: Footage) -> Generator[Line]:
        if not (self._cued and footage.picture):
            return lines
        from referee.games.tacocat.check.retrial import with_result

        return with_result(lines, self._cued, self.table, footage)

    def introduction(self) -> str:
        setup = self.table.setup
        if self.table.is_check:
            return f"{', '.join(setup.players)}: a check of the table, where every slap is a race."
        if (start := setup.start) is None:
            return f"{', '.join(setup.players)}: {setup.cards_each} cards each."
        hands = zip(setup.players, start.cards, strict=True)
        counts = ", ".join(f"{player} {cards}" for player, cards in hands)
        turn = f'From {start.after:.1f} s on, {start.turn} is to say "{start.word}".'
        return f"Cards: {counts}. On the pile: {start.pile}. {turn}"

    def _may_be_underway(self, inputs: Inputs) -> bool:
        """The table file may state the start. A live game begins with its deal and an audition."""
        was_live = any(isinstance(command, Audition) for command in inputs.commands)
        return not (was_live or self.table.is_check) and self.table.setup.start is None

    def _ear(self, warn: Warn) -> Any:
        from referee.games.tacocat.detectors import NoWords, chant_ear

        return NoWords() if self.table.is_check else chant_ear(self.table, warn)
