"""Starts `referee play` and `referee replay` as a user does, and waits for what they do."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from typing import get_args
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from engine.events import Ruling

ROOT = Path(__file__).parents[3]
DEMO = ROOT / "recordings" / "demo"
DEMO_FILM, DEMO_TABLE = DEMO / "camera-1.mkv", DEMO / "table.toml"
RULINGS = [kind.type for kind in get_args(Ruling)]
PATIENCE_S = 120  # This is far more than anything takes, so a busy machine fails no test.


def until(condition):
    give_up_at = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(0.02)
    return result


def rulings(lines):
    """Leaves out when they were made, and so also what had been seen by then."""
    return [{**line, "t": None, "evidence": None} for line in lines if line["type"] in RULINGS]


def logged(folder):
    return [json.loads(line) for line in (folder / "events.jsonl").read_bytes().splitlines()]


def judged(*arguments):
    command = [sys.executable, "-m", "referee", "judge", *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def fetch(url, body=None, headers=()):
    """Returns the status, the body and the headers."""
    try:
        answer = build_opener(ProxyHandler({})).open(Request(url, body, dict(headers)))
    except HTTPError as error:
        answer = error
    with answer:
        return answer.status, answer.read(), answer.headers


class Running:
    def __init__(self, process):
        self.process, self.lines, self.notes = process, [], []
        self._readers = [
            threading.Thread(target=self.lines.extend, args=(map(json.loads, process.stdout),)),
            threading.Thread(target=self.notes.extend, args=(process.stderr,)),
        ]
        for reader in self._readers:
            reader.start()

    @property
    def url(self):
        until(lambda: "http://" in self.err or self.process.poll() is not None)
        return re.search(r"http://\S+", self.err)[0]

    @property
    def err(self):
        return "".join(self.notes)

    def of(self, kind):
        return [line for line in list(self.lines) if line["type"] == kind]

    def view(self):
        return json.loads(fetch(f"{self.url}api/view")[1])

    def act(self, do, **fields):
        status, body, _ = fetch(f"{self.url}api/act", json.dumps({"do": do, **fields}).encode())
        assert status == 200, body

    def wait(self):
        status = self.process.wait(PATIENCE_S)
        for reader in self._readers:
            reader.join()
        assert "Traceback" not in self.err, self.err
        return status


def playing(*arguments, env=None, game="tacocat"):
    return _running("play", game, *arguments, env=env)


def replaying(*arguments):
    return _running("replay", *arguments, env=None)


@contextmanager
def _running(*arguments, env):
    options = [*map(str, arguments), "--json", "--no-browser", "--port", "0"]
    with subprocess.Popen(
        [sys.executable, "-m", "referee", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=ROOT,
        env=os.environ | (env or {}),
    ) as process:
        running = Running(process)
        try:
            yield running
        finally:
            process.terminate()
            print(running.err)  # It is shown if the test has failed.
            running.wait()
