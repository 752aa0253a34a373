"""Finds this computer's address on the home network, without sending anything."""

import re
import socket
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Interface, IPv4Network
from pathlib import Path

import ifaddr

from referee.errors import BadInput

# Homes use the first most, and containers and VPNs the last.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# The first line has the names that Linux and macOS give, and the others Windows' descriptions.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth(?!ernet)|virbr|lx[cd]br|podman|cni|bridge1\d\d|vnic|vmnet|vboxnet|u?tun"
    r"|tap|wg|ppp|ipsec|zt|feth)"
    r"|virtualbox|vmware virtual|parallels|docker|wsl|default switch|loopback|vpn|tunnel|wintun"
    r"|wireguard|tailscale|zerotier|nordlynx|anyconnect|fortinet|pangp|juniper",
    re.IGNORECASE,
)
_LINUX_ADAPTERS = Path("/sys/class/net")


@dataclass(frozen=True)
class _Link:
    own: IPv4Interface
    names: tuple[str, ...]

    @property
    def is_virtual(self) -> bool:
        """A network with no room for a phone is a VPN's, whatever its name."""
        return self.own.network.num_addresses <= 4 or any(map(_VIRTUAL.search, self.names))

    @property
    def doubts(self) -> tuple[bool, bool, int]:
        """At home the router has the first address. In a virtual network this computer has it."""
        is_first = self.own.ip == self.own.network[1]
        is_hardware = (_LINUX_ADAPTERS / self.names[0] / "device").exists()
        return (
            is_first,
            not is_hardware,
            [self.own.ip in each for each in _HOME_NETWORKS].index(True),
        )


def lan_addresses() -> list[str]:
    """The likeliest is first. The route to the internet is no guide, since a VPN takes it over."""
    real = (link for link in _links() if not link.is_virtual)
    return [str(link.own.ip) for link in sorted(real, key=lambda link: link.doubts)]


def lan_address() -> str:
    if addresses := lan_addresses():
        return addresses[0]
    problem = "this computer is on no local network"
    if links := list(_links()):
        others = ", ".join(f"{link.own.ip} on {link.names[-1]}" for link in links)
        problem += f", only on virtual ones ({others})"
    raise BadInput("--lan", f"{problem}. Join one, or give its address.")


def network_at(address: str) -> IPv4Network | None:
    return next((link.own.network for link in _links() if str(link.own.ip) == address), None)


def _links() -> Iterator[_Link]:
    for adapter in ifaddr.get_adapters():
        for ip in (each for each in adapter.ips if each.is_IPv4):
            own = IPv4Interface(f"{ip.ip}/{ip.network_prefix}")
            if any(own.ip in each for each in _HOME_NETWORKS) and is_connected(str(own.ip)):
                yield _Link(own, (adapter.name, adapter.nice_name, ip.nice_name))


def is_connected(address: str) -> bool:
    """Windows still lists the address of an adapter that is unplugged."""
    with suppress(OSError), socket.socket() as probe:
        probe.bind((address, 0))
        return True
    return False
