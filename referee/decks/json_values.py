"""Parses JSON as people write it: with repeated keys, comments, or one value a line."""

import json
import re
from dataclasses import dataclass
from typing import TypeAlias

from referee.decks.limits import (
    MOST_CARDS,
    MOST_NESTING_LEVELS,
    MOST_PIECES,
    Refusal,
    too_deep,
    too_large,
)


class Number(str):
    """As it was written: 1.50 is not 1.5 on a card."""


@dataclass
class Object:
    pairs: list[tuple[str, "Value"]]


Value: TypeAlias = "str | bool | list[Value] | Object | None"

_COMMENTS = r"(?:\s++|//.*+|#.*+|/\*(?s:.*?)\*/)*+"
_ASSIGNMENT = r"(?:export default|[\w .]{1,60}(?::[\w \[\]<>]{1,40})?=)\s*+"
_OPENING = re.compile(rf"{_COMMENTS}(?:{_ASSIGNMENT}(?=\[\s*[\[{{]|{{))?(?=[\[{{])")
_SECTION = re.compile(r'\[\[?[^\W\d][^\n\[\]"{]*+\]++\s*+\S|\[\d+\] *\w')
_LOOSE_PIECE = re.compile(
    r"""(?P<string>"(?:[^"\\\n]++|\\.)*+"?)
    | '(?P<single>(?:[^'\\\n]++|\\.)*+)'?
    | (?P<comment>//.*+|\#.*+|/\*(?s:.*?)(?:\*/|\Z))
    | (?P<word>[\w$]++)(?P<colon>\s*+:)?""",
    re.VERBOSE,
)
_LAST_COMMA = re.compile(r'("(?:[^"\\\n]++|\\.)*+"?)|,(?=\s*+[\]}])')
_BETWEEN_VALUES = re.compile(r"[\s,;\ufeff]*+(?:export default \w+;?\s*)?")
_DECODER = json.JSONDecoder(
    object_pairs_hook=Object,
    parse_int=Number,
    parse_float=Number,
    parse_constant=lambda _: None,  # pandas writes NaN for an empty cell
    strict=False,
)


def looks_like_json(text: str) -> bool:
    """A line such as "[Animals]" heads a list in plain text."""
    opening = _OPENING.match(text)
    rest = text[opening.end() :] if opening else ""
    return bool(rest) and not _SECTION.match(rest)


def parse_values(text: str) -> list[tuple[int, Value]]:
    """Each value at the top, with its line."""
    if sum(text.count(mark) for mark in ",{[\n") > 2 * MOST_PIECES:
        raise too_large(f"{MOST_PIECES:,} values")
    opening = _OPENING.match(text)
    start = opening.end() if opening else 0
    text = "\n" * text.count("\n", 0, start) + text[start:]
    try:
        try:
            values = _values(text)
        except json.JSONDecodeError:
            strict = _LOOSE_PIECE.sub(_as_json, text)
            values = _values(_LAST_COMMA.sub(lambda match: match[1] or " ", strict))
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        mend = "It may be cut short." if is_cut else "Check its commas, quotes and brackets."
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise Refusal(f"line {error.lineno} is not valid JSON ({cause}). {mend}") from None
    except RecursionError:
        raise too_deep() from None
    _refuse_if_outsize([value for _, value in values])
    return values


def _values(text: str) -> list[tuple[int, Value]]:
    values: list[tuple[int, Value]] = []
    start, end, line = 0, 0, 1
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        value, end = _DECODER.raw_decode(text, start)
        values.append((line, value))
        if len(values) > MOST_CARDS:
            raise too_large(f"{MOST_CARDS:,} cards")
    return values


def _as_json(piece: re.Match[str]) -> str:
    """Keeps every line where it was, for the messages."""
    if piece["comment"]:
        return "\n" * piece[0].count("\n")
    if piece["single"] is not None:
        swaps = {"\\'": "'", '"': '\\"'}
        return '"' + re.sub(r'\\.|"', lambda m: swaps.get(m[0], m[0]), piece["single"]) + '"'
    return f'"{piece["word"]}"{piece["colon"]}' if piece["colon"] else piece[0]


def _refuse_if_outsize(level: list[Value]) -> None:
    count = 0
    for _ in range(MOST_NESTING_LEVELS + 1):
        count += len(level)
        if count > MOST_PIECES:
            raise too_large(f"{MOST_PIECES:,} values")
        level = [child for value in level for child in children(value)]
    if level:
        raise too_deep()


def children(value: Value) -> list[Value]:
    if isinstance(value, Object):
        return [child for _, child in value.pairs]
    return value if isinstance(value, list) else []
