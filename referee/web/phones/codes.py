"""Gives out the codes with which a phone pairs, and knows them when they come back."""

import hmac
import secrets
import time
from collections import Counter
from collections.abc import Callable

from referee.limits import MOST_WRONG_CODES_A_MINUTE

_CODE_BYTES = 24
SHOWN_S = 300.0
# A code outlasts its time on the page, since the browser's warning comes after the scan.
LASTS_S = 900.0
PRINTED_LASTS_S = 12 * 3600.0


class Codes:
    """Several phones may use one code. The clock must run on while the computer sleeps."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._ends: dict[str, float] = {}
        self._shown = ""
        self._minute, self._wrong = 0, Counter[str | None]()

    def shown(self) -> str:
        if self._ends.get(self._shown, 0) - self._clock() < LASTS_S - SHOWN_S:
            self._shown = self._new(LASTS_S)
        return self._shown

    def printed(self) -> str:
        """The terminal cannot show a fresh one, so this one lasts for an evening."""
        return self._new(PRINTED_LASTS_S)

    def cancel_all(self) -> None:
        self._ends = {}

    def accepts(self, offered: str, device: str | None) -> bool:
        """A device that keeps guessing is refused for a minute, whatever it offers."""
        now, given = self._clock(), offered.encode(errors="replace")
        if (minute := int(now / 60)) != self._minute:
            self._minute, self._wrong = minute, Counter()
        if self._wrong[device] >= MOST_WRONG_CODES_A_MINUTE:
            return False
        is_right = any(
            hmac.compare_digest(given, code.encode()) and now < end
            for code, end in self._ends.items()
        )
        self._wrong[device] += not is_right
        return is_right

    def _new(self, lasts_s: float) -> str:
        code, now = secrets.token_urlsafe(_CODE_BYTES), self._clock()
        living = {old: end for old, end in self._ends.items() if now < end}
        self._ends = living | {code: now + lasts_s}
        return code
