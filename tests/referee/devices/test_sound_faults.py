"""The microphone and the loudspeaker meet faults, from a stand-in for sounddevice."""

import threading
from contextlib import closing

import numpy as np
import pytest

from audio.cues import cue_samples
from audio.samples import SAMPLE_RATE
from referee.devices import loudspeaker, microphone
from referee.devices.drivers import portaudio, sound_input
from referee.devices.faults import DeviceError
from tests.referee.devices.drivers import RATE
from tests.referee.live.running import until

BLOCK = RATE // 40


def test_an_overflow_and_broken_samples_leave_a_later_click_on_time(sound_card, monkeypatch):
    sound, blocks, clock = np.zeros((3 * RATE, 2), np.float32), [], [0.0]
    sound[2 * RATE], sound[RATE // 2] = 1, np.nan
    monkeypatch.setattr(sound_input, "now", lambda: clock[0])
    monkeypatch.setattr(sound_input, "_LONGEST_WAIT_S", 0.5)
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


@pytest.mark.parametrize(("system", "blocks"), [("mac", 1), ("linux", 4), ("windows", 4)])
def test_only_a_mac_is_asked_for_a_buffer_of_one_block(sound_card, monkeypatch, system, blocks):
    monkeypatch.setattr(sound_input, "SYSTEM", system)
    monkeypatch.setattr(sound_input, "_LONGEST_WAIT_S", 0)
    assert list(sound_input.blocks("")) == []
    assert round(sound_card.asked["latency"] * RATE) == blocks * sound_card.asked["blocksize"]


def test_portaudio_is_started_again_after_a_start_that_failed(sound_card):
    sound_card.is_down = True
    with pytest.raises(DeviceError):
        portaudio.load(afresh=True)
    sound_card.is_down = False
    assert portaudio.load(afresh=False)._initialized == 1


@pytest.mark.parametrize(("system", "wait_s"), [("windows", 0), ("mac", 0.035), ("linux", 0.035)])
def test_a_cue_is_played_whole_and_at_once(sound_card, monkeypatch, system, wait_s):
    monkeypatch.setattr(loudspeaker, "SYSTEM", system)
    assert loudspeaker.sound_cue("suggestion") is None
    played, cue = np.concatenate(sound_card.played)[:, 0], cue_samples("suggestion", RATE)
    before, during, after = np.split(played, np.cumsum([round(wait_s * RATE), len(cue)]))
    assert (before.any(), np.array_equal(during, cue), after.any()) == (False, True, False)


def test_a_cue_is_heard_on_a_loudspeaker_that_has_replaced_another(sound_card):
    sound_card.plugged += 1
    assert loudspeaker.sound_cue("suggestion") is None
    assert np.concatenate(sound_card.played).any()


def test_a_loudspeaker_that_raises_ends_its_clip_and_leaves_the_cues_to_the_page(monkeypatch):
    monkeypatch.setattr(loudspeaker, "sound_clip", lambda _: 1 / 0)
    ended = threading.Event()
    with closing(loudspeaker.Loudspeaker()) as device:
        device.play_clip(np.zeros(9, np.float32), ended.set)
        until(ended.is_set)
        assert "ZeroDivisionError" in str(device.fault)
