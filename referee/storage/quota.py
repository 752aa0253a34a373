"""Deletes old recordings when they take too much room, and scores that are no longer needed."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from time import time

from referee.errors import BadInput
from referee.storage.entry import NAMED, RecordingEntry
from referee.storage.game_files import LOG_FILE, MANIFEST_FILE
from referee.storage.locks import changing, is_in_use
from referee.storage.recording_store import RecordingStore, used_bytes

_SCORE_KEPT_S = 24 * 3600


class StoreWithQuota(RecordingStore):
    def keep_within(self, quota_bytes: Callable[[], float]) -> list[RecordingEntry]:
        """Deletes the oldest games that nothing spares, but never the latest, and returns them.

        The latest game stays even if a check of the table has come since. The quota is asked for
        under the lock, so that one which is just being raised counts.
        """
        deleted = []
        with suppress(OSError), changing(self.folder.parent):
            quota, entries = quota_bytes(), self.entries()
            used = used_bytes(entries)
            played = [e for e in entries if e.spared_for != NAMED and not e.is_score_only]
            latest_game = next((entry for entry in played if not entry.is_check), None)
            for entry in played[:0:-1]:
                if used > quota and entry is not latest_game and self._expire(entry):
                    deleted.append(entry)
                    used -= entry.bytes
        return deleted

    def drop_scores(self, entries: Iterable[RecordingEntry]) -> list[RecordingEntry]:
        """An unrecorded game's score is kept only to resume it. Returns the entries that stay."""
        return [entry for entry in entries if not (entry.is_score_only and self._drop(entry))]

    def _drop(self, score: RecordingEntry) -> bool:
        """Deletes the score unless its game may go on. Returns whether it is gone."""
        with suppress(OSError):
            if not self._may_go_on(score):
                with changing(self.folder.parent):
                    return self._expire(score)
        return False

    def _may_go_on(self, entry: RecordingEntry) -> bool:
        folder = self.folder / entry.name
        if not entry.can_resume:
            return is_in_use(folder)
        return time() - (folder / LOG_FILE).stat().st_mtime < _SCORE_KEPT_S

    def _expire(self, entry: RecordingEntry) -> bool:
        """A game may have been pinned or disputed since it was listed, so that is asked again."""
        if not entry.spared_for:
            with suppress(BadInput, OSError):
                self._delete(self.deletable(entry.name), lambda now: not now.spared_for)
        return not (self.folder / entry.name / MANIFEST_FILE).exists()
