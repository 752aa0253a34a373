"""These functions check and normalise the names of players, teams, cards and languages."""

import re
import string
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from engine.errors import SetupError

MOST_NAME_LETTERS = 100
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# A terminal obeys these. The last of them turn the order of what follows.
_OBEYED = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def check_names(players: Sequence[object]) -> None:
    for name in players:
        if not isinstance(name, str) or not name.strip():
            raise SetupError(f"{name!r} is no name. Give each of the players one, in quotes.")
        check_letters(name)
        if players.count(name) > 1:
            raise SetupError(f'Two players are named "{name}". Give each a name of their own.')


def check_letters(name: str) -> None:
    """Raises SetupError if a player's or team's name is too long or has a control character."""
    if len(name) > MOST_NAME_LETTERS:
        problem = f"{name[:20]!r}... has over {MOST_NAME_LETTERS} letters. Shorten it."
        raise SetupError(problem, reason="long_name", most=MOST_NAME_LETTERS)
    if _CONTROL.search(name):
        problem = f"{name!r} holds a line break, a tab or the like. Take that out."
        raise SetupError(problem, reason="odd_name")


def printable(text: str, but: str = "") -> str:
    """Returns the text with what a terminal would obey written out, `but` for those characters."""
    return _OBEYED.sub(lambda found: found[0] if found[0] in but else ascii(found[0])[1:-1], text)


@lru_cache(maxsize=1024)  # Every reading of a game asks about the same few words.
def plain(text: str) -> str:
    """Returns `text` without the case, padding and accent encoding that tell nothing."""
    return unicodedata.normalize("NFC", text).lower().strip(string.punctuation + string.whitespace)


def base_language(code: str) -> str:
    """Returns the language without its region, such as "pt" for "pt-BR"."""
    return code.lower().replace("_", "-").partition("-")[0]
