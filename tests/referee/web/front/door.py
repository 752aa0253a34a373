"""Serves the front door in this process, with the toy devices and detectors of both games."""

import json
import threading
from contextlib import contextmanager

import pytest

from referee.cli.front_door import front_door
from tests.referee.live.running import fetch, until

TEAMS = [{"name": "Red", "players": ["Ana", "Ben"]}, {"name": "Blue", "players": ["Cleo", "Dan"]}]
PILE, SEATS = [0.3, 0.3, 0.7, 0.7], [[0.02, 0.5], [0.5, 0.02], [0.98, 0.5], [0.5, 0.98]]


class Door:
    def __init__(self, door, room):
        self.lobby, self.guard, self.room = door.site.lobby, door.sockets.guard, room
        self.site, self.url = door.site, door.sockets.address

    def view(self, query=""):
        return json.loads(fetch(f"{self.url}api/view{query}")[1])

    def ask(self, do, **fields):
        status, body, _ = fetch(f"{self.url}api/act", json.dumps({"do": do, **fields}).encode())
        return status, json.loads(body)

    def act(self, do, **fields):
        status, answer = self.ask(do, **fields)
        assert status == 200, answer
        return answer

    def go_to(self, game):
        self.act("home")
        return self.act("open_game", game=game)

    def start_tacocat(self, names=("Ana", "Ben")):
        self.go_to("tacocat")
        self.act("table", names=names, seats=SEATS[: len(names)], pile=PILE, deal=5)
        return self.act("start")


@contextmanager
def opened_door(room, lan=None):
    with front_door(0, lan, in_json=True) as real:
        serving = threading.Thread(target=real.serve, args=(False,))
        serving.start()
        try:
            yield Door(real, room)
            assert serving.is_alive() or real.site.lobby.is_quitting
        finally:
            real.site.lobby.is_quitting = True
            until(lambda: not serving.is_alive())


@pytest.fixture
def door(taboo, toy_detectors):
    with opened_door(taboo) as door:
        yield door
