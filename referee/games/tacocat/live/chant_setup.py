"""Remembers whom the referee has heard chant rightly, and keeps the chants that it was taught."""

from collections.abc import Sequence
from pathlib import Path

from engine.tacocat import Edition
from referee.errors import BadInput, Warn
from referee.games.tacocat.live.chant_practice import ChantLesson, ChantTrial
from referee.games.tacocat.live.enrolled_chants import EnrolledChants


class ChantSetup:
    def __init__(self, folder: Path, warn: Warn) -> None:
        self.enrolled, self._warn = EnrolledChants(folder), warn
        self._heard: dict[tuple[str, ...], tuple[str, ...]] = {}

    def heard_right(self, edition: Edition, players: Sequence[str]) -> tuple[str, ...]:
        return tuple(name for name in players if name in self._heard.get(edition.chant, ()))

    def note_heard(self, edition: Edition, players: Sequence[str]) -> None:
        self._heard = {edition.chant: tuple(filter(None, players))}

    def forget_voices(self) -> None:
        self._heard = {}

    def finish_trial(self, trial: ChantTrial) -> None:
        if trial.is_done:
            self.note_heard(trial.edition, trial.players)

    def finish_lesson(self, lesson: ChantLesson) -> None:
        """A lesson that is only half done is dropped."""
        if lesson.is_done:
            self.forget_voices()
            try:
                self.enrolled.keep(lesson.edition, lesson.enrolment.takes)
            except BadInput as error:
                self._warn(str(error))
