"""The home network is open only while the user's asking stands."""

import socket
import ssl
import time
from ipaddress import IPv4Network
from urllib.parse import urlsplit

import pytest

from referee.errors import BadInput
from referee.storage.pairings import Pairings
from referee.storage.user_data import UserData, data_folder
from referee.web.opening import invite
from referee.web.phones import home_network, router
from referee.web.sockets import Sockets
from tests.referee.live.running import until
from tests.referee.web.pairing import LAN, Visitor, be_on, on_linux, paired
from tests.referee.web.phones.referees import referee

pytestmark = on_linux
OTHER = "127.0.0.3"


def place_of(invitation):
    return urlsplit(invitation).hostname, urlsplit(invitation).port


def behind(monkeypatch, router):
    monkeypatch.setattr(home_network, "_router_at", lambda address: router)
    monkeypatch.setattr(home_network, "_ROUTER_EVERY_S", -1)


def a_month_later(phone_id):
    pairings = Pairings(UserData(print).file("phones/pairings.toml"))
    pairings.mark_used(phone_id, int(time.time()) - 30 * 86_400)


def test_it_opens_and_closes_on_the_page():
    with referee() as host:
        assert (host.is_open, host.view()["invitation"]) == (False, None)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((LAN, host.guard.port))
        phone = paired(invitation := host.open())
        assert host.open() == invitation
        assert host.post("pairing/close") is None
        with pytest.raises(ConnectionRefusedError):
            phone.view()
        host.open()
        assert phone.view()["phone"]["is_connected"]
        assert Visitor(invitation).scan(invitation).status == 403


def test_after_a_restart_a_phone_finds_the_same_port_certificate_and_pairing(capsys):
    with referee() as host:
        phone = paired(invitation := host.open())
        before = phone.id, ssl.get_server_certificate(place_of(invitation))
    with referee() as host:
        assert host.is_open
        assert (phone.id, ssl.get_server_certificate(place_of(invitation))) == before
        assert Visitor(invitation).scan(invitation).status == 403
        invite(host.sockets, opens_browser=False)
    assert "open again" in capsys.readouterr().err


@pytest.mark.parametrize("since", ["closed", "withdrawn", "unused", "moved", "damaged"])
def test_it_stays_closed_once_the_asking_no_longer_stands(monkeypatch, since):
    with referee() as host:
        known = paired(host.open()).id
        if ending := {"closed": "close", "withdrawn": f"withdraw?id={known}"}.get(since):
            assert host.post(f"pairing/{ending}") is None
    if since == "unused":
        a_month_later(known)
    elif since == "moved":
        be_on(monkeypatch, OTHER)
    elif since == "damaged":
        (data_folder() / "phones" / "pairings.toml").write_text("place.address = 'nowhere'")
    with referee() as host:
        assert not host.is_open
        assert paired(host.open()).id != known


def test_a_phone_that_is_a_device_keeps_the_asking_alive():
    with referee() as host:
        known = (phone := paired(host.open())).id
        assert host.post("act", do="settings", speaker_microphone=f"phone:{known}") is None
    a_month_later(known)
    with referee():
        assert phone.id == known


def test_the_option_asks_for_one_run_and_its_printed_invitation_lets_a_client_in(capsys):
    with referee(lan=LAN) as host:
        invite(host.sockets, opens_browser=False)
        phone = paired(capsys.readouterr().err.partition("or open ")[2].split()[0])
        known = phone.id
    with referee() as host:
        assert not host.is_open
    with referee(lan=LAN):
        assert phone.id == known


def test_it_is_never_open_on_another_network_with_the_same_address(monkeypatch):
    behind(monkeypatch, "at home")
    with referee() as host:
        phone = paired(host.open())
        behind(monkeypatch, "in a café")
        until(lambda: not host.is_open)
    for elsewhere in ("in a café", ""):
        behind(monkeypatch, elsewhere)
        with referee() as host:
            assert not host.is_open
            behind(monkeypatch, "at home")
            until(lambda: host.is_open)
            assert phone.ask("/").status == 200


def test_it_comes_back_with_the_wifi(monkeypatch):
    with referee() as host:
        phone = paired(host.open())
        be_on(monkeypatch)
        until(lambda: not host.is_open)
        assert host.post("pairing/open") == "no_network"
        be_on(monkeypatch, LAN)
        until(lambda: host.is_open)
        assert phone.ask("/").status == 200


def test_of_several_networks_the_user_may_choose_one_and_that_is_kept(monkeypatch):
    be_on(monkeypatch, LAN, OTHER)
    with referee() as host:
        first = Visitor(host.open())
        assert host.view()["pairing"]["networks"] == [LAN, OTHER]
        assert host.post("pairing/open?address=127.0.0.4") == "no_network"
        assert first.ask("/").status == 403
        assert host.post(f"pairing/open?address={OTHER}") is None
        with pytest.raises(ConnectionRefusedError):
            first.ask("/")
    with referee() as host:
        assert place_of(host.open())[0] == OTHER


def test_a_port_that_is_taken_gives_way_to_another_unless_the_user_chose_it():
    with socket.create_server((LAN, 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BadInput, match="it is in use"):
            Sockets(port, LAN)
        with referee(port=port) as host:
            assert host.post("pairing/open") == "port_taken"
    with referee() as host, socket.create_server((LAN, host.guard.port)):
        assert paired(host.open()).ask("/").status == 200


@pytest.mark.parametrize(
    ("listed", "found"),
    [
        ("10.0.0.11 0x1 0x2 0a:00:00:00:00:11 * w\n10.0.0.1 0x1 0x2 0a:00:00:00:00:01 * w", "01"),
        ("? (10.0.0.1) at (incomplete) on en0\n? (10.0.0.254) at a:0:0:0:0:fe on en0", "fe"),
        ("Interface: 10.0.0.9 --- 0x4\r\n  10.0.0.1      0A-00-00-00-00-1B     dinâmico", "1b"),
        ("10.0.0.1 0x1 0x0 00:00:00:00:00:00 * wlan0", ""),
    ],
    ids=["linux", "mac", "windows", "unanswered"],
)
def test_the_router_is_found_among_the_neighbours(monkeypatch, listed, found):
    monkeypatch.setattr(router, "_neighbours", lambda: listed)
    assert router.router_of(IPv4Network("10.0.0.0/24"))[-2:] == found
