"""The rest of the referee reaches a particular game only through this module."""

from typing import TYPE_CHECKING

from engine.taboo.cards import Card
from referee.games.taboo.decks import read_deck
from referee.games.taboo.game import Taboo
from referee.games.tacocat.game import TacoCat
from referee.registry import Registry

if TYPE_CHECKING:
    from referee.games.tacocat.web.video_page import VideoPage

__all__ = ["COMMANDS", "GAMES", "Card", "read_deck", "replay_page"]

GAMES = Registry(TacoCat, Taboo)

# Each of these commands serves one game, and has its `run` in this module.
COMMANDS = {
    "cards": "referee.games.tacocat.cards_command",
    "deck": "referee.games.taboo.deck_command",
}


def replay_page() -> type["VideoPage"]:
    """Loads the page of `referee replay`, where a video is marked as a table of Taco Cat."""
    from referee.games.tacocat.web.video_page import VideoPage

    return VideoPage
