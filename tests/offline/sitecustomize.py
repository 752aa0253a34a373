"""Python runs this as it starts, if its folder is on PYTHONPATH. See watch.py."""

import json
import os
import sys
from pathlib import Path

_ADDRESS_AT = {"bind": 1, "connect": 1, "sendto": 1, "sendmsg": 1}
_LOOK_UPS = ("getaddrinfo", "getnameinfo", "gethostbyname", "gethostbyaddr")


def note(event, arguments):
    family, _, call = event.partition(".")
    if family == "socket" and (call in _ADDRESS_AT or call in _LOOK_UPS):
        address = arguments[_ADDRESS_AT.get(call, 0)]
        if isinstance(address, tuple) or call in _LOOK_UPS:  # The others are files.
            host = address[0] if isinstance(address, tuple) else address
            with Path(os.environ["WATCH_PYTHON"]).open("a") as log:
                print(json.dumps([call, host], default=bytes.decode), file=log)


if record := os.environ.pop("WATCH_NATIVE", None):
    # The tracer steps aside, so the test still signals the referee itself. It follows children.
    # It slows a thread until its first traced call, and each thread begins with set_robust_list.
    calls = "trace=bind,connect,sendto,sendmsg,sendmmsg,set_robust_list"
    options = ["--daemonize", "-f", "--seccomp-bpf", "-q", "-s0", "-e", calls, "-o", record]
    os.execvp("strace", ["strace", *options, sys.executable, *sys.orig_argv[1:]])
sys.addaudithook(note)
