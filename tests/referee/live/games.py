"""Gives both games one interface, for the faults that both must ride out."""

import pytest

from tests.referee.live.running import until


class TacoCat:
    def __init__(self, room):
        self.room = room

    def start(self):
        self.room.start()

    def score(self):
        """A card is seen, and there is a call."""
        self.room.show(1)
        self.room.act("give_pile", player="Ben")
        assert [player["cards"] for player in self.room.game()["players"]] == [4, 6]


class Taboo(TacoCat):
    """It has printed cards, so that it needs the camera."""

    def start(self):
        self.room.start(deck=None, cards="printed")
        self.room.act("start_turn")

    def score(self):
        self.room.cards.put(("kettle", ("boil", "tea")))
        until(self.room.card)
        if self.room.session.devices.microphone:
            self.room.say("tea")
        else:
            self.room.act("buzz_in")
        assert self.room.score() == [0, 1]


@pytest.fixture(params=["tacocat", "taboo"])
def game(request):
    if request.param == "taboo":
        return Taboo(request.getfixturevalue("taboo"))
    return TacoCat(request.getfixturevalue("room"))
