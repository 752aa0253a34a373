"""Each phone has its own pairing, which can be withdrawn. Nobody else gets anything."""

import json
import socket
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import pytest

from referee.limits import MOST_CONNECTIONS_A_DEVICE
from referee.storage.settings import Settings
from referee.storage.user_data import UserData, data_folder
from referee.web import guard
from referee.web.phones import listener, pairing
from referee.web.phones.uses import changes_without
from tests.referee.live.running import PATIENCE_S, until
from tests.referee.web.pairing import LAN, Visitor, on_linux, paired
from tests.referee.web.phones.referees import referee
from tests.referee.web.test_guard import UPGRADE

pytestmark = on_linux
IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X)"}


@pytest.fixture
def host():
    with referee(lan=LAN) as host:
        yield host


def until_cut(line):
    """Returns what else comes. It fails if the referee leaves the line open."""
    line.settimeout(PATIENCE_S)
    rest = b""
    with suppress(ConnectionError):
        while piece := line.recv(65536):
            rest += piece
    return rest


def line_to(host):
    return socket.create_connection((LAN, urlsplit(host.guard.invitation).port))


def test_each_phone_gets_a_secret_of_its_own_that_is_stored_nowhere(host):
    invitation = host.guard.invitation
    first, second = Visitor(invitation), paired(invitation, IPHONE)
    cookie = first.scan(invitation, IPHONE).headers["Set-Cookie"]
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    assert first.cookie != second.cookie
    assert [(each["id"], each["name"]) for each in host.phones] == [
        (second.id, "iPhone"),
        (first.id, "iPhone (2)"),
    ]
    stored = "".join(path.read_text() for path in (data_folder() / "phones").iterdir())
    assert first.id in stored
    assert first.cookie["Cookie"].partition("=")[2] not in stored
    assert second.id not in first.ask("/api/view").text


def test_a_phone_that_scans_again_stays_the_same_phone(host):
    phone = paired(host.guard.invitation)
    known = phone.id
    assert phone.scan(host.guard.invitation).status == phone.ask("/?key=old").status == 302
    assert [(each["id"], each["scans"]) for each in host.phones] == [(known, 2)]


@pytest.mark.parametrize(
    ("languages", "words"),
    [("pt-BR,en;q=0.8", "escaneie"), ("de, vi;q=0.9, en;q=0.5", "quét mã"), ("<b>", "scan the")],
)
def test_a_stranger_gets_only_a_short_page_in_their_language(host, languages, words):
    stranger = Visitor(host.guard.invitation)
    for path in ("/", "/app.js", "/pictures/icon.svg", "/nothing"):
        answer = stranger.ask(path, headers={"Accept-Language": languages})
        assert (answer.status, words in answer.text, len(answer.text) < 600) == (403, True, True)
    for path, body in (("/api/view", None), ("/api/act", "{}"), ("/api/phone/send", "x")):
        answer = stranger.ask(path, body)
        assert (answer.status, json.loads(answer.text)["code"]) == (403, "unpaired")


def test_plain_http_gets_nothing_from_the_home_network(host):
    with line_to(host) as line:
        query = urlsplit(host.guard.invitation).query
        line.sendall(f"GET /?{query} HTTP/1.1\r\nHost: {LAN}\r\n\r\n".encode())
        assert b"HTTP" not in until_cut(line)
    assert host.phones == []


def test_a_phone_cannot_pair_withdraw_or_close_and_other_sites_cannot_use_it(host):
    phone = paired(host.guard.invitation)
    for what in ("open", "close", f"withdraw?id={phone.id}"):
        assert phone.ask(f"/api/pairing/{what}", "").status == 403
    own = {"Origin": phone.origin}
    assert phone.ask("/api/view", headers=own).status == 200
    for other in ({"Origin": phone.origin.replace("https", "http")}, {"Host": "other.example"}):
        assert phone.ask("/api/view", headers=other).status == 403


def test_withdrawing_ends_one_phones_access_its_open_lines_and_the_code(host):
    invitation, printed = host.guard.invitation, host.guard.pairing.invitation(is_printed=True)
    phone, other = paired(invitation), paired(printed)
    view = phone.view()
    with closing(phone.connection()) as live, closing(phone.connection()) as poll:
        poll.request("GET", f"/api/view?after={view['version']}", headers=phone.cookie)
        live.request("GET", "/api/live", headers=phone.cookie | UPGRADE)
        assert b" 101 " in live.sock.recv(65536)
        assert host.post(f"pairing/withdraw?id={view['phone']['id']}") is None
        until_cut(live.sock)
        assert b"200 OK" not in until_cut(poll.sock)
    assert phone.ask("/api/view").status == 403
    assert phone.scan(invitation).status == phone.scan(printed).status == 403
    assert [each["id"] for each in host.phones] == [other.id]
    assert host.post(f"pairing/withdraw?id={view['phone']['id']}") == "no_such_phone"
    assert paired(host.guard.invitation).id != view["phone"]["id"]


@pytest.mark.parametrize("is_playing", [False, True])
def test_withdrawing_takes_the_phone_out_of_the_devices(room, is_playing):
    with room.open(), referee(room.session, LAN) as host:
        phone = paired(host.guard.invitation, IPHONE)
        device = f"phone:{phone.id}"
        room.act("settings", cameras=[device], microphone=device, speaker_microphone=device)
        assert room.view()["cameras"][0]["name"] == "iPhone"
        assert phone.view()["phone"]["uses"] == ["table", "microphone", "speaker"]
        if is_playing:
            room.start()
        assert host.post(f"pairing/withdraw?id={phone.id}") is None
        assert UserData(print).settings() == Settings()
        # A game's marks and times are of the camera with which it began.
        assert room.view()["cameras"][0]["id"] == (device if is_playing else "0")
        room.act("set_up")
        assert room.view()["cameras"][0]["id"] == "0"


def test_a_room_camera_does_not_become_the_table_camera_and_taboo_stops_watching():
    settings = Settings(cameras=("phone:a", "1", "phone:b"), watch=True)
    assert changes_without("a", settings) == {"cameras": ["0", "1", "phone:b"], "watch": False}
    assert changes_without("b", settings) == {"cameras": ["phone:a", "1"], "watch": True}
    assert changes_without("c", settings) == {}


def test_a_withdrawal_in_one_referee_holds_in_another(host):
    phone = paired(invitation := host.guard.invitation)
    with referee() as second:
        assert second.post(f"pairing/withdraw?id={phone.id}") is None
    until(lambda: phone.ask("/api/view").status == 403)
    assert phone.scan(invitation).status == 403


def test_a_withdrawal_that_cannot_be_saved_holds_and_says_so(host, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    phone = paired(host.guard.invitation)
    known = phone.id
    with monkeypatch.context() as disk:
        disk.setattr("referee.storage.disk.write", full)
        assert host.post(f"pairing/withdraw?id={known}") == "pairing_unsaved"
        assert phone.ask("/api/view").status == 403
    until(lambda: known not in (data_folder() / "phones" / "pairings.toml").read_text())


def test_only_an_idle_phone_makes_room_for_one_too_many(host, monkeypatch):
    monkeypatch.setattr(pairing, "MOST_PHONES", 2)
    monkeypatch.setattr(pairing, "_CONNECTED_S", 600)
    invitation = host.guard.invitation
    busy, idle = paired(invitation).id, paired(invitation)
    newest = paired(invitation).id
    assert idle.ask("/api/view").status == 403
    assert "Too many phones" in Visitor(invitation).scan(invitation).text
    assert [each["id"] for each in host.phones] == [busy, newest]
    assert {path.name for path in (data_folder() / "phones").iterdir()} == {
        "certificate.pem",
        "pairings.toml",
    }


def test_a_device_has_only_so_many_connections_and_gets_them_back(host):
    phone = paired(host.guard.invitation)
    with ExitStack() as held:
        lines = [held.enter_context(line_to(host)) for _ in range(MOST_CONNECTIONS_A_DEVICE + 1)]
        lines[-1].settimeout(listener._HANDSHAKE_S / 2)
        assert lines[-1].recv(1) == b""
        assert host.is_open

    def is_back():
        with suppress(OSError):
            return phone.ask("/api/view").status == 200

    until(is_back)


def test_the_connections_that_a_lost_wifi_leaves_open_give_way_to_new_ones(host, monkeypatch):
    monkeypatch.setattr(listener, "MOST_CONNECTIONS_A_DEVICE", 3)
    phone = paired(host.guard.invitation)
    with ExitStack() as held:
        left = [held.enter_context(closing(phone.connection())) for _ in range(6)]
        for connection in left:
            connection.request("GET", "/api/view", headers=phone.cookie)
            assert json.loads(connection.getresponse().read())["phone"]
        assert [until_cut(connection.sock) for connection in left[:3]] == [b""] * 3


def test_a_stranger_cannot_keep_a_connection_and_a_phone_can(host, monkeypatch):
    phone = paired(host.guard.invitation)
    monkeypatch.setattr(listener, "_STRANGERS_STAY_S", 0.5)
    with closing(phone.connection()) as known, closing(phone.connection()) as strange:
        known.request("GET", "/api/view", headers=phone.cookie)
        known.getresponse().read()
        strange.connect()
        assert until_cut(strange.sock) == b""
        known.request("GET", "/api/view", headers=phone.cookie)
        assert known.getresponse().status == 200


def test_a_device_has_only_so_many_requests_a_second(monkeypatch):
    monkeypatch.setattr(guard, "MOST_NETWORK_REQUESTS_A_SECOND", 1)
    with referee(lan=LAN) as host:
        stranger = Visitor(host.guard.invitation)
        until(lambda: "requests in a second" in stranger.ask("/").text)
        assert host.is_open
