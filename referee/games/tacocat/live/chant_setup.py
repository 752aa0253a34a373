"""What the referee knows of this table's chant: whom it has heard right, and what it was taught."""

from collections.abc import Sequence
from pathlib import Path

from engine.tacocat import Edition
from referee.devices.device_set import DeviceSet
from referee.errors import BadInput, Warn
from referee.games.tacocat.live.chant_practice import ChantLesson, ChantTrial
from referee.games.tacocat.live.enrolled_chants import EnrolledChants
from referee.live.practice_runner import PracticeRunner, run_practice


class ChantSetup:
    def __init__(self, folder: Path, devices: DeviceSet, warn: Warn) -> None:
        self.chants, self._devices, self._warn = EnrolledChants(folder), devices, warn
        self.runner: PracticeRunner[ChantTrial | ChantLesson] | None = None
        self._heard: dict[tuple[str, ...], tuple[str, ...]] = {}

    def heard_right(self, edition: Edition, players: Sequence[str]) -> tuple[str, ...]:
        return tuple(name for name in players if name in self._heard.get(edition.chant, ()))

    def note_heard(self, edition: Edition, players: Sequence[str]) -> None:
        self._heard = {edition.chant: tuple(filter(None, players))}

    def forget_voices(self) -> None:
        self._heard = {}

    def begin(self, practice: ChantTrial | ChantLesson) -> None:
        assert self._devices.microphone
        self.runner = run_practice(self._devices, self._devices.microphone, practice)

    def poll(self) -> None:
        if self.runner and not self.runner.is_running:
            self.stop()

    def stop(self) -> None:
        """What is only half done is dropped."""
        if (runner := self.runner) is None:
            return
        runner.stop()
        if (practice := runner.practice).is_done:
            self._adopt(practice)
        self.runner = self._devices.listener = None

    def _adopt(self, practice: ChantTrial | ChantLesson) -> None:
        if isinstance(practice, ChantTrial):
            self.note_heard(practice.edition, practice.players)
            return
        self.forget_voices()
        try:
            self.chants.keep(practice.edition, practice.enrolment.takes)
        except BadInput as error:
            self._warn(str(error))
