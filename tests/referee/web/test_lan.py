"""`--lan` chooses its address among made-up adapters. Nothing is sent."""

from contextlib import closing

import ifaddr
import pytest

from referee.errors import BadInput
from referee.web import lan
from referee.web.opening import invite
from referee.web.sockets import Sockets
from tests.referee.web.pairing import LAN, on_linux

HYPER_V = "Hyper-V Virtual Ethernet Adapter"
# Each has an address, the adapter's name or description, and on Windows the connection's name.
VIRTUAL = [
    ("172.17.0.1/16", "docker0"),
    ("192.168.49.1/24", "br-3f2a9c1d77aa"),
    ("192.168.122.1/24", "virbr0"),
    ("192.168.56.1/24", "vboxnet0"),
    ("192.168.64.1/24", "bridge100"),
    ("10.8.0.6/24", "tun0"),
    ("192.168.200.7/24", "utun4"),
    ("192.168.9.2/24", "wg0"),
    ("10.2.0.2/32", "office"),
    ("192.168.56.1/24", "VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"),
    ("192.168.80.1/24", "VMware Virtual Ethernet Adapter for VMnet8", "Ethernet 3"),
    ("172.28.112.1/20", f"{HYPER_V} #2", "vEthernet (WSL (Hyper-V firewall))"),
    ("192.168.176.1/20", HYPER_V, "vEthernet (Default Switch)"),
    ("10.8.0.6/24", "TAP-Windows Adapter V9", "Conexão Local"),
    ("192.168.7.9/24", "WireGuard Tunnel", "work"),
    ("10.40.1.9/20", "Cisco AnyConnect Virtual Miniport Adapter for Windows x64", "Ethernet 4"),
]
DOUBTFUL = [
    ("192.168.137.1/24", "Microsoft Wi-Fi Direct Virtual Adapter", "Local Area Connection* 2"),
    ("192.168.100.1/24", HYPER_V, "vEthernet (Lab)"),
]
REAL = [
    ("172.20.10.4/28", "wlp3s0"),
    ("10.0.0.23/24", "en0"),
    ("192.168.1.20/24", "br0"),
    ("10.0.0.23/24", "Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi"),
    ("192.168.1.20/24", f"{HYPER_V} #3", "vEthernet (External)"),
]


@pytest.fixture
def chosen(monkeypatch, tmp_path):
    def choose(*links, unplugged=None):
        adapters = []
        for own, *names in [("127.0.0.1/8", "lo"), *links]:
            address, prefix = own.split("/")
            ips = [(("fe80::1", 0, 2), 64), (address, int(prefix))]
            name = "{846EE342-7039}" if len(names) > 1 else names[0]
            adapters.append(ifaddr.Adapter(name, names[0], [ifaddr.IP(*i, names[-1]) for i in ips]))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(lan, "is_connected", lambda address: address != unplugged)
        return lan.lan_address()

    monkeypatch.setattr(lan, "_LINUX_ADAPTERS", tmp_path)
    return choose


@pytest.mark.parametrize("real", REAL, ids=str)
def test_the_real_adapter_is_chosen_whatever_comes_before_it(chosen, real):
    assert chosen(*VIRTUAL, *DOUBTFUL, real) == real[0].partition("/")[0]


@pytest.mark.parametrize("virtual", VIRTUAL, ids=str)
def test_a_virtual_network_alone_is_named_and_refused(chosen, virtual):
    with pytest.raises(BadInput, match="only on virtual ones") as refusal:
        chosen(virtual)
    assert f"{virtual[0].partition('/')[0]} on {virtual[-1]}" in str(refusal.value)


def test_a_computers_own_hotspot_will_do(chosen):
    assert chosen(*VIRTUAL, DOUBTFUL[0]) == "192.168.137.1"


def test_hardware_comes_before_an_adapter_of_unknown_kind(chosen, tmp_path):
    (tmp_path / "wlan0" / "device").mkdir(parents=True)
    assert chosen(("192.168.5.8/24", "office"), ("10.0.0.23/24", "wlan0")) == "10.0.0.23"


def test_an_unplugged_adapter_and_a_public_address_are_passed_over(chosen):
    with pytest.raises(BadInput, match=r"no local network\. Join"):
        chosen(("192.168.1.9/24", "eth0"), ("203.0.113.5/24", "eth1"), unplugged="192.168.1.9")


@on_linux
def test_the_invitation_names_the_firewall(capsys):
    with closing(Sockets(0, None)) as sockets:
        invite(sockets, opens_browser=False)
        assert "firewall" not in capsys.readouterr().err.lower()
    with closing(Sockets(0, LAN)) as sockets:
        invite(sockets, opens_browser=False)
    assert "firewall" in capsys.readouterr().err.lower()
