"""This is Taboo as the rest of the referee knows it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from audio.lexicon import lexicon_for
from engine.events import Confirm, Pause, Redo, Ruled, Undo
from engine.ledger import Call, Ledger
from engine.taboo import disputes, game
from engine.taboo.events import TABOO_EVENTS, BuzzIn, Guessed, Pass, StartTurn
from engine.taboo.ledger import TabooLedger
from engine.taboo.state import TabooState
from referee.errors import Warn
from referee.game import Disputes, Game
from referee.games.taboo.commentary import WORDS
from referee.games.taboo.table import TabooTable, table_from
from referee.perception.perceiver import Inputs, Perceiver
from referee.recording.excerpt import Excerpt

_IDLE_BECAUSE: Mapping[type, str] = {
    StartTurn: "a turn is under way, or the game is over",
    **dict.fromkeys((Pass, Guessed, BuzzIn), "no turn is under way, or this was just ruled"),
    Confirm: "no suggestion is open",
    Undo: "no ruling is left to take back",
    Redo: "nothing has been undone, or the game has moved on since",
}


class Taboo(Game[TabooTable, TabooState]):
    """What is slow to load is imported only when it is needed."""

    name, title = "taboo", "Taboo"
    codec = TABOO_EVENTS
    words, observed = WORDS, "word, noise, mime or card"
    disputes: ClassVar[Disputes] = disputes
    corrections = ("undo", "confirm", "set_score", "verdict")
    waits_for_detectors = False  # The timer is the table's own, and words are made out late.
    is_judged_by_ear = takes_several_microphones = True
    opening = (StartTurn(0.0),)

    @classmethod
    def read_table(cls, path: Path, document: Mapping[str, Any], warn: Warn) -> TabooTable:
        return table_from(path, document, warn)

    @staticmethod
    def page() -> Any:
        from referee.games.taboo.web.page import TabooPage

        return TabooPage

    def start(self) -> TabooState:
        return game.start(self.table.setup, lexicon_for(self.table.language))

    def step(self, state: TabooState, event: Any) -> tuple[TabooState, Sequence[Ruled]]:
        return game.step(state, event)

    def standing(self, state: TabooState) -> Mapping[str, Any]:
        return {"score": state.score}

    def checker(self) -> Callable[[Any], None]:
        return partial(game.check_event, self.table.setup)

    def ledger(self) -> Ledger:
        return TabooLedger(self.table.setup)

    def perceiver(self, inputs: Inputs, state: Callable[[], TabooState], warn: Warn) -> Perceiver:
        from referee.games.taboo.perceiver import TabooPerceiver

        return TabooPerceiver(self.table, inputs, state, warn)

    def after_a_break(self, state: TabooState) -> Sequence[Any]:
        """A turn keeps the time that was left when the recording ends."""
        return [Pause(state.t)] if state.turn and not state.paused else []

    def doubt_about(self, events: Sequence[Any]) -> str | None:
        if any(isinstance(event, StartTurn) for event in events):
            return None
        return 'The log has no "start_turn", so no turn is played. Add one where each turn begins.'

    def objection(self, event: Any, rulings: Sequence[Ruled], state: TabooState) -> str | None:
        command, turn = f'The "{event.type}" at {event.t:g} s', state.turn
        if not rulings and type(event) in _IDLE_BECAUSE:
            return f"{command} changes nothing: {_IDLE_BECAUSE[type(event)]}."
        if isinstance(event, StartTurn) and turn and event.speaker not in (None, turn.speaker):
            due = f"{turn.team} is due, so {turn.speaker} speaks"
            return f"{command} names {event.speaker}, but {due}."
        return None

    def excerpt(
        self, folder: Path, call: Call, verdict: Any, cameras: Sequence[int], warn: Warn
    ) -> Excerpt:
        from referee.games.taboo.excerpt import taboo_excerpt

        if not disputes.upholds(verdict, call):  # Whoever got the point, it must not come again.
            verdict = disputes.saying(call, None, wins=False)
        return taboo_excerpt(self, folder, call, verdict, cameras, warn)
