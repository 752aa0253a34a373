"""These tests send picture and sound as a paired phone does, over HTTPS."""

import json
from contextlib import closing

import cv2
import numpy as np
import pytest

from referee.devices.clock import now
from referee.devices.feed import CAMERA
from referee.devices.phones import feeds
from referee.web import phone_stream
from referee.web.phone_stream import ADDRESS
from referee.web.sockets import Sockets, serving
from tests.referee.live.running import fetch, until
from tests.referee.web.pairing import LAN, on_linux, paired
from tests.referee.web.sites import site_of

pytestmark = on_linux
JPEG = cv2.imencode(".jpg", np.full((48, 64, 3), 128, np.uint8))[1].tobytes()


class Sender:
    def __init__(self, sockets, site):
        self.sockets, self.phones = sockets, site.lobby.phones
        self.phone, self.number, self.echoes = paired(sockets.guard.invitation), 0, []

    def body(self, jpeg=b"", **fields):
        items = [{"kind": "jpeg", "t": now(), "bytes": len(jpeg)}] if jpeg else []
        head = {"stream": "a", "number": self.number, "sent": now(), "echoes": self.echoes}
        text = json.dumps(head | {"items": items} | fields).encode()
        self.number += 1
        return len(text).to_bytes(4) + text + jpeg

    def send(self, jpeg=b"", **fields):
        answer = json.loads(self.phone.ask(ADDRESS, self.body(jpeg, **fields)).text)
        self.echoes = [(answer["replied"], now())] if "replied" in answer else []
        return answer


@pytest.fixture
def sender():
    with closing(Sockets(0, LAN)) as sockets:
        site = site_of(None, sockets.guard)
        with closing(site.lobby), serving(site, sockets):
            yield Sender(sockets, site)


def test_a_phone_is_a_camera_only_while_one_is_open_and_says_why_it_sends_nothing(
    sender, monkeypatch
):
    monkeypatch.setattr(feeds, "_FIRST_CALL_S", 0)
    frames, phone = [], sender.phone.id
    with closing(sender.phones.open(CAMERA, phone, lambda _, item: frames.append(item))) as camera:
        assert camera.fault.code == "phone_away"
        assert sender.send(faults={"camera": "forbidden"})["camera"]
        assert camera.fault.code == "phone_waiting"
        until(lambda: sender.send(JPEG) and frames and camera.fault is None)
        assert frames[0].image.shape == (48, 64, 3)
        assert until(lambda: camera.fault).code == "phone_away"
    assert not sender.send(JPEG)["camera"]


def test_this_computer_is_no_phone(sender):
    assert fetch(sender.sockets.address + ADDRESS[1:], sender.body())[0] == 403


def test_a_request_that_is_unreadable_or_too_large_is_refused_and_the_next_is_taken(sender):
    unreadable = sender.phone.ask(ADDRESS, sender.body(JPEG)[:-1])
    assert (unreadable.status, "its head counts" in unreadable.text) == (400, True)
    assert sender.phone.ask(ADDRESS, sender.body(bytes(2_100_000))).status == 413
    assert "replied" in sender.send(bytes(1_000_000))


def test_a_phone_that_sends_too_much_is_refused(monkeypatch, request):
    monkeypatch.setattr(phone_stream, "MOST_PHONE_BYTES_A_SECOND", 1000)
    sender = request.getfixturevalue("sender")
    assert "replied" in sender.send()
    assert "over 1000 bytes" in sender.send(bytes(1000))["message"]
