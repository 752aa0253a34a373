"""Plays cues and clips through the loudspeaker, or has the page play them."""

import math

from audio.samples import SAMPLE_RATE, Floats
from referee.devices.clock import now
from referee.devices.loudspeaker import Loudspeaker

_ECHO_S = 0.4  # By then the last of a clip has come back through the microphone.
_FETCH_S = 0.6  # A browser takes this long to begin playing a clip.
_HUNG_S = 10.0  # A loudspeaker whose driver hangs must not hold up the game for ever.


class Sounds:
    """`latest` is the number of a sound, and where the page finds it."""

    def __init__(self) -> None:
        self.loudspeaker = Loudspeaker()
        self.latest = (0, "")
        self._replays_until = -math.inf

    @property
    def is_replaying(self) -> bool:
        return now() < self._replays_until

    @property
    def for_the_page(self) -> tuple[int, str] | None:
        """A browser has its own way to the loudspeaker."""
        return self.latest if self.loudspeaker.fault else None

    def play(self, cue: str) -> None:
        self.latest = (self.latest[0] + 1, f"cue/{cue}")
        self.loudspeaker.play(cue)

    def replay(self, clip: Floats, address: str) -> None:
        def on_end() -> None:
            on_the_page_s = _FETCH_S + len(clip) / SAMPLE_RATE if self.loudspeaker.fault else 0
            self._replays_until = now() + on_the_page_s + _ECHO_S

        self.latest = (self.latest[0] + 1, address)
        self._replays_until = now() + len(clip) / SAMPLE_RATE + _HUNG_S
        self.loudspeaker.play_clip(clip, on_end)
