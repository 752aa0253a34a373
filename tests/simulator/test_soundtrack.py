from dataclasses import replace

import numpy as np
import pytest

from simulator.scripts.acts import Script, ScriptedSlap, ScriptedWord
from simulator.sound.soundtrack import choose_acoustics, make_soundtrack
from simulator.sound.voices import VOICES, say

RATE = 16_000


def beep(voice, word, take):
    return np.sin(np.arange(6000) * 0.2)


@pytest.mark.parametrize(
    "act", [ScriptedWord(1.0, "Ana", "cat"), ScriptedSlap(1.0, "Ana", lifted=1.5)]
)
def test_a_sound_starts_at_its_true_time_plus_the_offset(act):
    script = Script(1, ("Ana", "Ben"), deal=1, duration=2.0, acts=(act,), outcomes=())
    room = replace(choose_acoustics(1), offset_s=0.03, speech_to_noise_db=40)
    sound = make_soundtrack(script, rate=RATE, acoustics=room, speaker=beep)
    assert len(sound) == 2 * RATE
    assert np.argmax(np.abs(sound) > 0.02) / RATE == pytest.approx(1.03, abs=0.002)


def test_the_reserved_voices_cannot_be_used():
    assert not [voice for voice in VOICES if voice.startswith(("bf_", "bm_"))]
    with pytest.raises(ValueError, match="bf_emma"):
        say("bf_emma", "cat", 0)
