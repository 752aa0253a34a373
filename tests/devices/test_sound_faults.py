"""With a stand-in for sounddevice."""

import threading
from contextlib import closing

import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from referee.devices import loudspeaker, microphone, portaudio
from referee.devices.faults import DeviceError
from tests.devices.drivers import RATE
from tests.live.running import until

BLOCK = RATE // 40


def test_an_overflow_and_broken_samples_leave_a_later_click_on_time(sound_card, monkeypatch):
    sound, blocks, clock = np.zeros((3 * RATE, 2), np.float32), [], [0.0]
    sound[2 * RATE], sound[RATE // 2] = 1, np.nan
    monkeypatch.setattr(microphone, "now", lambda: clock[0])
    monkeypatch.setattr(microphone, "_LONGEST_WAIT_S", 0.5)
    with closing(microphone.Microphone("", lambda _, block: blocks.append(block))) as device:
        callback, buffer = until(lambda: sound_card.callback), np.empty((BLOCK, 2), np.float32)
        for first in range(0, len(sound), BLOCK):
            if not 1.0 <= first / RATE < 1.2:
                clock[0], buffer[:] = (first + BLOCK) / RATE, sound[first : first + BLOCK]
                callback(buffer, BLOCK, None, None)
        until(lambda: blocks and blocks[-1].end > 2.99)
        assert np.isfinite([device.level, *np.concatenate([each.samples for each in blocks])]).all()
    loudest = max(blocks, key=lambda block: block.samples.max())
    assert loudest.t + loudest.samples.argmax() / SAMPLE_RATE == pytest.approx(2, abs=0.002)


def test_portaudio_is_started_again_after_a_start_that_failed(sound_card):
    sound_card.is_down = True
    with pytest.raises(DeviceError), portaudio.library(afresh=True):
        pass
    sound_card.is_down = False
    with portaudio.library():
        assert sound_card._initialized == 1


def test_a_driver_that_hangs_does_not_hang_the_search_for_microphones(sound_card, monkeypatch):
    monkeypatch.setattr(portaudio, "_LONGEST_WAIT_S", 0.01)
    found = []
    looking = threading.Thread(target=lambda: found.append(microphone.list_microphones()))
    with portaudio.library():
        looking.start()
        assert until(lambda: found) == [[]]


def test_a_loudspeaker_that_raises_ends_its_clip_and_leaves_the_cues_to_the_page(monkeypatch):
    monkeypatch.setattr(loudspeaker, "sound_clip", lambda _: 1 / 0)
    ended = threading.Event()
    with closing(loudspeaker.Loudspeaker()) as device:
        device.play_clip(np.zeros(9, np.float32), ended.set)
        until(ended.is_set)
        assert "ZeroDivisionError" in str(device.fault)
