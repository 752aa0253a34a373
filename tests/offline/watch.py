"""Notes every address that a command uses: by Python's audit hooks, and by strace.

Only strace sees native libraries. The whole games of tests/referee/web/ run under this watch.
"""

import ipaddress
import json
import re
import shutil
import subprocess
import warnings
from functools import cache
from pathlib import Path

NO_STRACE = "strace is missing or may not run here, so native libraries are not watched"
_ADDRESS = re.compile(r'(?:inet_addr\(|inet_pton\(AF_INET6, )"([^"]+)"')
# A resolver on this computer would pass the question on.
_LOOK_UP = re.compile(r"htons\(53\)|io\.systemd\.Resolve")


@cache
def has_strace():
    probe = ["strace", "--seccomp-bpf", "-f", "-e", "trace=bind", "true"]
    return shutil.which("strace") and subprocess.run(probe, capture_output=True).returncode == 0


def is_loopback(host):
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


class Watch:
    """Start the command with `env`, and ask when it has ended."""

    def __init__(self, folder):
        self.python, self.native = folder / "python-sockets", folder / "native-sockets"
        self.env = {"PYTHONPATH": str(Path(__file__).parent), "WATCH_PYTHON": str(self.python)}
        if has_strace():
            self.env["WATCH_NATIVE"] = str(self.native)

    def python_hosts(self):
        lines = self.python.read_text().splitlines() if self.python.exists() else []
        return {host for _, host in map(json.loads, lines) if host}

    def native_hosts(self):
        record = self.native.read_text()
        return {*_ADDRESS.findall(record), *(["a name server"] if _LOOK_UP.search(record) else [])}

    def assert_only_loopback(self):
        seen = [self.python_hosts()]
        if "WATCH_NATIVE" in self.env:
            seen.append(self.native_hosts())
        else:
            warnings.warn(NO_STRACE, stacklevel=2)
        for hosts in seen:
            assert "127.0.0.1" in hosts, "the watch missed the page's own socket"
            assert not (beyond := [host for host in hosts if not is_loopback(host)]), beyond
