from tests.live.toys import room
from tests.referee.conftest import no_models, referee, table, toy_detectors

__all__ = ["no_models", "referee", "room", "table", "toy_detectors"]
