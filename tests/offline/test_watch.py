"""The watch on connections sees what it should, and can fail. Nothing here leaves loopback."""

import os
import socket
import subprocess
import sys

import pytest

from tests.offline.watch import NO_STRACE, Watch, has_strace

PAGE = '1 bind(3, {sa_family=AF_INET, sin_port=htons(0), sin_addr=inet_addr("127.0.0.1")}, 16)\n'
THROUGH_LIBC = """
import ctypes, socket, struct, sys, threading
address = struct.pack("=H", socket.AF_INET) + struct.pack("!H4B8x", int(sys.argv[1]), 127, 0, 0, 1)
line = socket.socket()
threading.Thread(target=ctypes.CDLL(None).connect, args=(line.fileno(), address, 16)).start()
"""


def watched(script, folder):
    watch = Watch(folder)
    with socket.create_server(("127.0.0.1", 0)) as server:
        command = [sys.executable, "-c", script, str(server.getsockname()[1])]
        subprocess.run(command, env=os.environ | watch.env, capture_output=True, check=True)
    return watch


def test_a_connection_from_python_is_seen(tmp_path):
    script = "import socket, sys; socket.socket().connect(('127.0.0.1', int(sys.argv[1])))"
    assert watched(script, tmp_path).python_hosts() == {"127.0.0.1"}


def test_a_connection_from_a_native_thread_is_seen_by_strace_alone(tmp_path):
    if not has_strace():
        pytest.skip(NO_STRACE)
    watch = watched(THROUGH_LIBC, tmp_path)
    assert (watch.python_hosts(), watch.native_hosts()) == (set(), {"127.0.0.1"})


@pytest.mark.parametrize(
    ("python", "native", "blamed"),
    [
        ('["getaddrinfo", "example.invalid"]', PAGE, "example.invalid"),
        ('["bind", "0.0.0.0"]', PAGE, "0.0.0.0"),
        ("", PAGE + '2 connect(4, {sin_addr=inet_addr("192.0.2.1")}, 16)', "192.0.2.1"),
        ("", PAGE + '2 sendto(4, {inet_pton(AF_INET6, "2001:db8::1", &sin6_addr)})', "db8"),
        ("", PAGE + PAGE.replace("htons(0)", "htons(53)"), "name server"),
        ("", "", "missed"),
    ],
)
def test_a_made_up_record_of_a_way_out_fails(tmp_path, python, native, blamed):
    watch = Watch(tmp_path)
    watch.env["WATCH_NATIVE"] = str(watch.native)
    watch.python.write_text(f'["bind", "127.0.0.1"]\n{python}')
    watch.native.write_text(native)
    with pytest.raises(AssertionError, match=blamed):
        watch.assert_only_loopback()
