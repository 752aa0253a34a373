"""The codec turns events and rulings into the JSON objects of a log, and back."""

import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, dataclass, fields
from typing import Any, get_args

from engine.errors import EventError, hint
from engine.events import Evidence, Logged, Tick

TIME_DECIMALS = 4  # A tenth of a millisecond is ten times finer than a thud can be timed.
QUOTED_CHARACTERS = 40  # This identifies a bad value without flooding the terminal.

# These fields are times, which are rounded when they are written.
_SECONDS = frozenset(
    {"t", "error", "margin", "seen", "seen_error", "heard", "again", "said_at", "at", "until"}
)
# Other fields are written even at their defaults.
_OMITTED_AT_DEFAULT = frozenset(
    {"confidence", "counted", "margin", "first", "unseen", "seats", "pile"}
    | {"after", "evidence", "again", "hovered", "speaker", "winner", "takes_back", "call"}
    | {"stayed", "because", "noisy", "may_be_guess", "redone", "renamed", "in_play"}
)


@dataclass(frozen=True)
class _Shape:
    """A shape tests what a field holds, and says what it should hold."""

    wanted: str
    accepts: Callable[[Any], bool]

    def or_null(self) -> "_Shape":
        return _Shape(f"{self.wanted}, or null", lambda value: value is None or self.accepts(value))

    def listed(self, wanted: str, count: int | None = None) -> "_Shape":
        return _Shape(
            wanted,
            lambda value: (
                isinstance(value, list)
                and count in (None, len(value))
                and all(map(self.accepts, value))
            ),
        )


def _is_amount(value: object) -> bool:
    # The comparison also turns away NaN, infinity and integers too large for a float.
    return (
        isinstance(value, int | float)
        and not isinstance(value, bool)
        and 0 <= value <= sys.float_info.max
    )


_TEXT = _Shape("text in quotes", lambda value: isinstance(value, str))
_NAMES = _TEXT.listed("a list of names")
_COUNT = _Shape("a whole number, 0 or more", lambda value: _is_amount(value) and value % 1 == 0)
_DURATION = _Shape("a number of seconds, 0 or more", _is_amount)
_FRACTION = _Shape("a number from 0 to 1", lambda value: _is_amount(value) and value <= 1)
_PLACES = _FRACTION.listed("a place", 2).listed("a list of [across, down], each from 0 to 1")
_BOX = _FRACTION.listed("[left, top, right, bottom], each from 0 to 1", 4)
_SHAPES: Mapping[object, _Shape] = {
    str: _TEXT,
    str | None: _TEXT.or_null(),
    float: _DURATION,
    float | None: _DURATION.or_null(),
    int: _COUNT,
    int | None: _COUNT.or_null(),
    tuple[float, ...]: _DURATION.listed("a list of times"),
    bool: _Shape("true or false", lambda value: isinstance(value, bool)),
    tuple[str, ...]: _NAMES,
    tuple[str, ...] | None: _NAMES.or_null(),
    tuple[tuple[str, str], ...]: _TEXT.listed("a pair", 2).listed("a list of [old name, new name]"),
    tuple[int, ...]: _COUNT.listed("a list of whole numbers, 0 or more"),
    tuple[tuple[float, float], ...] | None: _PLACES.or_null(),
    tuple[float, float, float, float] | None: _BOX.or_null(),
    Evidence | None: _Shape("an object", lambda value: isinstance(value, dict)).or_null(),
}


class UnknownType(EventError):
    """The line is no event or ruling of this game, though it may be another's."""


class EventCodec:
    """A codec reads the lines of one family of games. Each argument is a union of types."""

    def __init__(self, observations: Any, commands: Any, rulings: Any) -> None:
        self.commands: tuple[type, ...] = get_args(commands)
        self.events, self.rulings = _by_type(observations | commands | Tick), _by_type(rulings)

    def read(self, obj: object) -> Any:
        """Returns the event or ruling in one line, or None for one that the rules do not read."""
        name = _type_of(obj)
        assert isinstance(obj, dict)
        if name in self.events:
            return _build(self.events[name], f"{name} event", obj)
        if name in self.rulings:
            try:
                return _build(self.rulings[name], f"{name} event", obj)
            except EventError:
                return None  # Rulings are made afresh, so a partial one costs nothing.
        if name == "state":
            return None
        known = [*self.events, *self.rulings]
        raise UnknownType(f"Unknown event type {_quoted(name)}. {hint(name, known)}")


def _by_type(union: Any) -> Mapping[str, type[Logged]]:
    return {kind.type: kind for kind in get_args(union)}


def to_json(event: Logged) -> dict[str, Any]:
    """Returns the object for one line of a log: `type`, `t`, then the other fields."""
    return {"type": event.type, **_fields_of(event)}


def _fields_of(event: Logged | Evidence) -> dict[str, Any]:
    line: dict[str, Any] = {}
    for field in sorted(fields(event), key=lambda field: field.kw_only is True):
        value = getattr(event, field.name)
        if field.name in _OMITTED_AT_DEFAULT and value == field.default:
            continue
        if isinstance(value, Evidence):
            value = _fields_of(value)
        elif field.name == "evidence":
            value = [round(t, TIME_DECIMALS) for t in value]
        elif field.name in _SECONDS and value is not None and not isinstance(value, str):
            value = round(float(value), TIME_DECIMALS)
        line[field.name] = _nested(list, value)
    return line


def _type_of(obj: object) -> str:
    if not isinstance(obj, dict):
        raise EventError(
            f"{_quoted(obj)} is no event. Write one object a line, "
            'such as {"type": "end", "t": 12.5}.'
        )
    if "type" not in obj:
        raise EventError('The event has no "type". Add one, such as "type": "flip".')
    name = obj["type"]
    if not isinstance(name, str):
        raise EventError(f'"type" is {_quoted(name)}. Write text in quotes, such as "flip".')
    return name


def _build(kind: Any, owner: str, obj: Mapping[str, Any]) -> object:
    known = (field for field in fields(kind) if field.name in obj or field.default is MISSING)
    return kind(**{field.name: _read(owner, field, obj) for field in known})


def _read(owner: str, field: Field[Any], obj: Mapping[str, Any]) -> object:
    shape = _FRACTION if field.name == "confidence" else _SHAPES[field.type]
    if field.name not in obj:
        raise EventError(f'The {owner} has no "{field.name}". Add it: {shape.wanted}.')
    value = obj[field.name]
    if not shape.accepts(value):
        raise EventError(
            f'"{field.name}" of the {owner} is {_quoted(value)}. Write {shape.wanted}.'
        )
    if isinstance(value, dict):
        return _build(Evidence, f"evidence of the {owner}", value)
    if field.type is int or field.type is float:
        return field.type(value)
    return tuple(map(int, value)) if field.type == tuple[int, ...] else _nested(tuple, value)


def _nested(kind: type, value: object) -> object:
    """Returns the value with all its lists and tuples made of one `kind`."""
    return kind(_nested(kind, each) for each in value) if isinstance(value, list | tuple) else value


def _quoted(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=repr)
    return text if len(text) <= QUOTED_CHARACTERS else f"{text[:QUOTED_CHARACTERS]}..."
