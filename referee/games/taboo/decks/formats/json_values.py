"""Parses JSON, JSON Lines, and the lists that a script assigns to its names."""

import json
import re
from typing import Any, NamedTuple, TypeAlias

import json5

from referee.games.taboo.decks import limits
from referee.games.taboo.decks.limits import MOST_PIECES, too_deep, too_large
from referee.games.taboo.decks.messages import DeckError


class Object(NamedTuple):
    """An object keeps a repeated key, which in a map of targets is another card."""

    keys: list[str]
    values: list["Value"]


Value: TypeAlias = "str | bool | list[Value] | Object | None"

_COMMENT = r"//.*+|/\*(?s:.*?)(?:\*/|\Z)"
_GAP = re.compile(rf"(?:[\s,;\ufeff]++|{_COMMENT})*+")
# "[Animals]" is a heading.
_HEADING = re.compile(r"""\[\[?[^\W\d][^\n\[\]"'{]*+\]++\s*+\S|\[\d+\] *\w""")
_DATA = rf"""(?:\[{_GAP.pattern}[\[{{]|\{{)[^"']{{0,300}}["']"""
_ASSIGNED = re.compile(rf"{_COMMENT}|(?P<sign>=|export default)\s*+(?={_DATA})")
_HASH_COMMENT = re.compile(r"""(?m)^[ \t]*+#.*|(?<=[,\[{])[ \t]*+#[^"'\n#]*+$""")
_QUOTED_WORDS = re.compile(r"""["'],\s*["'][^"'\n]*["']\s*[,\]]""")
_HOOKS: dict[str, Any] = {
    "object_pairs_hook": lambda pairs: Object([k for k, _ in pairs], [v for _, v in pairs]),
    "parse_int": str,  # A number stays as it was written, since 1.50 is not 1.5 on a card.
    "parse_float": str,
    "parse_constant": lambda _: None,  # pandas writes NaN for an empty cell.
    "strict": False,
}
_STRICT = json.JSONDecoder(**_HOOKS)


def parse_values(text: str) -> list[Value]:
    """Returns each value at the top, and none for text that is no JSON and no script."""
    values: list[Value] = []
    text, end = _HASH_COMMENT.sub("", text), 0
    while True:
        start = after_gap = gap.end() if (gap := _GAP.match(text, end)) else end
        if not text.startswith(("[", "{"), start) or _HEADING.match(text, start):
            signs = (each.end() for each in _ASSIGNED.finditer(text, start) if each["sign"])
            start = next(signs, len(text))
        if not values and start == len(text):
            return []
        if not values and sum(map(text.count, ",{[\n")) > 2 * MOST_PIECES:
            raise too_large(MOST_PIECES, "unit.values")
        if unread := _QUOTED_WORDS.search(text, after_gap, start):
            line = text.count("\n", 0, unread.start()) + 1
            raise DeckError("json.outside", number=line)
        if start == len(text):
            break
        value, end = _parse(text, start)
        values.append(value)
        limits.check_size(len(values), 1)
    level, count = values, 0
    for _ in range(limits.MOST_NESTING_LEVELS + 1):
        if (count := count + len(level)) > MOST_PIECES:
            raise too_large(MOST_PIECES, "unit.values")
        level = [child for value in level for child in children(value)]
    if level:
        raise too_deep()
    return values


def _parse(text: str, start: int) -> tuple[Value, int]:
    try:
        try:
            return _STRICT.raw_decode(text, start)
        except json.JSONDecodeError as error:
            end, code = error.pos, "json.loose"
        if len(text) <= limits.MOST_LOOSE_LETTERS:
            value, failed, end = json5.parse(text, start=start, consume_trailing=False, **_HOOKS)
            if not failed:
                return value, end
            code = "json.invalid" if text[end:].strip() else "json.cut_short"
    except RecursionError:
        raise too_deep() from None
    line = text.count("\n", 0, end) + 1
    raise DeckError(code, number=line)


def children(value: Value) -> list[Value]:
    return value.values if isinstance(value, Object) else value if isinstance(value, list) else []
