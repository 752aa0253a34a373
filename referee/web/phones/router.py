"""Tells one network from another by its router, since many hand out the same addresses.

It reads what the system knows of its neighbours, and sends nothing.
"""

import re
import subprocess
from ipaddress import IPv4Network
from pathlib import Path

from referee.devices.faults import SYSTEM

_NEIGHBOUR = re.compile(r"(\d+\.\d+\.\d+\.\d+)\b.*?\s((?:[0-9a-f]{1,2}[:-]){5}[0-9a-f]{1,2})\b")
_UNANSWERED = "00:00:00:00:00:00"
_LONGEST_WAIT_S = 3.0


def router_of(network: IPv4Network) -> str:
    """Returns its hardware address, or nothing. A router has the first address or the last."""
    found = (each.groups() for each in _NEIGHBOUR.finditer(_neighbours().lower()))
    known = {address: hardware for address, hardware in found if hardware != _UNANSWERED}
    first, last = network.network_address + 1, network.broadcast_address - 1
    return known.get(str(first)) or known.get(str(last)) or ""


def _neighbours() -> str:
    try:
        if SYSTEM == "linux":
            return Path("/proc/net/arp").read_text("utf-8", errors="replace")
        command = ["arp", "-a"] if SYSTEM == "windows" else ["/usr/sbin/arp", "-an"]
        listed = subprocess.run(command, capture_output=True, timeout=_LONGEST_WAIT_S, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return listed.stdout.decode(errors="replace")
