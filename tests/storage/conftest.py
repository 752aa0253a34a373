from tests.live.games import game
from tests.live.taboo_toys import taboo
from tests.live.toys import room
from tests.referee.conftest import no_models, referee, table, toy_detectors

__all__ = ["game", "no_models", "referee", "room", "table", "taboo", "toy_detectors"]
