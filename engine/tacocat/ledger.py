"""The ledger of Taco Cat also finds the word that a chant foul consists of."""

from typing import Any

from engine.events import Logged, Word
from engine.slapping.ledger import SlapLedger


class TacoCatLedger(SlapLedger):
    def _possible_offences(self, ruling: Any, observed: list[Logged]) -> list[Logged]:
        """The next player may go on from the wrong word or the right one, and is not to blame."""
        if getattr(ruling, "reason", None) != "wrong_word":
            return super()._possible_offences(ruling, observed)
        edition, words = self._setup.edition, [each for each in observed if isinstance(each, Word)]
        places = [-2, -1, *(edition.place_of(word.word) for word in words)]

        def follows(place: int | None, earlier: int | None, turns: int) -> bool:
            return earlier is not None and place == (earlier + turns) % len(edition.chant)

        return [
            word
            for word, older, old, place in zip(words, places, places[1:], places[2:], strict=False)
            if not follows(place, old, 1) and not follows(place, older, 2)
        ]
