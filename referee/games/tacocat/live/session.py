"""An evening of Taco Cat at one table: setting it up, and then one game after another."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.events import SetPlayers
from engine.tacocat import EDITIONS
from referee.games.tacocat import detectors
from referee.games.tacocat.live.chant_practice import ChantLesson, ChantTrial
from referee.games.tacocat.live.chant_setup import ChantSetup
from referee.games.tacocat.live.draft import TacoCatDraft
from referee.games.tacocat.live.editions import Editions
from referee.games.tacocat.live.gesture_setup import GestureSetup
from referee.games.tacocat.live.taught_cards import TaughtCards
from referee.games.tacocat.table import TacoCatTable, table_from
from referee.live.game import LiveGame
from referee.live.options import Options
from referee.live.practice_runner import PracticeRunner, run_practice
from referee.live.session import Outlets, Session
from referee.live.sounds import cue_for
from referee.pipeline.judging import Line
from referee.pipeline.resuming import StartingPoint
from referee.storage.game_files import TABLE_FILE
from referee.storage.remembered_table import RememberedTable
from referee.table_keys import TACOCAT
from vision.setup.practice import Practice, Proposal


class TacoCatSession(Session[LiveGame]):
    plays = TACOCAT

    def __init__(self, wishes: Options[TacoCatTable], outlets: Outlets) -> None:
        super().__init__(wishes, outlets)
        self._table = RememberedTable(self.home.file(TABLE_FILE), self._read_draft)
        self.editions, self.album = Editions(self.home), TaughtCards(self.home.taught_folder)
        self.survey = GestureSetup(self.rig, outlets.warn)
        self.chanting = ChantSetup(self.home.enrolled_folder, self.rig, outlets.warn)
        self.draft = (
            TacoCatDraft.of(wishes.table)
            if wishes.table
            else self._table.recall() or TacoCatDraft()
        )
        self.rehearsal: PracticeRunner[Practice] | None = None
        self.proposal: Proposal | None = None
        self._open()

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        super().change_settings(changes)
        if "cameras" in changes:
            self.proposal = None
        if changes.keys() & {"microphone", "listen"}:
            self.chanting.forget_voices()

    def set_draft(self, draft: TacoCatDraft) -> None:
        before, self.draft = self.draft, draft
        if self._wishes.table is None:
            self._table.save(*(each.document(len(self.rig.cameras)) for each in (before, draft)))

    def save_edition(self, request: Mapping[str, Any]) -> None:
        """Under a new name, the chosen edition brings along what was taught for it."""
        chosen = self.draft.edition
        self.set_draft(self.draft.with_edition(*self.editions.save(request, chosen.name)))
        if chosen.name in self.editions.saved and chosen.name != self.draft.edition.name:
            self.album.copy(chosen.name, self.draft.edition)
            self.chanting.book.copy(chosen, self.draft.edition)

    def practise(self) -> None:
        self.stop_practice()
        faces = detectors.taught_faces(self._practice_table(), self.warn)
        reader = detectors.card_reader(self.draft.edition, *EDITIONS.values(), taught=faces)
        practice = Practice(len(self.draft.names), reader)
        self.rehearsal, self.proposal = run_practice(self.rig, self.rig.cameras[0], practice), None

    def practise_gestures(self) -> None:
        self.stop_practice()
        self.survey.begin_practice()
        self.rig.listener = self.survey.receive

    def try_chant(self) -> bool:
        """Whether the referee can listen for it."""
        self.stop_practice()
        if ear := detectors.ear(self._practice_table(), self.warn):
            self.chanting.begin(ChantTrial(ear.listener, self.draft.edition, self.draft.names))
        return ear is not None

    def teach_chant(self) -> None:
        self.stop_practice()
        self.chanting.begin(ChantLesson(self.draft.edition))

    def stop_practice(self) -> None:
        self.chanting.stop()
        if self.survey.is_practising:
            self.survey.end_practice()
            self.rig.listener = None
        if rehearsal := self.rehearsal:
            rehearsal.stop()
            self._adopt(rehearsal.practice.proposal)
            self.rehearsal = self.rig.listener = None

    def start(self, table: TacoCatTable | None = None) -> None:
        """Raises SetupError if the draft is not yet a table."""
        self.stop_practice()
        table = table or self._with_what_was_taught(self.draft.document(len(self.rig.cameras)))
        self._begin(StartingPoint.afresh(table))

    def resume(self, folder: Path, outset: StartingPoint) -> None:
        self.stop_practice()
        draft = TacoCatDraft.of(outset.table)  # its folders are copies, which the quota may delete
        others = {key: draft.others[key] for key in draft.others if key not in outset.table.folders}
        self.draft = replace(draft, others=others)  # The remembered table stays as it is.
        is_film = any(feed.is_file for feed in self.rig.feeds)
        self._begin(outset if is_film else outset.after_a_break(), folder)

    def change_players(self, change: SetPlayers) -> None:
        assert self.game
        self.game.queue(change)
        self.set_draft(self.draft.rearranged(change))

    def close(self) -> None:
        with self.lock:
            self.stop_practice()
            self.survey.close()
            super().close()

    def _tend_practice(self) -> None:
        if self.rehearsal:
            self._adopt(self.rehearsal.practice.proposal)
            if not self.rehearsal.is_running:
                self.stop_practice()
        self.chanting.tend()
        is_setting_up = self.game is None and self.rehearsal is None
        self.survey.look_at(self.draft if is_setting_up else None)

    def _begin(self, outset: StartingPoint, resumes_in: Path | None = None) -> None:
        self._end_game()
        game = LiveGame(outset, self.rig, replace(self._outlets, tell=self._tell))
        setup, recorder = outset.table.setup, self._recorder(outset.table, resumes_in)
        game.begin(recorder, self.chanting.heard_right(setup.edition, setup.players))
        self._sound("go")
        self._has_begun(game)

    def _practice_table(self) -> TacoCatTable:
        """Names may still be missing."""
        document = {**self.draft.for_a_new_group().others, "players": ["a", "b"]}
        return self._with_what_was_taught(document)

    def _with_what_was_taught(self, document: dict[str, Any]) -> TacoCatTable:
        """The cards and the chant that were taught on the page, unless the table has its own."""
        edition, book = self.draft.edition, self.chanting.book
        if self.album.counts(edition.name):
            document = {"taught": str(self.album.folder_of(edition.name))} | document
        if book.has(edition):
            document = {"enrolled": str(book.folder_of(edition))} | document
        return table_from(self._table.path, document)

    def _end_game(self, may_resume: bool = False) -> None:
        if self.game:
            self.game.end(may_resume)
            if (state := self.game.state).trust:
                heard = [name for name in state.setup.players if name not in state.not_yet_heard]
                self.chanting.note_heard(state.setup.edition, heard)

    def _tell(self, line: Line) -> None:
        self._sound(cue_for(line))
        self._outlets.tell(line)

    def _adopt(self, proposal: Proposal | None) -> None:
        if proposal and proposal != self.proposal:
            self.proposal = proposal
            self.set_draft(replace(self.draft, pile=proposal.pile, seats=proposal.seats))

    def _read_draft(self, document: dict[str, Any]) -> TacoCatDraft:
        return TacoCatDraft.recalled(self._table.path, document)
