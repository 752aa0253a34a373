from tests.referee.live.taboo_toys import taboo
from tests.referee.live.toys import room
from tests.referee.web.browsing import browser, page, playwright

__all__ = ["browser", "page", "playwright", "room", "taboo"]
