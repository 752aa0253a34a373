"""Only the invited reach the page. A second loopback address stands in for the local network."""

import json
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from referee.web.sockets import Sockets, serving
from tests.referee.web.sites import site_of

LAN = "127.0.0.2"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c2l4dGVlbiBsZXR0ZXJzLg==",
}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")


@pytest.fixture
def guard(room):
    lan = LAN if sys.platform == "linux" else None
    with (
        room.open(),
        closing(Sockets(0, lan)) as sockets,
        serving(site_of(room.session, sockets.guard), sockets),
    ):
        yield sockets.guard


def ask(guard, path, headers=(), body=None, at="127.0.0.1"):
    with closing(HTTPConnection(at, guard.port)) as connection:
        connection.request("POST" if body else "GET", path, body, dict(headers))
        answer = connection.getresponse()
        answer.text = "" if answer.status == 101 else answer.read().decode(errors="replace")
        return answer


def test_without_lan_only_loopback_is_bound():
    with closing(Sockets(0, None)) as sockets:
        assert [each.getsockname()[0] for each in sockets.sockets] == ["127.0.0.1"]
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
    assert {ask(guard, *each, at=LAN).status for each in tries} == {403}
    assert len(guard.key) >= 32
    assert "<svg xmlns" in ask(guard, "/api/invitation.svg").text


@on_linux
def test_a_phone_with_the_key_answers_calls_but_gets_no_picture_and_no_set_up(guard, room):
    admitted = ask(guard, f"/?key={guard.key}", at=LAN)
    cookie = {"Cookie": admitted.headers["Set-Cookie"].partition(";")[0]}
    room.start()
    room.race()

    def status(path, body=None):
        return ask(guard, path, cookie, body and json.dumps(body), LAN).status

    for private in ("/api/camera/0.jpg", "/api/call/1.jpg", "/api/invitation.svg"):
        assert (ask(guard, private).status, status(private)) == (200, 403)
    assert status("/api/act", {"do": "settings", "quota_gb": 1}) == 400
    assert status("/api/act", {"do": "overrule", "player": "Ben"}) == 200
    view = json.loads(ask(guard, "/api/view", cookie, at=LAN).text)
    assert view["game"]["call"]["player"] == "Ben"
    assert not {"recordings", "cameras", "invitation"} & view.keys()
