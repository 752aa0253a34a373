"""Takes some seconds of each player's talk, and keeps them as a table's `voices` folder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from audio.samples import SAMPLE_RATE, Floats, as_wav
from engine.names import plain
from referee.devices.device_set import DeviceSet
from referee.errors import BadInput, Warn
from referee.files.names import folder_name
from referee.live.practice_runner import PracticeRunner, run_practice
from referee.media.file import SoundBlock
from referee.storage.numbered_files import NumberedFiles

TAKE_SECONDS = 8.0
_LEAST_TALK_S = 2.0
_QUIET_SHARE, _TALK_OVER_QUIET, _FAINTEST_RMS = 0.1, 2.5, 0.001


def voice_name(player: str) -> str:
    """Players for whom this is the same would share a voice."""
    return plain(folder_name(player))


class Take:
    def __init__(self, player: str) -> None:
        self.player, self.seconds = player, 0.0
        self.blocks: list[Floats] = []

    @property
    def is_done(self) -> bool:
        return self.seconds >= TAKE_SECONDS

    @property
    def has_talk(self) -> bool:
        """Silence and a steady hum have none."""
        levels = np.array([np.sqrt(np.mean(block**2)) for block in self.blocks])
        least = max(_TALK_OVER_QUIET * float(np.quantile(levels, _QUIET_SHARE)), _FAINTEST_RMS)
        return float(np.mean(levels > least)) * self.seconds >= _LEAST_TALK_S

    def process(self, block: SoundBlock) -> None:
        if len(block.samples):
            self.blocks.append(block.samples)
            self.seconds += len(block.samples) / SAMPLE_RATE


class VoiceEnrolment:
    """`unheard` is the player whose latest take had too little talk in it."""

    def __init__(self, folder: Path, devices: DeviceSet, warn: Warn) -> None:
        self.folder, self._devices, self._warn = folder, devices, warn
        self.runner: PracticeRunner[Take] | None = None
        self.unheard: str | None = None
        self._files = NumberedFiles(folder.parents[1], ".wav")
        self._kept = self._look()

    def others(self, players: Sequence[str]) -> list[str]:
        """These voices are kept, and belong to none of the players."""
        own = set(map(voice_name, players))
        return sorted(folder.name for name, folder in self._kept.items() if name not in own)

    def known(self, players: Sequence[str]) -> list[str]:
        return [player for player in players if player and voice_name(player) in self._kept]

    def begin(self, player: str) -> None:
        assert self._devices.microphone
        self.stop()
        self.runner, self.unheard = (
            run_practice(self._devices, self._devices.microphone, Take(player)),
            None,
        )

    def poll(self) -> None:
        if self.runner and not self.runner.is_running:
            self.stop()

    def stop(self) -> None:
        """A take that is only half done is dropped."""
        if (runner := self.runner) is None:
            return
        runner.stop()
        if (take := runner.practice).is_done and take.has_talk:
            self._keep(take)
        elif take.is_done:
            self.unheard = take.player
        self.runner = self._devices.listener = None

    def forget(self, player: str | None = None) -> None:
        """With no player, everyone."""
        folder = self.folder if player is None else self._kept.get(voice_name(player))
        try:
            if folder:
                self._files.forget(folder)
        finally:
            self._kept, self.unheard = self._look(), None

    def _keep(self, take: Take) -> None:
        folder = self._kept.get(voice_name(take.player), self.folder / folder_name(take.player))
        try:
            self._files.replace(folder, {folder: [as_wav(np.concatenate(take.blocks))]})
        except BadInput as error:
            self._warn(f"{error} The voice is not kept.")
        self._kept = self._look()

    def _look(self) -> dict[str, Path]:
        return {plain(take.parent.name): take.parent for take in self.folder.glob("*/*.wav")}
