"""Only the invited reach the page. A second loopback address stands in for the local network."""

import json
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from referee.web.sockets import Sockets, serving
from tests.referee.web.pairing import LAN, Visitor, on_linux, paired
from tests.referee.web.sites import site_of

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c2l4dGVlbiBsZXR0ZXJzLg==",
}


@pytest.fixture
def guard(room):
    lan = LAN if sys.platform == "linux" else None
    with (
        room.open(),
        closing(Sockets(0, lan)) as sockets,
        serving(site_of(room.session, sockets.guard), sockets),
    ):
        yield sockets.guard


def ask(guard, path, headers=(), body=None):
    with closing(HTTPConnection("127.0.0.1", guard.port)) as connection:
        connection.request("POST" if body else "GET", path, body, dict(headers))
        answer = connection.getresponse()
        answer.text = "" if answer.status == 101 else answer.read().decode(errors="replace")
        return answer


def test_without_lan_only_loopback_is_bound():
    with closing(Sockets(0, None)) as sockets:
        assert sockets.own.getsockname()[0] == "127.0.0.1"
        assert sockets.guard.pairing.network.listener is None
        assert sockets.guard.invitation is None


@pytest.mark.parametrize(
    ("path", "headers", "body", "status"),
    [
        ("/", {}, None, 200),
        ("/api/live", UPGRADE, None, 101),
        ("/api/act", {}, '{"do": "look"}', 200),
    ],
)
def test_host_and_origin_are_checked(guard, path, headers, body, status):
    own = f"localhost:{guard.port}"
    assert (
        ask(guard, path, headers | {"Host": own, "Origin": f"http://{own}"}, body).status == status
    )
    strangers = [
        {"Host": f"rebound.example:{guard.port}"},
        {"Host": "localhost"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ]
    assert {ask(guard, path, headers | each, body).status for each in strangers} == {403}


def test_the_page_may_load_nothing_from_elsewhere_and_only_its_own_files_are_served(guard):
    assert "default-src 'self'" in ask(guard, "/").headers["Content-Security-Policy"]
    assert {ask(guard, path).status for path in ("/../server.py", "/%2e%2e/server.py")} == {404}


@pytest.mark.parametrize("body", ["{", "[]", '{"do": 3}', '{"do": "table", "names": [1, 2]}'])
def test_a_malformed_request_is_explained(guard, body):
    answer = ask(guard, "/api/act", body=body)
    assert answer.status == 400
    assert json.loads(answer.text)["message"]


@on_linux
def test_a_phone_needs_the_key(guard):
    tries = [("/", {}), ("/?key=guess", {}), ("/api/live", UPGRADE), ("/?key=%C3%A9", {})]
    tries.append(("/api/view", {"Host": f"127.0.0.1:{guard.port}"}))
    stranger = Visitor(guard.invitation)
    assert {stranger.ask(path, headers=headers).status for path, headers in tries} == {403}
    assert len(guard.invitation.partition("key=")[2]) >= 32
    assert "<svg xmlns" in ask(guard, "/api/invitation.svg").text


@on_linux
def test_a_phone_with_the_key_answers_calls_but_gets_no_picture_and_no_set_up(guard, room):
    phone = paired(guard.invitation)
    room.start()
    room.race()

    def status(path, body=None):
        return phone.ask(path, body).status

    for private in ("/api/camera/0.jpg", "/api/call/1.jpg", "/api/invitation.svg"):
        assert (ask(guard, private).status, status(private)) == (200, 403)
    assert status("/api/act", {"do": "settings", "quota_gb": 1}) == 400
    assert status("/api/act", {"do": "overrule", "player": "Ben"}) == 200
    view = phone.view()
    assert view["game"]["call"]["player"] == "Ben"
    assert not {"recordings", "cameras", "invitation", "pairing"} & view.keys()
