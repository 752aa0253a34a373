"""A paired page sends what is asked of it, and comes back by itself. The devices are fake."""

import numpy as np
import pytest
from playwright.sync_api import expect

from referee.devices.clock import now
from tests.referee.live.running import fetch, until
from tests.referee.web.browsing import fits, in_both_browsers, press
from tests.referee.web.pairing import on_linux

pytestmark = on_linux


def wait_for(page, condition):
    until(lambda: page.evaluate(condition))


def kinds_sent(page):
    return set(page.evaluate("handset.items().map((item) => item.kind)"))


@in_both_browsers
def test_it_captures_only_what_is_wanted_and_until_it_is_withdrawn(rig, browser):
    with rig.phone(browser) as page:
        wait_for(page, "handset.heads.length > 0")
        assert page.evaluate("handset.asked") == []
        rig.use()
        assert rig.wait_for_picture() == (720, 1280)
        rig.wait_for_sound()
        [wish] = page.evaluate("handset.asked")
        assert (wish["video"]["facingMode"], wish["video"]["frameRate"]) == ("environment", 60)
        processing = ("echoCancellation", "noiseSuppression", "autoGainControl")
        assert [wish["audio"][each] for each in processing] == [False] * 3
        assert kinds_sent(page) in ({"h264", "pcm"}, {"vp8", "pcm"})
        until(lambda: np.abs(rig.blocks[-1].samples).max() > 0.01)
        expect(page.get_by_text("pictures a second")).to_be_visible()
        expect(page.get_by_role("button")).to_have_text(["Use the front camera"])
        assert fits(page)

        press(page, "Use the front camera")
        wait_for(page, "handset.asked.at(-1).video.facingMode === 'user'")
        rig.wait_for_picture()
        rig.room.start()
        expect(page.get_by_role("button")).to_have_count(0)

        rig.room.session.back_to_set_up()
        rig.use(camera=False)
        wait_for(page, "handset.live().join() === 'audio'")
        expect(page.get_by_text("The microphone is on")).to_be_visible()
        expect(page.locator("main")).to_be_visible()
        assert not page.evaluate("document.elementFromPoint(187, 695).closest('.device')")

        fetch(f"{rig.address}api/pairing/withdraw?id={rig.phone_id}", b"")
        wait_for(page, "handset.live().length === 0")
        expect(page.locator(".device")).to_be_hidden()


def test_it_comes_back_after_a_lock_a_lost_network_and_a_restart(rig, browser):
    def is_back():
        rig.wait_for_picture()
        rig.wait_for_sound()
        return until(lambda: rig.faults() == {})

    with rig.phone(browser) as page:
        rig.use()
        assert is_back()

        page.evaluate("handset.lock(true)")
        until(lambda: rig.faults().get("camera") == "phone_away")
        assert page.evaluate("handset.heads.at(-1).faults.camera") == "asleep"
        page.evaluate("handset.tracks[0].stop(); handset.lock(false)")
        assert is_back()

        page.evaluate("handset.isOffline = true")
        lost_at = now()
        expect(page.get_by_text("Looking for the referee")).to_be_visible()
        until(lambda: rig.faults().get("camera") == "phone_away")
        back_at = now()
        page.evaluate("handset.isOffline = false")
        assert is_back()
        assert [t for t, _ in list(rig.frames) if lost_at + 0.1 < t < back_at - 0.1] == []

        rig.close()
        expect(page.get_by_text("Looking for the referee")).to_be_visible()
        rig.start()
        assert is_back()


def test_a_refused_camera_is_explained_and_the_microphone_still_works(rig, browser):
    with rig.phone(browser, "handset.refusals.camera = 'NotAllowedError'") as page:
        rig.use()
        expect(page.get_by_text("This page is not allowed to use the camera.")).to_be_visible()
        rig.wait_for_sound()
        until(lambda: rig.faults() == {"camera": "phone_waiting"})
        assert [bool(wish["video"]) for wish in page.evaluate("handset.asked")] == [True, False]

        page.evaluate("handset.refusals.camera = 'NotReadableError'")
        expect(page.get_by_text("Something else is using the camera.")).to_be_visible()
        page.evaluate("handset.refusals = {}")
        rig.wait_for_picture()


def test_a_refused_microphone_leaves_the_page_usable(rig, browser):
    with rig.phone(browser, "handset.refusals.microphone = 'NotAllowedError'") as page:
        rig.use(camera=False)
        press(page, "Try again")
        wait_for(page, "handset.asked.length === 2")
        press(page, "Close")
        expect(page.get_by_text("This page is not allowed")).to_be_hidden()
        expect(page.get_by_text("The microphone is not sending")).to_be_visible()


def test_with_no_video_encoder_it_sends_jpeg_and_a_held_up_sound_takes_one_tap(rig, browser):
    older_phone = """
      for (const name of ["VideoEncoder", "VideoFrame", "MediaStreamTrackProcessor"]) {
        delete window[name];
      }
      let isTapped = false;
      addEventListener("click", () => (isTapped = true), true);
      window.AudioContext = class extends AudioContext {
        isHeldUp = !isTapped;
        get state() { return this.isHeldUp ? "interrupted" : super.state; }
        createMediaStreamSource(stream) {
          if (this.isHeldUp) this.suspend();
          return super.createMediaStreamSource(stream);
        }
        async resume() { if (!this.isHeldUp) await super.resume(); }
      };"""
    with rig.phone(browser, older_phone) as page:
        rig.use()
        assert rig.wait_for_picture() == (720, 1280)
        press(page, "Tap to carry on")
        rig.wait_for_sound()
        expect(page.get_by_text("Tap to carry on")).to_be_hidden()
        assert kinds_sent(page) == {"jpeg", "pcm"}


def test_a_codec_that_does_not_work_gives_way_to_the_next(rig, browser):
    no_h264 = """
      const configure = VideoEncoder.prototype.configure;
      VideoEncoder.prototype.configure = function (wish) {
        configure.call(this, { ...wish, codec: wish.codec.replace("avc1", "none") });
      };"""
    with rig.phone(browser, no_h264) as page:
        rig.use(microphone=False)
        assert rig.wait_for_picture() == (720, 1280)
        assert kinds_sent(page) == {"vp8"}


@pytest.mark.parametrize(
    "way", ["", "delete window.MediaStreamTrackProcessor;"], ids=["track", "worklet"]
)
def test_sound_keeps_up_on_a_page_that_gets_few_turns(rig, browser, way):
    busy_page = """
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        for (const end = performance.now() + 30; performance.now() < end; );
        port2.postMessage(null);
      };
      handset.getBusy = () => port2.postMessage(null);"""
    with rig.phone(browser, way + busy_page) as page:
        rig.use(camera=False)
        rig.wait_for_sound()
        page.evaluate("handset.getBusy()")
        since = now()

        def is_whole_for_a_second():
            blocks = [block for block in list(rig.blocks) if block.t > since + 1.5]
            last = [block for block in blocks if block.t > blocks[-1].t - 1]
            return sum(block.end - block.t for block in last) > 0.95

        assert until(is_whole_for_a_second)
