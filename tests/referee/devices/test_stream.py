"""A server on this computer plays the part of a phone that streams video."""

import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

import cv2
import numpy as np
import pytest

from referee.devices.stream import NetworkCamera
from tests.local_server import local_server
from tests.referee.devices.rtsp_camera import rtsp_camera
from tests.referee.live.running import DEMO_TABLE, playing, until

FPS = 15
RANDOM = np.random.default_rng(0)
JPEG, OTHER_JPEG = (
    cv2.imencode(".jpg", np.full((180, 320, 3), (blue, 90, 20), np.uint8))[1].tobytes()
    for blue in (200, 202)
)
OTHER_PAGES = {"/page": b"<html>Hello</html>", "/shot.jpg": JPEG}


def damaged(part):
    """Some bytes of its picture are changed, in its tables too."""
    noisy = bytearray(part)
    for place in RANDOM.integers(part.index(b"\xff\xd8") + 2, len(part), 12):
        noisy[place] = RANDOM.integers(256)
    return bytes(noisy)


class Phone(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.state == "away":
            return
        self.send_response(401 if self.path == "/locked" else 200)
        if self.path != "/video":
            self.send_header("Content-Length", str(len(OTHER_PAGES.get(self.path, b""))))
            self.end_headers()
            self.wfile.write(OTHER_PAGES.get(self.path, b""))
            return
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=cut")
        self.end_headers()
        head = "--cut\r\nContent-Type: image/jpeg\r\nContent-Length: {}\r\n\r\n"
        parts = cycle(head.format(len(each)).encode() + each for each in (JPEG, OTHER_JPEG))
        part = next(parts)
        with suppress(OSError):
            while self.server.state != "away":
                part = part if self.server.state == "stuck" else next(parts)
                part = damaged(part) if self.server.state == "damaged" else part
                self.wfile.write(part + b"\r\n" if self.server.state != "frozen" else b"")
                time.sleep(1 / FPS)

    def log_message(self, *_):
        pass


@pytest.fixture
def phone():
    with ThreadingHTTPServer(("127.0.0.1", 0), Phone) as server:
        server.state, server.url = "on", f"http://ana:secret@127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.state = "away"
        server.shutdown()


@pytest.mark.parametrize("trouble", ["away", "frozen"])
def test_a_stream_drops_and_comes_back(phone, trouble):
    frames = []
    with closing(
        NetworkCamera(f"{phone.url}/video", lambda _, frame: frames.append(frame))
    ) as stream:
        until(lambda: len(frames) > 2 * FPS)
        assert np.abs(frames[0].image[90, 160] - np.array([200, 90, 20])).max() < 6
        assert stream.fps < 20  # FFmpeg would say 25.
        phone.state = trouble
        assert until(lambda: stream.fault).code == "lost"
        phone.state, count = "on", len(frames)
        until(lambda: len(frames) > count + 3)
        assert stream.fault is None
    assert all(np.diff([frame.t for frame in frames]) > 0)


def test_a_stream_that_repeats_one_picture_is_frozen(phone, impatient, monkeypatch):
    monkeypatch.setattr(NetworkCamera, "frozen_after_s", 0.1)
    phone.state = "stuck"
    with closing(NetworkCamera(f"{phone.url}/video", lambda *_: None)) as stream:
        assert until(lambda: stream.fault).code == "frozen"
        phone.state = "on"
        until(lambda: not stream.fault)


@pytest.mark.parametrize(
    ("path", "code"), [("/page", "not_video"), ("/shot.jpg", "not_video"), ("/locked", "password")]
)
def test_a_wrong_address_is_explained(phone, path, code):
    with closing(NetworkCamera(phone.url + path, lambda *_: None)) as stream:
        assert until(lambda: stream.fault).code == code
        assert "secret" not in str(stream.fault)


def test_damaged_frames_print_nothing(phone, capfd):
    frames = []
    with closing(NetworkCamera(f"{phone.url}/video", lambda _, frame: frames.append(frame))):
        until(lambda: frames)
        phone.state, count = "damaged", len(frames)
        until(lambda: len(frames) > count + 8)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("offers", "refusal", "uses"),
    [("tcp udp", 461, "tcp"), ("udp", 461, "udp"), ("udp", 400, "udp"), ("udp", 200, "udp")],
)
def test_rtsp_comes_over_tcp_or_else_over_udp(offers, refusal, uses):
    frames = []
    with (
        rtsp_camera(offers, refusal) as camera,
        closing(NetworkCamera(camera.url, lambda _, frame: frames.append(frame))),
    ):
        until(lambda: len(frames) > 2)
    assert (set(camera.used), frames[0].image.shape) == ({uses}, (48, 64, 3))


def test_a_stream_whose_packets_hold_no_picture_is_opened_again(impatient, monkeypatch):
    monkeypatch.setattr("referee.devices.stream._NO_PICTURE_FOR_S", 0.3)
    with (
        rtsp_camera("tcp", 461) as camera,
        closing(NetworkCamera(camera.url, lambda *_: None)) as stream,
    ):
        until(lambda: stream.has_delivered)
        camera.spoilt = count = len(camera.used)
        until(lambda: len(camera.used) > count)
        until(lambda: not stream.fault)


def test_a_stream_never_goes_through_a_proxy(phone, monkeypatch):
    monkeypatch.delenv("no_proxy", raising=False)
    with local_server() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        with closing(NetworkCamera(f"{phone.url}/video", lambda *_: None)) as stream:
            until(lambda: stream.has_delivered or proxy.requests)
    assert proxy.requests == []


def test_the_game_pauses_while_the_stream_is_away(phone):
    camera = ("--camera", f"{phone.url}/video")
    with playing("--table", DEMO_TABLE, *camera, "--mic", "no such microphone") as game:
        until(lambda: game.view()["cameras"][0]["fps"])
        phone.state = "away"
        until(lambda: game.of("pause") and "has stopped" in game.err)
        phone.state = "on"
        until(lambda: game.of("resume"))
        assert game.of("senses")[-1]["picture"]
    assert "secret" not in game.err
