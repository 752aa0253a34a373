"""An evening of Taboo at one table: setting it up, and then one game after another."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from referee.devices.rig import DeviceOption
from referee.games.taboo.live import own_deck
from referee.games.taboo.live.cues import cue_for
from referee.games.taboo.live.draft import OWN, PRINTED, TabooDraft, teams_of
from referee.games.taboo.live.enrolment import VoiceEnrolment
from referee.games.taboo.live.game import LiveGame
from referee.games.taboo.live.own_deck import OwnDeck
from referee.games.taboo.live.resuming import Outset
from referee.games.taboo.table import TabooTable, table_from
from referee.games.taboo.umpire import Line
from referee.live.options import Options
from referee.live.session import Outlets, Session
from referee.storage.game_files import TABLE_FILE
from referee.storage.remembered_table import RememberedTable
from referee.table_keys import TABOO

_SEED_BITS = 31


def fresh_seed() -> int:
    return secrets.randbits(_SEED_BITS)


class TabooSession(Session[LiveGame]):
    plays = TABOO

    def __init__(self, wishes: Options[TabooTable], outlets: Outlets) -> None:
        super().__init__(wishes, outlets)
        self._table = RememberedTable(self.home.file(f"{TABOO}/{TABLE_FILE}"), TabooDraft.recalled)
        self.enrolment = VoiceEnrolment(self.home.voices_folder, self.rig, self.warn)
        self.own_deck: OwnDeck | None = None
        if table := wishes.table:
            self.draft = TabooDraft.of(table)
            if table.cameras and wishes.cameras is None:
                self._wishes = replace(wishes, cameras=self.settings.cameras)
            if self.draft.cards == OWN:
                path = table.path.parent.absolute() / table.document["deck"]
                self.own_deck = OwnDeck(path, table.setup.deck)
        else:
            self.draft = self._table.recall() or TabooDraft()
        named = self.draft.deck and self._table.path.parent / self.draft.deck
        self.own_deck = self.own_deck or own_deck.recall(named, self.home.decks_folder, self.warn)
        self.draft = replace(self.draft, deck=self.own_deck.path if self.own_deck else None)
        self._open()

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        is_for_miming = "cameras" in changes and self.draft.cards != PRINTED
        super().change_settings({"watch": True, **changes} if is_for_miming else changes)

    def set_draft(self, draft: TabooDraft) -> None:
        if self._wishes.table is None:
            self._table.save(self.draft.document(), draft.document())
        self._use(draft)

    def _use(self, draft: TabooDraft) -> None:
        was_printed, self.draft = self.draft.cards == PRINTED, draft
        if was_printed != (draft.cards == PRINTED):
            self.stop_practice()
            self._open_devices()

    def take_deck(self, data: bytes, name: str) -> None:
        """Raises BadInput."""
        self.own_deck = own_deck.take_in(data, name, self.home)
        self.set_draft(replace(self.draft, cards=OWN, deck=self.own_deck.path))

    def stop_practice(self) -> None:
        self.enrolment.stop()

    def start(self, table: TabooTable | None = None) -> None:
        """A given table's first turn starts at once. Raises SetupError if the draft is no table."""
        self.stop_practice()
        outset = Outset.afresh(table or self._drafted_table())
        self._begin(outset, None, starts_turn=table is not None)

    def resume(self, folder: Path, outset: Outset) -> None:
        """A rematch has its teams, but not its deck: that is a copy, which the quota may delete."""
        self.stop_practice()
        cards = self.draft.cards
        if outset.table.setup.printed != (cards == PRINTED):
            cards = PRINTED if outset.table.setup.printed else TabooDraft().cards
        self._use(replace(self.draft, teams=teams_of(outset.table), cards=cards))
        self._begin(outset, folder, starts_turn=False)

    def _tend_practice(self) -> None:
        self.enrolment.tend()

    def _wanted_cameras(self) -> Sequence[DeviceOption]:
        """None is opened unless something asks for it."""
        watches = self.settings.watch and self._wishes.cameras is None
        usual = self.settings.cameras if watches or self.draft.cards == PRINTED else ()
        return self._wishes.cameras or usual

    def _begin(self, outset: Outset, resumes_in: Path | None, starts_turn: bool) -> None:
        def tell(line: Line) -> None:
            if not self.sounds.is_replaying:
                self._sound(cue_for(line, is_in_a_turn=outset.umpire.state.turn is not None))
            self._outlets.tell(line)

        self._end_game()
        outlets = replace(self._outlets, tell=tell)
        game = LiveGame(outset, self.rig, outlets, lambda: self.sounds.is_replaying)
        game.begin(self._recorder(outset.table, resumes_in), starts_turn)
        self._has_begun(game)

    def _drafted_table(self) -> TabooTable:
        """With the voices that were enrolled on the page, unless the table has its own."""
        document = self.draft.document()
        if self.enrolment.known(self.draft.players):
            document.setdefault("voices", str(self.enrolment.folder))
        return table_from(self._table.path, document, self.warn, fresh_seed())
