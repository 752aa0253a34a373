"""The speaker holds a phone, which is real Chromium, and a toy is the computer's microphone."""

from contextlib import closing
from dataclasses import replace

import numpy as np
from playwright.sync_api import expect

from audio.samples import SAMPLE_RATE
from referee.devices import device_set
from referee.devices.feed import MICROPHONE, DeviceChoice, Feed
from referee.devices.phones.feeds import PhoneMicrophone
from referee.media.file import SoundBlock
from tests.referee.live.running import ROOT, until
from tests.referee.live.taboo_toys import TabooRoom
from tests.referee.live.toys import plugged_in
from tests.referee.web import browsers
from tests.referee.web.browsing import fits
from tests.referee.web.pairing import on_linux
from tests.referee.web.phone.fake_devices import fake_microphone, sound_of
from tests.referee.web.phone.rig import Rig

pytestmark = on_linux
# A teammate talks first, and later says "winter" and guesses. One microphone has to ask who spoke.
TURN = ROOT / "tests/referee/games/taboo/cases/guesser-opens/guesser-first.wav"
SPEAKER_TALKS = ((4.3, 7.3), (9.4, 12.0))
KNOCK_AT = 2 * SAMPLE_RATE


def heard_by_both():
    """Returns the sound in the speaker's hand and on the table. Both begin with a knock."""
    talk = sound_of(TURN, SAMPLE_RATE)
    talk *= 0.4 / np.abs(talk).max()
    t = np.arange(len(talk)) / SAMPLE_RATE
    is_near = np.any([(start < t) & (t < end) for start, end in SPEAKER_TALKS], axis=0)
    for seed, gain in enumerate([np.where(is_near, 1, 0.2), 0.4]):
        sound = np.pad(talk * gain, (KNOCK_AT + 16, 30 * SAMPLE_RATE))
        sound[KNOCK_AT : KNOCK_AT + 16] = 0.9
        yield (sound + np.random.default_rng(seed).normal(0, 1e-4, len(sound))).astype("f4")


class TableMicrophone(Feed):
    """Chromium's file falls behind on a busy computer, so from the knock on this keeps in step."""

    def __init__(self, sound, listener):
        super().__init__(MICROPHONE, DeviceChoice("", ""), listener)
        self._sound, self._next = sound, None

    def keep_up_with(self, block):
        if self._next is None and block.samples.max() > 0.6:
            self._next = KNOCK_AT - int(np.argmax(block.samples > 0.6))
        if self._next is not None:
            start, self._next = self._next, self._next + len(block.samples)
            self.deliver(SoundBlock(block.t, self._sound[start : self._next]))


def test_a_turn_is_refereed_from_the_phone_and_the_computer(playwright, tmp_path, monkeypatch):
    in_hand, on_the_table = heard_by_both()
    room, deliver = plugged_in(TabooRoom(), monkeypatch), PhoneMicrophone.deliver

    def deliver_to_both(phone, block):
        deliver(phone, block)
        room.session.devices.microphone.keep_up_with(block)

    monkeypatch.setattr(device_set, "Microphone", lambda _, to: TableMicrophone(on_the_table, to))
    monkeypatch.setattr(PhoneMicrophone, "deliver", deliver_to_both)
    option = fake_microphone(in_hand, tmp_path / "phone.wav", SAMPLE_RATE)
    with closing(Rig(room)) as rig, browsers.chromium(playwright, option) as browser:
        rig.start()
        # The file plays from the moment that the microphone opens, so that waits for the turn.
        with rig.phone(browser, "handset.holdQuestion()") as page:
            room.act("settings", speaker_microphone=rig.device)
            room.session.set_draft(replace(room.session.draft, others={"shuffle": False}))
            room.start(TURN.with_name("deck.csv").read_bytes())
            assert not room.session.game.state.setup.shuffle
            page.get_by_label("What this screen shows").select_option("speaker")
            room.act("start_turn")
            expect(page.get_by_text("snowman")).to_be_visible()
            page.evaluate("handset.allow()")
            expect(page.get_by_text("The microphone is on")).to_be_visible()
            assert fits(page)

            until(lambda: room.of("point"))
            expect(page.get_by_text("library")).to_be_visible()
    voices = {line["word"]: line["voice"] for line in room.of("word")}
    assert [voices[word] for word in ("garden", "winter", "snowman")] == [
        "speaker",
        "other",
        "other",
    ]
    assert room.of("buzz") == []
    assert [line for line in room.of("suggestion") if line["because"] == "voice"] == []
    assert [(line["team"], line["reason"]) for line in room.of("point")] == [("Red", "guessed")]
