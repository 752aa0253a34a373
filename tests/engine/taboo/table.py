"""A test plays a short game of Taboo at this table, with a lexicon that knows next to nothing."""

from engine.events import Tick
from engine.taboo.cards import Breach, Card
from engine.taboo.events import OTHER, SPEAKER, Said, StartTurn
from engine.taboo.game import start, step
from engine.taboo.setup import Setup, TabooRules

TEAMS = {"Red": ("Ana", "Ben"), "Blue": ("Cleo", "Dan")}
DECK = (
    Card("snowman", ("winter", "carrot")),
    Card("ice cream", ("cold", "cone")),
    Card("piano", ("keys", "grand hotel")),
    Card("tiger", ("stripes",)),
    Card("moon", ()),
)
_COMPOUNDS = ("tiger shark", "paper tiger", "tiger of sand")
_TOLD = {
    "point": ("team", "reason"),
    "buzz": ("rule", "heard"),
    "suggestion": ("reason", "heard"),
    "cancelled": ("ruling", "reason"),
    "wins": ("team",),
}


class TinyLexicon:
    """A form ends in "s", and a part is one word of an entry."""

    def breach(self, said, card):
        if list(said[-2:]) == ["sounds", "like"]:
            return Breach("sounds like", None, "phrase")
        for entry in card.entries:
            if _ends_in(said, entry):
                return Breach(entry, entry, "word")
            if said[-1] == f"{entry}s":
                return Breach(said[-1], entry, "form")
            if said[-1] in entry.split()[1:]:
                return Breach(said[-1], entry, "part")
        return None

    def is_guess(self, said, card):
        return _ends_in(said, card.target) and not self.is_compound(said, card)

    def is_compound(self, said, card):
        return any(card.target in each.split() and _ends_in(said, each) for each in _COMPOUNDS)


def _ends_in(said, entry):
    return list(said[-len(entry.split()) :]) == entry.split()


class Table:
    """The deck is dealt in order, unless it is told to shuffle."""

    def __init__(self, teams=TEAMS, deck=DECK, shuffle=False, seed=0, printed=False, **house):
        setup = Setup(teams, deck, shuffle, seed, printed, TabooRules(**house))
        self.state, self.rulings = start(setup, TinyLexicon()), []

    def send(self, *events):
        for event in events:
            self.state, rulings = step(self.state, event)
            self.rulings += rulings
        return self

    def do(self, *kinds):
        """Gives these commands, a second apart."""
        for kind in kinds:
            self.send(kind(self.state.t + 1))
        return self

    def at(self, t):
        return self.send(Tick(t))

    def begin(self, speaker=None):
        return self.send(StartTurn(self.state.t, speaker))

    def say(self, words, t=None, voice=SPEAKER, confidence=1.0):
        """Says the words half a second apart, from `t` or else a second from now."""
        t = self.state.t + 1 if t is None else t
        spoken = enumerate(words.split())
        return self.send(*(Said(t + n / 2, word, voice, confidence) for n, word in spoken))

    def guess(self, words, t=None, confidence=1.0):
        return self.say(words, t, OTHER, confidence)

    def run_out(self):
        return self.at(self.state.turn.ends_at)

    def turn(self, *commands, speaker=None):
        return self.begin(speaker).do(*commands).run_out()

    def of(self, kind):
        return [ruling for ruling in self.rulings if ruling.type == kind]

    @property
    def calls(self):
        """Returns the rulings that bear on the score, in short."""
        told = (ruling for ruling in self.rulings if ruling.type in _TOLD)
        return [(each.type, *(getattr(each, name) for name in _TOLD[each.type])) for each in told]

    @property
    def score(self):
        return tuple(self.state.score.values())

    @property
    def dealt(self):
        return [dealt.target for dealt in self.of("dealt")]

    @property
    def speakers(self):
        return [turn.player for turn in self.of("turn")]
