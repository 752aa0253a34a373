"""A session of Taco Cat sets up one table, and then plays one game after another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from engine.events import Audition, Pause, Resume, SetPlayers, Suggestion, TakesPile, Unsure, Wins
from engine.lines import Line
from engine.tacocat import EDITIONS, FOULS
from referee.games.slapping.detectors import taught_faces
from referee.games.tacocat.check.keeper import CheckKeeper
from referee.games.tacocat.detectors import card_reader, chant_ear
from referee.games.tacocat.live.chant_practice import ChantLesson, ChantTrial
from referee.games.tacocat.live.chant_setup import ChantSetup
from referee.games.tacocat.live.draft import TacoCatDraft
from referee.games.tacocat.live.editions import Editions
from referee.games.tacocat.live.game import LiveTacoCat
from referee.games.tacocat.live.gesture_setup import GestureSetup
from referee.games.tacocat.live.script import TacoCatScript
from referee.games.tacocat.live.taught_cards import TaughtCards
from referee.games.tacocat.table import TacoCatTable, table_from
from referee.live.game import GameOutput
from referee.live.options import Options
from referee.live.session import Session
from referee.pipeline.resuming import StartingPoint
from referee.registry import Registry
from referee.storage.game_files import TABLE_FILE
from referee.storage.remembered_table import RememberedTable
from vision.setup.practice import Practice, Proposal
from vision.setup.seating import SeatingDoubt

_CUES: Mapping[type, str] = {
    Unsure: "unsure",
    Suggestion: "suggestion",
    Wins: "win",
    Pause: "pause",
    Resume: "go",
}


class TacoCatSession(Session[LiveTacoCat]):
    plays = "tacocat"
    script_type = TacoCatScript
    draft: TacoCatDraft

    def __init__(self, games: Registry, options: Options, output: GameOutput) -> None:
        super().__init__(games, options, output)
        file = self.user_data.file(TABLE_FILE)
        self._table = RememberedTable(
            file, partial(TacoCatDraft.recalled, file.path), self._document
        )
        self.editions = Editions(self.user_data)
        self.taught_cards = TaughtCards(self.user_data.taught_folder)
        self.gesture_setup = GestureSetup(self.devices, self.warn)
        self.chant_setup = ChantSetup(self.user_data.enrolled_folder, self.warn)
        self.checks = CheckKeeper(
            self.devices, self.user_data.recordings, self._films_checks, self.warn
        )
        draft = TacoCatDraft.of(options.table) if options.table else self._table.recall()
        self.draft = draft or TacoCatDraft()
        self.proposal: Proposal | None = None
        self.practice_doubt: SeatingDoubt | None = None
        self._open()

    @property
    def can_check(self) -> bool:
        """A film that stands in for a device would lose its place in a game."""
        has_films = any(feed.is_file for feed in self.devices.feeds)
        return bool(self.devices.cameras) and not (self.game and has_films)

    def _films_checks(self) -> bool:
        return self._options.records and self._is_filming_on()

    @property
    def is_pressed(self) -> bool:
        check = self.checks.running
        return super().is_pressed if check is None else check.is_pressed

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        super().change_settings(changes)
        if "cameras" in changes:
            self.proposal = None
        if changes.keys() & {"microphone", "listen"}:
            self.chant_setup.forget_voices()

    def save_edition(self, request: Mapping[str, Any]) -> None:
        """Under a new name, the chosen edition brings along what was taught for it."""
        chosen = self.draft.edition
        self.set_draft(self.draft.with_edition(*self.editions.save(request, chosen.name)))
        if chosen.name in self.editions.saved and chosen.name != self.draft.edition.name:
            self.taught_cards.copy(chosen.name, self.draft.edition)
            self.chant_setup.enrolled.copy(chosen, self.draft.edition)

    def practise(self) -> None:
        self.stop_practice()
        faces = taught_faces(self._practice_table(), self.warn)
        reader = card_reader(self.draft.edition, *EDITIONS.values(), taught=faces)
        self.proposal = self.practice_doubt = None
        practice = Practice(len(self.draft.names), reader)
        self.runner.begin(self.devices.cameras[0], practice, self._adopt)

    def practise_gestures(self) -> None:
        self.stop_practice()
        self.gesture_setup.begin_practice()

    def try_chant(self) -> bool:
        """Returns whether the referee can listen for it."""
        self.stop_practice()
        if ear := chant_ear(self._practice_table(), self.warn):
            trial = ChantTrial(ear.listener, self.draft.edition, self.draft.names)
            self.runner.begin(self.devices.microphone, trial, self.chant_setup.finish_trial)
        return ear is not None

    def teach_chant(self) -> None:
        self.stop_practice()
        lesson = ChantLesson(self.draft.edition)
        self.runner.begin(self.devices.microphone, lesson, self.chant_setup.finish_lesson)

    def check_table(self) -> None:
        """A game that is on is paused for it. Raises SetupError."""
        self.stop_practice()
        table = self._with_what_was_taught(self._document(self.draft)).for_a_check()
        self.gesture_setup.look_at(None)
        if self.game:
            self.game.pauses.is_asked = True
        self.checks.begin(self._game_at(table), self._sound)

    def stop_practice(self) -> None:
        self._stop_check()
        self.gesture_setup.end_practice()
        super().stop_practice()

    def start(self, table: TacoCatTable | None = None) -> None:
        self.stop_practice()
        table = table or self._with_what_was_taught(self._document(self.draft))
        self._begin(StartingPoint.afresh(self._game_at(table)))

    def start_a_new_group(self) -> None:
        self.stop_practice()
        self.proposal = self.practice_doubt = None
        self.chant_setup.forget_voices()
        self.set_draft(self.draft.for_a_new_group())

    def _take_over(self, table: TacoCatTable) -> None:
        """Its folders are copies, which the quota may delete. The remembered table stays."""
        draft = TacoCatDraft.of(table)
        others = {key: value for key, value in draft.others.items() if key not in table.folders}
        self.draft = replace(draft, others=others)

    def change_players(self, change: SetPlayers) -> None:
        assert self.game
        self.game.queue(change)
        self.set_draft(self.draft.rearranged(change))

    def close(self) -> None:
        with self.lock:
            self.stop_practice()
            self.gesture_setup.close()
            super().close()

    def _stop_check(self) -> None:
        if self.checks.running:
            self.checks.stop()
            self.tidy()

    def _poll_practice(self) -> None:
        if self.checks.running and self.checks.running.is_over:
            self._stop_check()
        if self.checks.running:
            return
        if isinstance(practice := self.runner.practice, Practice):
            self._adopt(practice)
        super()._poll_practice()
        is_setting_up = self.game is None and not isinstance(self.runner.practice, Practice)
        self.gesture_setup.look_at(self.draft if is_setting_up else None)

    def _live_game(self, start: StartingPoint, output: GameOutput) -> LiveTacoCat:
        return LiveTacoCat(start, self.devices, output)

    def _first_commands(self, game: LiveTacoCat) -> Sequence[Any]:
        """Chant fouls begin as suggestions, but for the players who have been heard right."""
        self._sound("go")
        if self.devices.microphone is None or game.state.heard_right:
            return ()
        setup = game.state.setup
        return [Audition(0.0, self.chant_setup.heard_right(setup.edition, setup.players))]

    def _cue_for(self, line: Line, state: Any) -> str | None:
        if getattr(line, "redone", False):
            return None
        if isinstance(line, TakesPile):
            return "buzzer" if line.reason in FOULS else None if line.reason == "table" else "pile"
        return _CUES.get(type(line))

    def _practice_table(self) -> TacoCatTable:
        """Names may still be missing."""
        document = {**self.draft.for_a_new_group().others, "players": ["a", "b"]}
        return self._with_what_was_taught(document)

    def _with_what_was_taught(self, document: dict[str, Any]) -> TacoCatTable:
        """It has the cards and chant that were taught on the page, unless it names its own."""
        edition, enrolled = self.draft.edition, self.chant_setup.enrolled
        if self.taught_cards.counts(edition.name):
            document = {"taught": str(self.taught_cards.folder_of(edition.name))} | document
        if enrolled.has(edition):
            document = {"enrolled": str(enrolled.folder_of(edition))} | document
        return table_from(self._table.path, document)

    def _end_game(self, may_resume: bool = False) -> None:
        self._stop_check()
        if self.game:
            self.game.end(may_resume)
            if (state := self.game.state).heard_right:
                heard = [name for name in state.setup.players if name not in state.not_yet_heard]
                self.chant_setup.note_heard(state.setup.edition, heard)

    def _adopt(self, practice: Practice) -> None:
        self.practice_doubt = practice.progress.doubt
        if (proposal := practice.proposal) and proposal != self.proposal:
            self.proposal = proposal
            self.set_draft(replace(self.draft, pile=proposal.pile, seats=proposal.seats))

    def _document(self, draft: TacoCatDraft) -> dict[str, Any]:
        return draft.document(len(self.devices.cameras))
