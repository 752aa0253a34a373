"""Runs a session in this process, whose webcams and microphone the test plugs in and out."""

import time
from contextlib import closing

import numpy as np
import pytest

from engine.lines import as_json
from referee.devices import device_set, loudspeaker
from referee.devices.clock import now
from referee.devices.faults import DeviceError
from referee.devices.feed import CAMERA, MICROPHONE, Device, DeviceChoice
from referee.games.registry import GAMES
from referee.games.tacocat.live.session import TacoCatSession
from referee.games.tacocat.web.actions import act
from referee.games.tacocat.web.view import view_of
from referee.live import session
from referee.live.game import GameOutput
from referee.live.options import Options
from referee.media.file import SoundBlock
from tests.referee.films import HEIGHT, STEP, WIDTH
from tests.referee.live.running import until
from vision.frame import Frame


class Room:
    """`number` is what the first camera shows to the toy watcher of tests/referee/films.py."""

    def __init__(self):
        self.number, self.faults = 0, {}
        self.lines, self.warnings, self.cues = [], [], []

    def sound(self):
        return np.zeros(400, np.float32)

    def device(self, kind, name, listener):
        room = self

        class Toy(Device):
            def _items(self):
                heard_to = now()
                while name not in room.faults:
                    time.sleep(0.025)
                    if kind == CAMERA:
                        image = np.full((HEIGHT, WIDTH, 3), STEP * room.number, np.uint8)
                        yield Frame(now(), image)
                    # Like a real microphone, it loses no sound on a busy computer.
                    while kind == MICROPHONE and heard_to + 0.025 <= now():
                        yield SoundBlock(heard_to, room.sound())
                        heard_to += 0.025
                raise DeviceError(room.faults.get(name, "lost"))

        return Toy(kind, DeviceChoice(name, name), listener)

    def open(self, **options):
        output = GameOutput(lambda line: self.lines.append(as_json(line)), self.warnings.append)
        self.session = TacoCatSession(GAMES, Options(**options), output)
        return closing(self.session)

    def act(self, do, **fields):
        act(self.session, {"do": do, **fields}, is_host=True)

    def view(self):
        self.session.poll()
        return view_of(self.session, is_host=True)

    def game(self):
        return self.view()["game"]

    def of(self, kind):
        return [line for line in list(self.lines) if line["type"] == kind]

    def start(self):
        seats = [[0.02, 0.5], [0.98, 0.5]]
        self.act("table", names=["Ana", "Ben"], seats=seats, pile=[0.3, 0.3, 0.7, 0.7], deal=5)
        self.act("start")

    def show(self, *numbers):
        """This and the methods below each wait until their event has been seen."""
        for number in numbers:
            seen = len(self.of("flip") + self.of("slap"))
            self.number = number
            until(lambda seen=seen: len(self.of("flip") + self.of("slap")) > seen)

    def race(self):
        """Ben flips a match, and Ana slaps last."""
        self.show(1, 2, 3, 4)
        return until(lambda: self.of("takes_pile"))[-1]


@pytest.fixture
def room(monkeypatch, toy_detectors):
    return plugged_in(Room(), monkeypatch)


def plugged_in(room, monkeypatch):
    monkeypatch.setattr(
        device_set, "Webcam", lambda n, listener: room.device(CAMERA, str(n), listener)
    )
    monkeypatch.setattr(device_set, "Microphone", lambda *what: room.device(MICROPHONE, *what))
    monkeypatch.setattr(loudspeaker, "sound_cue", room.cues.append)
    monkeypatch.setattr(session, "list_webcams", lambda: [DeviceChoice("0", "0")])
    monkeypatch.setattr(session, "list_microphones", list)
    return room
