from tests.live.taboo_toys import taboo
from tests.live.toys import room
from tests.page.browsing import browser, page
from tests.referee.conftest import referee, table, toy_detectors

__all__ = ["browser", "page", "referee", "room", "table", "taboo", "toy_detectors"]
