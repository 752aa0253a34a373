from tests.referee.live.taboo_toys import taboo
from tests.referee.live.toys import room

__all__ = ["room", "taboo"]
