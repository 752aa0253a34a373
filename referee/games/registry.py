"""The rest of the referee reaches a particular game only through this module."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.taboo.cards import Card
from referee.games.taboo.decks import read_deck
from referee.games.taboo.game import Taboo
from referee.games.tacocat.game import TacoCat
from referee.registry import Registry

if TYPE_CHECKING:
    from aiohttp.web import Request

    from referee.web.guard import Guard
    from referee.web.replay.open_recordings import OpenRecordings
    from referee.web.replay.shelf import Shelf

__all__ = ["COMMANDS", "GAMES", "Card", "read_deck", "shelf"]

GAMES = Registry(TacoCat, Taboo)

# Each of these commands serves one game, and has its `run` in this module.
COMMANDS = {
    "cards": "referee.games.tacocat.cards_command",
    "deck": "referee.games.taboo.deck_command",
}


def shelf(
    guard: "Guard",
    recordings: "OpenRecordings",
    require_replay: Callable[["Request"], None] = lambda _: None,
) -> "Shelf":
    """Loads the recordings' part of the site, where a video is marked as a table of Taco Cat."""
    from referee.games.tacocat.web.video_routes import VideoRoutes
    from referee.web.replay.shelf import Shelf

    return Shelf(guard, recordings, VideoRoutes(recordings), require_replay)
