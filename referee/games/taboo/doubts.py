"""Keeps a damaged stretch of a file from costing the speaker a card."""

from collections.abc import Iterable

from engine.events import Senses
from engine.taboo.events import GUESSED, Observation, Said, Shown
from engine.taboo.state import TabooState
from referee.media.file import Item
from referee.media.losses import PICTURE, SOUND, Loss, doubted
from vision.frame import Frame


class Doubts:
    """The table may have gone on to another card unnoticed, whose words the speaker may say.

    So after damage a slip is only suggested, until a guess or the camera shows the card in play.
    """

    def __init__(self, senses: Senses) -> None:
        self._senses = senses
        self._since: float | None = None

    def weigh(
        self, item: Item | None, found: Iterable[Observation], state: TabooState
    ) -> list[Observation]:
        """What was `found` in the item, and any change of the senses that the item makes."""
        found = list(found)
        if self._since is not None and _shows_the_card(found, state, self._since):
            self._since = None
        if isinstance(item, Loss) and _may_hide_a_card(item, state):
            self._since = item.t
        weighed = found if self._since is None else [_unsure(each) for each in found]
        changes = [] if item is None else self._change(item)
        return [*weighed, *changes] if isinstance(item, Loss) else [*changes, *weighed]

    def _change(self, item: Item) -> list[Senses]:
        if isinstance(item, Frame | Loss) and item.camera:
            return []
        seen = PICTURE if isinstance(item, Frame) else SOUND
        sense, is_live = (item.sense, False) if isinstance(item, Loss) else (seen, True)
        if getattr(self._senses, sense) == is_live:
            return []
        picture = is_live if sense == PICTURE else self._senses.picture
        sound = is_live if sense == SOUND else self._senses.sound
        self._senses = Senses(item.t, picture, sound)
        return [self._senses]


def _may_hide_a_card(loss: Loss, state: TabooState) -> bool:
    shows_cards = loss.sense == SOUND or (state.setup.printed and not loss.camera)
    return loss.damaged is not None and shows_cards


def _shows_the_card(found: list[Observation], state: TabooState, since: float) -> bool:
    guessed = (each for each in state.deals if each.outcome == GUESSED and not each.by_the_table)
    is_read = any(isinstance(each, Shown) for each in found)
    return is_read or any(deal.decided_at > since for deal in guessed)


def _unsure(observation: Observation) -> Observation:
    """A noise, like a mime, is a slip on any card."""
    return doubted(observation) if isinstance(observation, Said) else observation
