"""An evening at one table: setting it up, and then one game after another."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.errors import SetupError
from engine.events import SetPlayers
from engine.tacocat import EDITIONS
from referee import detectors
from referee.devices.clock import now
from referee.devices.faults import Fault
from referee.devices.feed import Choice
from referee.devices.microphone import list_microphones
from referee.devices.rig import Rig
from referee.devices.webcam import list_webcams
from referee.live.album import Album
from referee.live.draft import Draft
from referee.live.editions import Editions
from referee.live.game import LiveGame, Outlets
from referee.live.home import Home
from referee.live.recorder import LiveRecorder
from referee.live.rehearsal import Rehearsal
from referee.live.resuming import Outset
from referee.live.shelf import GIGABYTE, Entry
from referee.live.sounds import Sounds, cue_for
from referee.live.survey import Survey
from referee.live.wishes import Wishes
from referee.pipeline import Line
from referee.table import Table, table_from
from vision.practice import Proposal

_TIDY_EVERY_S = 60.0


class Evening:
    """Change it only under `lock`. It may be read at any time."""

    def __init__(self, wishes: Wishes, outlets: Outlets) -> None:
        self._wishes, self._outlets = wishes, outlets
        self.lock = threading.RLock()
        self.home, self.rig, self.sounds = Home(outlets.warn), Rig(), Sounds()
        self.settings = self.home.settings()
        self.editions, self.album = Editions(self.home), Album(self.home.taught_folder)
        self.survey = Survey(self.rig, outlets.warn)
        self.draft = Draft.of(wishes.table) if wishes.table else self._recalled_draft()
        self.game: LiveGame | None = None
        self.games = 0
        self.rehearsal: Rehearsal | None = None
        self.proposal: Proposal | None = None
        self.recordings: list[Entry] = []
        self.webcams: list[Choice] = []
        self.microphones: list[Choice] = []
        self._told: set[Fault] = set()
        self._tidy_at = 0.0
        self.look_for_devices()
        self._open_devices()
        self.tidy()

    def warn(self, text: str) -> None:
        self._outlets.warn(text)

    def look_for_devices(self) -> None:
        self.webcams, self.microphones = list_webcams(), list_microphones()

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        self.settings = self.settings.changed(changes)
        self.home.save_settings(self.settings)
        if "cameras" in changes:
            self._wishes, self.proposal = replace(self._wishes, cameras=None), None
        if changes.keys() & {"microphone", "listen"}:
            self._wishes = replace(self._wishes, microphone=None, is_deaf=False)
        if changes.keys() & {"cameras", "microphone", "listen"}:
            self.stop_practice()
            self._open_devices()
        if "quota_gb" in changes:
            self.tidy()

    def set_draft(self, draft: Draft) -> None:
        self.draft = draft
        if self._wishes.table is None:
            document = draft.document(len(self.rig.cameras))
            with suppress(SetupError):  # a deal that does not fit yet is not remembered
                Draft.recalled(self.home.table_file, document)
                self.home.remember(self.home.table_file, document)

    def practise(self) -> None:
        self.stop_practice()
        table = self._with_taught_cards(
            {**self.draft.for_a_new_group().others, "players": ["a", "b"]}
        )
        faces = detectors.taught_faces(table, self.warn)
        reader = detectors.card_reader(self.draft.edition, *EDITIONS.values(), taught=faces)
        self.rig.stop_files()
        self.rehearsal = Rehearsal(self.rig.cameras[0], len(self.draft.names), reader)
        self.rig.listener, self.proposal = self.rehearsal.receive, None
        self.rig.play_files()

    def practise_gestures(self) -> None:
        self.stop_practice()
        self.survey.begin_practice()
        self.rig.listener = self.survey.receive

    def stop_practice(self) -> None:
        if self.survey.is_practising:
            self.survey.end_practice()
            self.rig.listener = None
        if rehearsal := self.rehearsal:
            rehearsal.stop()
            self._adopt(rehearsal.practice.proposal)
            self.rehearsal = self.rig.listener = None

    def start(self, table: Table | None = None) -> None:
        """Raises SetupError if the draft is not yet a table."""
        self.stop_practice()
        table = table or self._with_taught_cards(self.draft.document(len(self.rig.cameras)))
        records = self.settings.record and self._wishes.records
        folder = self._wishes.out or (self.home.shelf.new_folder() if records else None)
        self._begin(Outset.afresh(table), folder)

    def resume(self, folder: Path, outset: Outset) -> None:
        self.stop_practice()
        draft = Draft.of(outset.table)  # its taught cards are a copy, which the quota may delete
        others = {key: value for key, value in draft.others.items() if key != "taught"}
        self.set_draft(replace(draft, others=others))
        is_film = any(feed.is_file for feed in self.rig.feeds)
        self._begin(outset if is_film else outset.after_a_break(), folder)

    def change_players(self, change: SetPlayers) -> None:
        assert self.game
        self.game.queue(change)
        self.set_draft(self.draft.rearranged(change))

    def back_to_set_up(self) -> None:
        self._end_game()
        self.game = None
        self.rig.play_files()
        self.tidy()

    def tend(self) -> None:
        """Call this several times a second. It raises what has stopped a game's thread."""
        with self.lock:
            if self.game and self.game.failure:
                raise self.game.failure
            if self.rehearsal:
                self._adopt(self.rehearsal.practice.proposal)
                if not self.rehearsal.is_running:
                    self.stop_practice()
            is_setting_up = self.game is None and self.rehearsal is None
            self.survey.look_at(self.draft if is_setting_up else None)
            self._tell_of_faults()
            if now() > self._tidy_at:
                self.tidy()

    def tidy(self) -> None:
        """Keep the recordings within the quota, and list them afresh."""
        for entry in self.home.shelf.keep_within(self.settings.quota_gb * GIGABYTE):
            self._outlets.warn(f"The recording {entry.name} was deleted, to keep to the quota.")
        self.recordings, self._tidy_at = self.home.shelf.entries(), now() + _TIDY_EVERY_S

    def close(self) -> None:
        """A game that has no winner yet can be resumed."""
        with self.lock:
            self.stop_practice()
            self._end_game(may_resume=self.game is not None and self.game.state.winner is None)
            self.survey.close()
            self.rig.close()
            self.sounds.loudspeaker.close()

    def _begin(self, outset: Outset, folder: Path | None) -> None:
        self._end_game()
        game = LiveGame(outset, self.rig, replace(self._outlets, tell=self._tell))
        cameras, warn = len(self.rig.cameras), self._outlets.warn
        game.begin(LiveRecorder(folder, outset.table, cameras, warn) if folder else None)
        self.game, self.games = game, self.games + 1
        if folder == self._wishes.out:
            self._wishes = replace(self._wishes, out=None)
        self._sound("go")
        self.tidy()

    def _with_taught_cards(self, document: dict[str, Any]) -> Table:
        """Those that were taught on the page, unless the table has its own."""
        edition = self.draft.edition.name
        if "taught" not in document and self.album.counts(edition):
            document = document | {"taught": str(self.album.folder_of(edition))}
        return table_from(self.home.table_file, document)

    def _end_game(self, may_resume: bool = False) -> None:
        if self.game:
            self.game.end(may_resume)

    def _tell(self, line: Line) -> None:
        self._sound(cue_for(line))
        self._outlets.tell(line)

    def _sound(self, cue: str | None) -> None:
        if cue and self.settings.sounds:
            self.sounds.play(cue)

    def _adopt(self, proposal: Proposal | None) -> None:
        if proposal and proposal != self.proposal:
            self.proposal = proposal
            self.set_draft(replace(self.draft, pile=proposal.pile, seats=proposal.seats))

    def _open_devices(self) -> None:
        wishes, settings = self._wishes, self.settings
        usual = settings.microphone if settings.listen and not wishes.is_deaf else None
        cameras = settings.cameras if wishes.cameras is None else wishes.cameras
        self.rig.use(cameras, usual if wishes.microphone is None else wishes.microphone)
        self.rig.play_files()

    def _recalled_draft(self) -> Draft:
        path = self.home.table_file
        return self.home.recall(path, lambda document: Draft.recalled(path, document)) or Draft()

    def _tell_of_faults(self) -> None:
        faults = {feed.fault for feed in self.rig.feeds} | {self.sounds.loudspeaker.fault}
        current = set(filter(None, faults))
        for fault in current - self._told:
            self._outlets.warn(str(fault))
        self._told = current
