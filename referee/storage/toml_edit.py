"""Changes TOML text as little as will give it new values, so that comments and layout stay."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

_Table = Mapping[str, Any]
_ORDERED = "teams"  # The team that is written first speaks first.


def with_values(text: str, wanted: _Table) -> str:
    """Returns the edited text. Raises ValueError if that would mean something else."""
    has = tomllib.loads(text)
    for key in {**has, **wanted}:
        one = {key: wanted[key]} if key in wanted else {}
        goal = {name: value for name, value in has.items() if name != key} | one
        if _in_order(goal) != _in_order(has):
            text, has = _with_one_change(text, has, goal, key), goal
    return text


def merged(base: Any, ours: Any, theirs: Any) -> Any:
    """Returns `theirs` with the changes from `base` to `ours`, key by key."""
    if ours == base:
        return theirs
    if all(isinstance(each, dict) for each in (base, ours, theirs)):
        kept = {key: theirs[key] for key in theirs if key in ours or key not in base}
        changed = (key for key in ours if ours[key] != base.get(key))
        return kept | {key: merged(base.get(key), ours[key], theirs.get(key)) for key in changed}
    if all(map(_is_sections, (base, ours, theirs))):
        bases: list[Any] = [*base, *[{}] * len(ours)]
        both = zip(bases, ours, theirs, strict=False)
        beyond = ours[len(theirs) :] or theirs[max(len(base), len(ours)) :]
        return [*(merged(*each) for each in both), *beyond]
    return merged({}, ours, theirs) if base is None and isinstance(theirs, dict) else ours


def _with_one_change(text: str, has: _Table, goal: _Table, key: str) -> str:
    """tomlkit cannot edit every layout of dotted keys in place. That key is then written anew."""
    for is_anew in (False, True):
        with suppress(ValueError, LookupError, TOMLKitError):
            document = tomlkit.parse(text)
            if is_anew:
                del document[key]
            rest = {name: value for name, value in has.items() if name != key}
            _update_table(document, rest if is_anew else has, goal)
            if _in_order(tomllib.loads(edited := tomlkit.dumps(document))) == _in_order(goal):
                return edited
    raise ValueError(f"the layout of {key} cannot be kept")


def _update_table(table: Any, has: _Table, wanted: _Table) -> None:
    for key in has.keys() - wanted.keys():
        del table[key]
    for key, value in wanted.items():
        if key == _ORDERED and isinstance(value, dict) and list(value) != list(has.get(key, value)):
            _reorder(table[key], has[key], value)
        elif isinstance(value, dict) and isinstance(has.get(key), dict):
            _update_table(table[key], has[key], value)
        elif _is_sections(value) and isinstance(table.get(key), AoT):
            _update_sections(table[key], has[key], value)
        elif key not in has or has[key] != value:
            table[key] = value


def _update_sections(sections: Any, has: list[Any], wanted: list[Any]) -> None:
    """Sections that are gone are taken out first, so that each comment stays with its own."""
    has = list(has)
    for place in reversed(range(len(has))):
        if len(has) > len(wanted) and has[place] not in wanted:
            del sections[place], has[place]
    for section, old, new in zip(sections, has, wanted, strict=False):
        _update_table(section, old, new)
    for new in wanted[len(has) :]:
        sections.append(new)


def _reorder(table: Any, has: _Table, wanted: _Table) -> None:
    items = [table[key] for key in has]
    for key in has:
        del table[key]
    for place, (key, value) in enumerate(wanted.items()):
        is_the_same = place < len(items) and items[place] == value
        table[key] = items[place] if is_the_same else value


def _in_order(document: _Table) -> tuple[object, list[str]]:
    ordered = document.get(_ORDERED)
    return dict(document), list(ordered) if isinstance(ordered, dict) else []


def _is_sections(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)
