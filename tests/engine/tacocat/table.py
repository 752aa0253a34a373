"""A test plays a short game at this table, a move at a time."""

from dataclasses import astuple

from engine.events import End, Flip, Gesture, Slap, Tick, Word
from engine.tacocat import EDITIONS, HouseRules, Setup, start, step

CHANT = EDITIONS["classic"].chant
PLAYERS = ("Ana", "Ben", "Cleo")


class Table:
    """A table keeps its own clock: a turn comes `pace` seconds after the last thing done."""

    def __init__(self, deal=5, players=PLAYERS, pace=1.0, lag=0.1, edition="classic", **house):
        self.players, self.pace, self.lag = players, pace, lag
        self.state = start(Setup(players, deal, EDITIONS[edition], HouseRules(**house)))
        self.t = 0.0
        self.rulings = []

    def send(self, *events):
        for event in events:
            self.state, rulings = step(self.state, event)
            self.rulings += rulings
        return self

    def do(self, kind, *fields, after=0.3, **named):
        self.t += after
        return self.send(kind(self.t, *fields, **named))

    def turn(self, player, card, word, after=None, confidence=1.0):
        """Plays a flip with its word; `word=None` is silence."""
        self.t += self.pace if after is None else after
        events = [Flip(self.t, player, card, confidence)]
        if word is not None:
            events.append(Word(self.t + self.lag, word))
        return self.send(*sorted(events, key=lambda event: event.t))

    def say(self, word, after=None, confidence=1.0):
        self.t += self.pace if after is None else after
        return self.send(Word(self.t + self.lag, word, confidence))

    def chant(self, turns, seat=0, due=0):
        """Plays turns with cards that match nothing."""
        for turn in range(turns):
            player = self.players[(seat + turn) % len(self.players)]
            self.turn(player, CHANT[(due + turn + 2) % 5], CHANT[(due + turn) % 5])
        return self

    def match(self, card="cat"):
        """Ana opens, and Ben turns up `card` on "cat"."""
        return self.chant(1).turn("Ben", card, "cat")

    def slaps(self, *players, gap=0.1, error=0.01, after=0.4):
        for place, player in enumerate(players):
            self.do(Slap, player, error, after=gap if place else after)
        return self

    def gestures(self, gesture, *players):
        for player in players:
            self.do(Gesture, player, gesture, after=0.2)
        return self

    def wait(self, seconds):
        return self.do(Tick, after=seconds)

    def end(self, after=1.0):
        """End the game, and give its calls."""
        return self.do(End, after=after).calls

    @property
    def calls(self):
        """Returns the rulings so far, without their times and margins."""
        return [(ruling.type, *astuple(ruling)[4:7]) for ruling in self.rulings]

    @property
    def counts(self):
        """Returns each player's cards, then the pile."""
        return (*self.state.cards.values(), self.state.pile)
