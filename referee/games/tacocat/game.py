"""This is Taco Cat Goat Cheese Pizza as the rest of the referee knows it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from engine import tacocat
from engine.events import Audition, Resume, Ruled
from engine.ledger import Call, Ledger
from engine.tacocat import State
from engine.tacocat.ledger import TacoCatLedger
from referee.errors import Warn
from referee.games.slapping.game import SlapGame
from referee.games.tacocat.sequencer import RaceSequencer
from referee.games.tacocat.table import TacoCatTable, table_from
from referee.perception.perceiver import Inputs
from referee.perception.sequencer import Sequencer
from referee.recording.excerpt import Excerpt


class TacoCat(SlapGame[TacoCatTable, State]):
    """What is slow to load is imported only when it is needed."""

    name, title = "tacocat", "Taco Cat"
    observed = "flip, slap, gesture or chant word"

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
        return tacocat.step(state, event)

    def standing(self, state: State) -> Mapping[str, Any]:
        return {"cards": state.cards, "pile": state.pile}

    def ledger(self) -> Ledger:
        return TacoCatLedger(self.table.setup)

    def sequencer(self) -> Sequencer:
        return RaceSequencer()

    def after_a_break(self, state: State) -> Sequence[Any]:
        return [*super().after_a_break(state), *[Resume(state.t)] * state.paused]

    def excerpt(
        self, folder: Path, call: Call, verdict: Any, cameras: Sequence[int], warn: Warn
    ) -> Excerpt:
        from referee.games.tacocat.excerpt import tacocat_excerpt

        return tacocat_excerpt(self, folder, call, verdict, cameras, warn)

    def introduction(self) -> str:
        setup = self.table.setup
        if (start := setup.start) is None:
            return f"{', '.join(setup.players)}: {setup.cards_each} cards each."
        hands = zip(setup.players, start.cards, strict=True)
        counts = ", ".join(f"{player} {cards}" for player, cards in hands)
        turn = f'From {start.after:.1f} s on, {start.turn} is to say "{start.word}".'
        return f"Cards: {counts}. On the pile: {start.pile}. {turn}"

    def _may_be_underway(self, inputs: Inputs) -> bool:
        """The table file may state the start. A live game begins with its deal and an audition."""
        was_live = any(isinstance(command, Audition) for command in inputs.commands)
        return not was_live and self.table.setup.start is None

    def _ear(self, warn: Warn) -> Any:
        from referee.games.tacocat.detectors import chant_ear

        return chant_ear(self.table, warn)
