"""Every game puts times and names into words in the same way."""

from collections.abc import Sequence


def clock(t: float) -> str:
    minutes, tenths = divmod(round(t * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def timed(t: float, words: str, is_ruling: bool) -> str:
    return f"{clock(t):>7} {'>>' if is_ruling else '  '} {words}"


def spoken(label: str) -> str:
    return label.replace("_", " ")


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:]))) or "anyone"
