"""Runs a session of Taboo in this process, whose detectors report what the test tells them to."""

import math
import queue
import threading
from contextlib import closing

import numpy as np
import pytest

from engine.lines import as_json
from engine.taboo.events import Said, Shown
from referee.devices import loudspeaker
from referee.games.registry import GAMES
from referee.games.taboo import perceiver
from referee.games.taboo.live.session import TabooSession
from referee.games.taboo.web.actions import act, take_deck
from referee.games.taboo.web.view import view_of
from referee.live.game import GameOutput
from referee.live.options import Options
from tests.referee.live.running import until
from tests.referee.live.toys import Room, plugged_in

TEAMS = [{"name": "Red", "players": ["Ana", "Ben"]}, {"name": "Blue", "players": ["Cleo", "Dan"]}]
DECK = b"""snowman,winter,carrot,build
guitar,strings,music,strum
volcano,lava,erupt,mountain
penguin,bird,waddle,tuxedo
"""
TABLE = """game = "taboo"
teams = { Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }
deck = "cards.csv"
shuffle = false
"""


class TabooRoom(Room):
    """The ear thinks only while `may_think` is set, and the loudspeaker ends a clip `may_end`."""

    def __init__(self):
        super().__init__()
        self.words, self.cards = queue.SimpleQueue(), queue.SimpleQueue()
        self.may_think, self.may_end = threading.Event(), threading.Event()
        self.may_think.set()
        self.may_end.set()
        self.heard, self.clips, self.tables = [], [], []
        self.finished = []
        self.is_talking, self._blocks = False, 0

    def sound(self):
        self._blocks += 1
        level = 0.2 if self.is_talking and self._blocks % 4 else 0.002
        return (level * np.sin(np.arange(400) / 5)).astype(np.float32)

    def ear(self, table, state, warn):
        room = self
        room.tables.append(table)

        class ToyEar:
            settled = math.inf

            def process(self, block):
                return self.process_all([block])

            def process_all(self, blocks):
                room.may_think.wait()
                room.heard += blocks
                said = [] if room.words.empty() else [room.words.get()]
                return [Said(state().t, *each) for each in said]

            def finish(self):
                room.finished.append("ear")
                return []

        return ToyEar()

    def watcher(self, table, state):
        room = self

        class ToyWatcher:
            settled = math.inf

            def uses(self, camera):
                return True

            def process(self, frame):
                return [] if room.cards.empty() else [Shown(frame.t, *room.cards.get())]

            def finish(self):
                room.finished.append("watcher")
                return []

        return ToyWatcher()

    def play_clip(self, clip):
        self.clips.append(clip)
        self.may_end.wait()

    def open(self, **options):
        output = GameOutput(lambda line: self.lines.append(as_json(line)), self.warnings.append)
        self.session = TabooSession(GAMES, Options(**options), output)
        return closing(self.session)

    def act(self, do, **fields):
        act(self.session, {"do": do, **fields}, is_host=True)

    def view(self, role="holder"):
        self.session.poll()
        return view_of(self.session, True, role)

    def start(self, deck=DECK, **table):
        """A test talks as soon as a card shows, so it needs no time to read one."""
        if deck:
            take_deck(self.session, deck, "cards.csv")
        self.act("table", **{"teams": TEAMS, "turn_seconds": 600, "reading_seconds": 0} | table)
        self.act("start")

    def card(self):
        return self.game()["card"]

    def say(self, word, voice="speaker", *doubts):
        """Waits until the rules have taken it. The `doubts` are its confidence and noisiness."""
        count = len(self.of("word"))
        self.words.put((word, voice, *doubts))
        until(lambda: len(self.of("word")) > count)

    def score(self):
        return [team["score"] for team in self.game()["teams"]]

    def wait(self, seconds):
        """Moves the game's clock on."""
        with (live := self.session.game).at_present():
            live._zero -= seconds

    def run_out(self):
        """Moves the game's clock past the end of the turn and its last word."""
        self.wait(self.view()["seconds_left"] + 3)
        until(lambda: self.game()["is_settled"])


@pytest.fixture
def taboo(monkeypatch):
    room = plugged_in(TabooRoom(), monkeypatch)
    monkeypatch.setattr(perceiver, "SpeakerEar", room.ear)
    monkeypatch.setattr(perceiver, "SpeakerWatcher", room.watcher)
    monkeypatch.setattr(loudspeaker, "sound_clip", room.play_clip)
    yield room
    room.may_think.set()
    room.may_end.set()
