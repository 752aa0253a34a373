"""The referee gets each frame with the camera's own time, the right way up, and never late."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.referee.live.running import until
from tests.referee.web.pairing import on_linux

pytestmark = on_linux

# The camera sees a red corner. It is upright for the screen, which has turned by `orientation`.
# Some browsers turn the pixels, and some only tag each frame.
TURNING_CAMERA = """
  window.orientation = Number(sessionStorage.angle ?? 0);
  navigator.mediaDevices.getUserMedia = async ({ video: { facingMode } }) => {
    const canvas = document.createElement("canvas");
    const stream = canvas.captureStream();
    setInterval(() => {
      const quarters = ((facingMode === "user" ? 1 : -1) * window.orientation) / 90;
      const turned = window.isTagged ? 0 : quarters;
      [canvas.width, canvas.height] = turned % 2 ? [320, 180] : [180, 320];
      const pen = canvas.getContext("2d");
      pen.translate(canvas.width / 2, canvas.height / 2);
      pen.rotate((turned * Math.PI) / 2);
      pen.fillStyle = `rgb(0 ${100 + (performance.now() % 100)} 0)`;
      pen.fillRect(-90, -160, 180, 320);
      pen.fillStyle = "red";
      pen.fillRect(-90, -160, 60, 60);
      window.rotation = 90 * (quarters - turned);
    }, 30);
    stream.getTracks()[0].getSettings = () => ({ facingMode });
    return stream;
  };
  if (window.MediaStreamTrackProcessor) {
    const Processor = MediaStreamTrackProcessor;
    window.MediaStreamTrackProcessor = function (wish) {
      const transform = (frame, frames) => {
        frames.enqueue(new VideoFrame(frame, { rotation: window.rotation }));
        frame.close();
      };
      this.readable = new Processor(wish).readable.pipeThrough(new TransformStream({ transform }));
    };
  }"""
WAYS = {
    "turned": "",
    "tagged": "window.isTagged = true;",
    "front, drawn": """
      localStorage["referee.camera-facing"] = "user";
      delete window.MediaStreamTrackProcessor;""",
}


@pytest.mark.parametrize("way", WAYS)
def test_the_picture_follows_the_phone_until_the_game_starts(rig, browser, way):
    def red_corner():
        rig.wait_for_picture()
        image = rig.room.session.devices.cameras[0].picture.image
        return [tuple(each) for each in np.argwhere(image[[20, -20]][:, [20, -20], 2] > 128)]

    def turn_to(angle):
        since = page.evaluate(f"sessionStorage.angle = orientation = {angle}, performance.now()")
        until(lambda: page.evaluate(f"handset.items().at(-1).t > {since / 1000 + 0.3}"))

    with rig.phone(browser, WAYS[way] + TURNING_CAMERA) as page:
        rig.use(microphone=False)
        assert red_corner() == [(0, 0)]
        turn_to(90)
        marked = red_corner()
        assert marked == ([(0, 1)] if "front" in way else [(1, 0)])

        rig.room.start()
        rig.listen()
        page.get_by_text("Leave the phone where it is").wait_for()
        for angle in (-90, 0):
            turn_to(angle)
            assert red_corner() == marked
        page.reload()
        assert red_corner() == marked


def test_frames_have_the_cameras_own_times_though_the_page_is_busy(rig, browser):
    """On Linux, Chromium's camera counts by the very clock that the referee has."""
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium tells the camera's own times")
    busy_page = """
      window.stamps = [];
      window.VideoFrame = new Proxy(VideoFrame, {
        construct: (Frame, [source, options]) => {
          stamps.push(source.timestamp / 1e6);
          return new Frame(source, options);
        },
      });
      setInterval(() => {
        for (const end = performance.now() + 70; performance.now() < end; );
      }, 170);"""
    with rig.phone(browser, busy_page) as page:
        rig.use(microphone=False)
        until(lambda: len(rig.frames) > 60)
        times = np.array([t for t, _ in list(rig.frames)[20:60]])
        stamps = np.array(page.evaluate("stamps"))
    errors = times - stamps[np.abs(times[:, None] - stamps).argmin(axis=1)]
    assert abs(np.median(errors)) < 0.01
    assert np.median(np.abs(np.diff(errors))) < 0.001


def test_a_thin_network_gets_fewer_bits_and_no_backlog(rig, browser):
    thin_network = """
      const send = window.fetch;
      let freeAt = 0;
      window.fetch = async (url, options) => {
        freeAt = Math.max(freeAt, performance.now()) + (options?.body?.length ?? 0) / 100;
        await new Promise((done) => setTimeout(done, freeAt - performance.now()));
        return send(url, options);
      };
      navigator.mediaDevices.getUserMedia = async () => {
        const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 240 });
        const [pen, snow] = [canvas.getContext("2d"), new ImageData(320, 240)];
        setInterval(() => {
          snow.data.set(snow.data.map((_, n) => (n % 4 === 3 ? 255 : 100 + 60 * Math.random())));
          pen.putImageData(snow, 0, 0);
        }, 33);
        return canvas.captureStream();
      };
      const configure = VideoEncoder.prototype.configure;
      VideoEncoder.prototype.configure = function (wish) {
        (window.bitrates ??= []).push(wish.bitrate);
        configure.call(this, wish);
      };"""
    with rig.phone(browser, thin_network) as page:
        rig.use(microphone=False)
        until(lambda: page.evaluate("window.bitrates?.at(-1) < 2e6"))
        until(lambda: rig.wait_for_picture() and rig.room.session.devices.cameras[0].delay_s < 0.3)
        assert page.evaluate("bitrates[0]") > 2e6


def test_a_slow_encoder_gets_fewer_frames_and_no_backlog(rig, browser):
    slow_encoder = """
      window.VideoEncoder = class extends VideoEncoder {
        #last = Promise.resolve();
        encode(frame, options) {
          const [own, step] = [frame.clone(), (done) => setTimeout(done, 120)];
          this.#last = this.#last.then(() => new Promise(step)).then(() => {
            if (this.state === "configured") super.encode(own, options);
            own.close();
          });
        }
        flush() { return this.#last.then(() => super.flush()); }
      };"""
    with rig.phone(browser, slow_encoder) as page:
        rig.use(microphone=False)
        until(lambda: len(rig.frames) >= 25)  # A backlog would soon be too old to be taken.
        expect(page.get_by_text("That is few pictures for close races")).to_be_visible()
