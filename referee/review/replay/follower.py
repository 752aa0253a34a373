"""The calls of a game that is being recorded. A page asks for them every second."""

import json
import threading
import unicodedata
from contextlib import suppress
from pathlib import Path

from engine.codec import TABOO, TACOCAT
from engine.slapping.ledger import TacoCatClerk
from engine.taboo.ledger import TabooClerk
from referee.errors import Warn
from referee.files.reading import unreadable
from referee.games.tacocat.table import TacoCatTable
from referee.recording.folder import LOG_FILE
from referee.review.calls import Calls, table_of


class Follower:
    """Reads each line of the log once, however often it is asked. Any thread may use it."""

    def __init__(self, folder: Path, warn: Warn) -> None:
        self._folder, self._table = folder, (table := table_of(folder, warn))
        self._dialect = TACOCAT if isinstance(table, TacoCatTable) else TABOO
        self._clerk = TacoCatClerk(table) if isinstance(table, TacoCatTable) else TabooClerk()
        self._bytes_read = self._lines_read = 0
        self._lock = threading.Lock()

    def calls(self) -> Calls:
        """Raises BadInput."""
        with self._lock:
            for text in self._new_lines():
                self._bytes_read += len(text) + 1
                self._lines_read += 1
                if (line := self._understood(text)) is not None:
                    self._clerk.take(self._lines_read, line)
            return Calls(self._folder, self._table, self._clerk.so_far())

    def _new_lines(self) -> list[bytes]:
        """A last one that has no end yet is still being written."""
        log = self._folder / LOG_FILE
        try:
            with log.open("rb") as file:
                file.seek(self._bytes_read)
                return file.read().split(b"\n")[:-1]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise unreadable(log, error) from None

    def _understood(self, text: bytes) -> object:
        with suppress(ValueError, RecursionError):  # a resumed game's log may be damaged
            composed = unicodedata.normalize("NFC", text.decode("utf-8-sig"))
            return self._dialect.read(json.loads(composed))
        return None
