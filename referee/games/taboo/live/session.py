"""A session of Taboo sets up one table, and then plays one game after another."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.events import Pause, Resume
from engine.lines import Line
from engine.taboo.events import GUESSED, PASSED, Buzz, Doubt, Point, TeamWins, TimeUp, Turn
from referee.devices.device_set import DeviceOption
from referee.games.taboo.live import own_deck
from referee.games.taboo.live.draft import OWN, PRINTED, TabooDraft
from referee.games.taboo.live.enrolment import VoiceEnrolment
from referee.games.taboo.live.game import LiveTaboo
from referee.games.taboo.live.own_deck import OwnDeck
from referee.games.taboo.live.script import TabooScript
from referee.games.taboo.table import TabooTable, table_from
from referee.live.game import GameOutput
from referee.live.options import Options
from referee.live.session import Session
from referee.pipeline.resuming import StartingPoint
from referee.registry import Registry
from referee.storage.game_files import TABLE_FILE
from referee.storage.remembered_table import RememberedTable

_SEED_BITS = 31
_CUES: Mapping[type, str] = {
    Turn: "go",
    Buzz: "buzz",
    Doubt: "suggestion",
    TimeUp: "time_up",
    TeamWins: "win",
}
_CUES_IN_A_TURN: Mapping[type, str] = {Pause: "pause", Resume: "go"}
_CUES_OF_POINTS = {GUESSED: "point", PASSED: "pass"}


class TabooSession(Session[LiveTaboo]):
    plays = "taboo"
    script_type = TabooScript
    draft: TabooDraft

    def __init__(self, games: Registry, options: Options, output: GameOutput) -> None:
        super().__init__(games, options, output)
        file = self.user_data.file(f"{self.plays}/{TABLE_FILE}")
        self._table = RememberedTable(file, TabooDraft.recalled, TabooDraft.document)
        self.enrolment = VoiceEnrolment(self.user_data.voices_folder, self.warn)
        self.own_deck: OwnDeck | None = None
        if table := options.table:
            self.draft = TabooDraft.of(table)
            if table.cameras and options.cameras is None:
                self._options = replace(options, cameras=self.settings.cameras)
            if self.draft.cards == OWN:
                path = table.path.parent.absolute() / table.document["deck"]
                self.own_deck = OwnDeck(path, table.setup.deck)
        else:
            self.draft = self._table.recall() or TabooDraft()
        named = self.draft.deck and self._table.path.parent / self.draft.deck
        self.own_deck = self.own_deck or own_deck.recall(
            named, self.user_data.decks_folder, self.warn
        )
        self.draft = replace(self.draft, deck=self.own_deck.path if self.own_deck else None)
        self._open()

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        is_for_miming = "cameras" in changes and self.draft.cards != PRINTED
        super().change_settings({"watch": True, **changes} if is_for_miming else changes)

    def _use(self, draft: TabooDraft) -> None:
        was_printed, self.draft = self.draft.cards == PRINTED, draft
        if was_printed != (draft.cards == PRINTED):
            self.stop_practice()
            self._open_devices()

    def take_deck(self, data: bytes, name: str) -> None:
        """Raises BadInput."""
        self.own_deck = own_deck.take_in(data, name, self.user_data)
        self.set_draft(replace(self.draft, cards=OWN, deck=self.own_deck.path))

    def start(self, table: TabooTable | None = None) -> None:
        """A table that names no seed is shuffled afresh."""
        self.stop_practice()
        chosen = (table or self._drafted_table()).heard_by([*self.devices.microphones.values()])
        if "seed" not in chosen.document:
            chosen = replace(chosen, setup=replace(chosen.setup, seed=secrets.randbits(_SEED_BITS)))
        self._begin(StartingPoint.afresh(self._game_at(chosen)), is_given=table is not None)

    def start_a_new_group(self) -> None:
        """A new group's Ana is not the last group's, so the voices go too."""
        self.set_draft(self.draft.for_a_new_group())
        self.enrolment.forget()

    def _take_over(self, table: TabooTable) -> None:
        """Its files are copies, which the quota may delete, so the same cards elsewhere win."""
        draft, deck = TabooDraft.resuming(table, self.draft), table.setup.deck
        if draft.cards == OWN and not (self.own_deck and self.own_deck.cards == deck):
            self.own_deck = OwnDeck(table.path.parent.absolute() / table.document["deck"], deck)
        self._use(replace(draft, deck=self.own_deck.path if self.own_deck else None))

    def _wanted_cameras(self) -> Sequence[DeviceOption]:
        """No camera is opened unless something asks for it."""
        watches = self.settings.watch and self._options.cameras is None
        usual = self.settings.cameras if watches or self.draft.cards == PRINTED else ()
        return self._options.cameras or usual

    def _live_game(self, start: StartingPoint, output: GameOutput) -> LiveTaboo:
        return LiveTaboo(start, self.devices, output, lambda: self.sounds.is_replaying)

    def _cue_for(self, line: Line, state: Any) -> str | None:
        if self.sounds.is_replaying or getattr(line, "redone", False):
            return None
        if isinstance(line, Point):
            return _CUES_OF_POINTS.get(line.reason)
        return _CUES.get(type(line)) or (_CUES_IN_A_TURN.get(type(line)) if state.turn else None)

    def _drafted_table(self) -> TabooTable:
        """It has the voices that were enrolled on the page, unless it names its own."""
        document = self.draft.document()
        if self.enrolment.known(self.draft.players):
            document.setdefault("voices", str(self.enrolment.folder))
        return table_from(self._table.path, document, self.warn)
