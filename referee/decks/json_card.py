"""Reads one JSON object as a card."""

from referee.decks.drafts import Draft, Notes, quoted
from referee.decks.json_values import Number, Object, Value, children
from referee.decks.labels import (
    FORBIDDEN_ROLES,
    TARGET_ROLES,
    Role,
    in_number_order,
    layout_of,
    roles_of,
)
from referee.decks.limits import MOST_LIKELY_ENTRIES
from referee.decks.word_lists import split_words

_MOST_OTHER_LISTS = 2  # with more, it is a map of targets, and one of them is "Taboo"


def is_word(value: Value) -> bool:
    return isinstance(value, str) and bool(value.strip())


def is_word_list(value: Value) -> bool:
    return isinstance(value, list) and not any(isinstance(each, list | Object) for each in value)


def has_words(value: Value) -> bool:
    return is_word(value) or any(has_words(child) for child in children(value))


def words_in(value: Value) -> list[str]:
    """From a list, or from a list of objects such as {"id": 7, "text": "red"}."""
    if isinstance(value, str | bool):
        return [str(value)]
    inner = children(value)
    if isinstance(value, Object):
        roles = roles_of([key for key, _ in value.pairs])
        pairs = list(zip(roles, inner, strict=True))
        named = [each for role, each in pairs if role in TARGET_ROLES]
        inner = named[:1] or [each for role, each in pairs if role is not Role.ASIDE]
    return [word for each in inner for word in words_in(each)]


def read_card(item: Object, place: str, notes: Notes) -> tuple[Draft | None, bool]:
    """The card, if the object can be one, and whether its keys say so."""
    keys, values = [key for key, _ in item.pairs], children(item)
    roles = [_fitting(role, value) for role, value in zip(roles_of(keys), values, strict=True)]
    lists = [i for i, v in enumerate(values) if isinstance(v, list) and roles[i] is not Role.ASIDE]
    if sum(roles[index] is Role.UNKNOWN for index in lists) > _MOST_OTHER_LISTS:
        return None, False
    if _is_map_of_lines(roles, values):
        return None, False
    if Role.TARGET in roles and not lists and roles.count(Role.UNKNOWN) > 2:
        roles = [Role.MAYBE_FORBIDDEN if role is Role.UNKNOWN else role for role in roles]
    has_list_key = any(role in FORBIDDEN_ROLES for role in roles)
    if not has_list_key:
        if len(lists) != 1 or not is_word_list(values[lists[0]]) or not values[lists[0]]:
            return None, False
        roles[lists[0]] = Role.MAYBE_FORBIDDEN
    # A list is never the target, though it may come before it.
    order = sorted(range(len(keys)), key=lambda index: isinstance(values[index], list))
    layout = layout_of([roles[index] for index in order])
    if layout is None:
        return None, False
    at = order[layout.target]
    forbidden = in_number_order([order[index] for index in layout.forbidden], keys)
    target = values[at]
    if not forbidden:
        return _from_one_list(keys[at], target, place, notes), False
    if isinstance(target, Object) and roles[at] is Role.TARGET and len(words_in(target)) == 1:
        target = words_in(target)[0]
    if isinstance(target, list | Object):
        return None, False
    is_named = has_list_key and (roles[at] in TARGET_ROLES or roles[forbidden[0]] is Role.FORBIDDEN)
    if roles[forbidden[0]] is Role.UNKNOWN or (not is_named and len(keys) > MOST_LIKELY_ENTRIES):
        return None, False
    only = values[forbidden[0]]
    if len(forbidden) == 1 and isinstance(only, str):
        words = split_words(only)
    else:
        words = [word for index in forbidden for word in words_in(values[index])]
    is_vague = roles[at] is not Role.TARGET and roles[forbidden[0]] is not Role.FORBIDDEN
    if is_vague and (isinstance(only, Object) or not 0 < len(words) <= MOST_LIKELY_ENTRIES):
        return None, False  # a deck or a category: {"name": "Animals", "words": ...}
    for index in range(len(keys)):
        is_unused = index != at and index not in forbidden and roles[index] is not Role.ASIDE
        if is_unused and has_words(values[index]):
            notes.append(f"the key {quoted(keys[index])} is not put on the cards.")
    return Draft(place, "" if target is None else str(target), words), is_named


def _is_map_of_lines(roles: list[Role], values: list[Value]) -> bool:
    """As {"answer": "reply, question", "dog": "bark, pet"} is, though it has the key "answer"."""
    others = [value for role, value in zip(roles, values, strict=True) if role is Role.UNKNOWN]
    lines = sum(isinstance(value, str) and len(split_words(value)) > 1 for value in others)
    return lines > _MOST_OTHER_LISTS or (lines > 0 and lines >= len(values) / 2 and len(values) > 2)


def _fitting(role: Role, value: Value) -> Role:
    """A flag such as "is_taboo": true, or a number under an unknown key, is no word."""
    if isinstance(value, Number | bool) and role in (Role.UNKNOWN, Role.MAYBE_TARGET):
        return Role.ASIDE
    if isinstance(value, bool) and role is not Role.TARGET:
        return Role.ASIDE
    if role in TARGET_ROLES and isinstance(value, list):
        return Role.UNKNOWN
    return role


def _from_one_list(key: str, value: Value, place: str, notes: Notes) -> Draft | None:
    """{"id": 7, "words": ["apple", "red", "fruit"]}."""
    words = words_in(value) if is_word_list(value) else []
    is_item = place.rpartition(", ")[2].startswith(("item ", "line "))
    if not is_item or roles_of([key]) != [Role.MAYBE_FORBIDDEN]:
        return None
    if not 2 < len(words) <= MOST_LIKELY_ENTRIES:
        return None
    notes.append(f"no key names the target, so the first of {quoted(key)} is taken for it.")
    return Draft(place, words[0], words[1:])
