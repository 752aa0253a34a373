"""These errors are raised for bad input, with a hint where a name is mistyped."""

from collections.abc import Iterable
from difflib import get_close_matches


class _WordedError(ValueError):
    """A page can put it in another language by its `values`, if they name a `reason`."""

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message)
        self.values = values


class EventError(_WordedError):
    """An event is malformed, or does not belong to this game."""


class SetupError(_WordedError):
    """A game cannot be played as it is described."""


def hint(mistyped: object, known: Iterable[str]) -> str:
    """Returns a sentence that names the nearest known name, or else all of them."""
    names = list(known)
    by_folded = {name.casefold(): name for name in names}
    nearest = get_close_matches(str(mistyped).casefold(), by_folded, n=1)
    if nearest:
        return f'Did you mean "{by_folded[nearest[0]]}"?'
    return f"Use one of: {', '.join(names)}."


def require_known(what: str, name: str | None, known: Iterable[str], where: str = "") -> None:
    """Raises EventError unless the name is None or one of those known."""
    if name is not None and name not in known:
        raise EventError(f'There is no {what} "{name}"{where}. {hint(name, known)}')
