"""Takes some seconds of each player's talk, and keeps them as a table's `voices` folder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from audio.samples import SAMPLE_RATE, Floats, as_wav
from engine.names import plain
from referee.errors import BadInput, Warn
from referee.files.names import folder_name
from referee.games.taught_files import TaughtFiles
from referee.media.file import SoundBlock

TAKE_SECONDS = 8.0
_LEAST_TALK_S = 2.0
_QUIET_SHARE, _TALK_OVER_QUIET, _FAINTEST_RMS = 0.1, 2.5, 0.001


def voice_name(player: str) -> str:
    """Two players for whom this returns the same would share a voice."""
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
        """Silence and a steady hum do not count as talk."""
        levels = np.array([np.sqrt(np.mean(block**2)) for block in self.blocks])
        least = max(_TALK_OVER_QUIET * float(np.quantile(levels, _QUIET_SHARE)), _FAINTEST_RMS)
        return float(np.mean(levels > least)) * self.seconds >= _LEAST_TALK_S

    def process(self, block: SoundBlock) -> None:
        if len(block.samples):
            self.blocks.append(block.samples)
            self.seconds += len(block.samples) / SAMPLE_RATE


class VoiceEnrolment:
    """`unheard` is the player whose latest take had too little talk in it."""

    def __init__(self, folder: Path, warn: Warn) -> None:
        self.folder, self._warn = folder, warn
        self.unheard: str | None = None
        self._files = TaughtFiles(folder.parents[1], ".wav")

    def others(self, players: Sequence[str]) -> list[str]:
        """Returns the names of the kept voices that belong to none of the players."""
        own = set(map(voice_name, players))
        return sorted(folder.name for name, folder in self._kept.items() if name not in own)

    def known(self, players: Sequence[str]) -> list[str]:
        return [player for player in players if player and voice_name(player) in self._kept]

    def finish(self, take: Take) -> None:
        """A take that is only half done is dropped."""
        if take.is_done and not take.has_talk:
            self.unheard = take.player
        elif take.is_done:
            folder = self._kept.get(voice_name(take.player), self.folder / folder_name(take.player))
            try:
                self._files.replace(folder, {folder: [as_wav(np.concatenate(take.blocks))]})
            except BadInput as error:
                self._warn(f"{error} The voice is not kept.")

    def forget(self, player: str | None = None) -> None:
        """With no player, it forgets everyone's voice."""
        self.unheard = None
        if folder := self.folder if player is None else self._kept.get(voice_name(player)):
            self._files.forget(folder)
        self._files.look_again()

    @property
    def _kept(self) -> dict[str, Path]:
        takes = self._files.cached(self.folder, lambda: list(self.folder.glob("*/*.wav")))
        return {plain(take.parent.name): take.parent for take in takes}
