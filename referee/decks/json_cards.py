"""Finds the cards in JSON, wherever they lie and whatever their keys are called."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from referee.decks.columns import Row, counts_up
from referee.decks.drafts import Draft, Notes, quoted, tidy
from referee.decks.grid import read_grid
from referee.decks.json_card import has_words, is_word, is_word_list, read_card, words_in
from referee.decks.json_values import Object, Value, children, parse_values
from referee.decks.labels import FORBIDDEN_ROLES, Role, read_label
from referee.decks.limits import MOST_CARDS, MOST_LIKELY_ENTRIES, Refusal, too_large
from referee.decks.text import read_text_deck
from referee.decks.word_lists import split_words

_EXAMPLE = '[{"target": "apple", "forbidden": ["red", "fruit"]}]'


class _Evidence(IntEnum):
    """Beside cards with better evidence, a list such as "categories" is no part of the deck."""

    NONE = 0
    SHAPE = 1
    KEYS = 2


@dataclass
class _Found:
    evidence: _Evidence = _Evidence.NONE
    drafts: list[Draft] = field(default_factory=list)
    notes: Notes = field(default_factory=list)


def read_json_deck(text: str, notes: Notes) -> list[Draft]:
    values = parse_values(text)
    if len(values) == 1:
        found = _search(values[0][1], "")
    else:
        found = _in_list([(f"line {line}", value) for line, value in values])
    lines = [each for each in children(values[0][1]) if isinstance(each, str)]
    if not found.drafts and lines and all(len(split_words(line)) > 1 for line in lines):
        return read_text_deck("\n".join(lines), False, notes)  # ["apple: red, fruit", ...]
    if not found.drafts:
        raise Refusal(f"there is no card in this JSON. Write it like this: {_EXAMPLE}")
    notes += found.notes
    return found.drafts


def _within(place: str, step: str) -> str:
    return f"{place}, {step}" if place else step


def _search(value: Value, place: str) -> _Found:
    if len(children(value)) > MOST_CARDS + 1:
        raise too_large(f"{MOST_CARDS:,} cards")
    if isinstance(value, Object):
        return _in_object(value, place)
    items = enumerate(children(value), 1)
    return _in_list([(_within(place, f"item {number}"), item) for number, item in items])


def _in_list(items: Sequence[tuple[str, Value]]) -> _Found:
    rows = [(place, item) for place, item in items if _is_row(item)]
    if len(rows) > sum(bool(children(item)) for _, item in items) / 2:
        found = _from_rows(rows)
        found.notes += [_no_card(p) for p, item in items if has_words(item) and not _is_row(item)]
        return found
    pairs = [
        item.pairs[0] for _, item in items if isinstance(item, Object) and len(item.pairs) == 1
    ]
    is_split_map = len(pairs) == len(items) and len({key for key, _ in pairs}) > 1
    if is_split_map and all(is_word_list(words) for _, words in pairs):  # [{"apple": [...]}, ...]
        return _from_map(Object(pairs), [place for place, _ in items])
    results = [_search(item, place) if children(item) else _Found() for place, item in items]
    found = _Found(max((each.evidence for each in results), default=_Evidence.NONE))
    for (place, item), result in zip(items, results, strict=True):
        if result.drafts:
            found.drafts += result.drafts
            found.notes += result.notes
        elif found.evidence and isinstance(item, Object) and (target := _lone_target(item)):
            found.drafts.append(Draft(place, target, []))
        elif has_words(item):
            found.notes.append(_no_card(place))
    return found


def _is_row(value: Value) -> bool:
    """["apple", "red", "fruit"], or ["apple", ["red", "fruit"]]."""
    if not isinstance(value, list) or not value or children(value[0]):
        return False
    return all(not children(cell) or is_word_list(cell) for cell in value)


def _from_rows(items: Sequence[tuple[str, Value]]) -> _Found:
    found = _Found(_Evidence.SHAPE)
    rows = [
        Row(place, [word for cell in children(item) for word in words_in(cell) or [""]])
        for place, item in items
    ]
    try:
        found.drafts = read_grid(rows, found.notes).drafts
    except Refusal:  # some other list of lists: the cards may be elsewhere
        return _Found()
    return found


def _lone_target(item: Object) -> str:
    targets = (v for key, v in item.pairs if read_label(key).role is Role.TARGET and is_word(v))
    return str(next(targets, ""))


def _no_card(place: str) -> str:
    return f"{place} holds no card that can be read, and is left out."


def _in_object(item: Object, place: str) -> _Found:
    notes: Notes = []
    card, is_named = read_card(item, place or "the card", notes)
    if card and is_named and not _holds_cards(item):
        return _Found(_Evidence.KEYS, [card], notes)
    if columns := _from_columns(item, place):
        return columns
    places = [_within(place, quoted(key)) for key, _ in item.pairs]
    results = [_under_key(key, v, at) for (key, v), at in zip(item.pairs, places, strict=True)]
    best = max((result.evidence for result in results), default=_Evidence.NONE)
    lists = sum(is_word_list(value) and bool(value) for value in children(item))
    if not best or (best is _Evidence.SHAPE and lists > sum(bool(r.drafts) for r in results) + 2):
        return _Found(_Evidence.SHAPE, [card], notes) if card else _from_map(item, places)
    found = _Found(best)
    for value, at, result in zip(children(item), places, results, strict=True):
        if result.evidence is best:
            found.drafts += result.drafts
            found.notes += result.notes
        elif children(value) and has_words(value):
            found.notes.append(_no_card(at))
    return found


def _holds_cards(item: Object) -> bool:
    """As {"name": "Animals", "words": [{"word": ..., "taboo": [...]}]} does."""
    lists = (value for key, value in item.pairs if read_label(key).role in FORBIDDEN_ROLES)
    return any(
        children(inner) and not is_word_list(value)
        for value in lists
        for each in children(value)
        for inner in children(each)
    ) or any(_is_row(each) for _, v in item.pairs if isinstance(v, list) for each in v)


def _under_key(key: str, value: Value, place: str) -> _Found:
    """The key is the target in {"apple": {"taboo": [...], "level": 1}}."""
    if isinstance(value, Object) and len(value.pairs) <= MOST_LIKELY_ENTRIES:
        roles = [read_label(inner).role for inner, _ in value.pairs]
        is_bare = all(role in (*FORBIDDEN_ROLES, Role.ASIDE) for role in roles)
        if is_bare and (Role.FORBIDDEN in roles or key.lower() not in ("cards", "deck", "data")):
            notes: Notes = []
            keyed = Object([("target", key), *value.pairs])
            card, is_named = read_card(keyed, place, notes)
            if card and is_named and not _holds_cards(keyed):
                return _Found(_Evidence.KEYS, [card], notes)
    return _search(value, place) if children(value) else _Found()


def _from_columns(item: Object, place: str) -> _Found | None:
    """{"word": [...], "taboo": [[...], ...]}, as a data frame is saved."""
    columns = [children(value) for value in children(item)]
    roles = [read_label(key).role for key, _ in item.pairs]
    if Role.TARGET not in roles or Role.FORBIDDEN not in roles or Role.UNKNOWN in roles:
        return None
    targets = columns[roles.index(Role.TARGET)]
    if not targets or not is_word_list(targets) or any(len(c) != len(targets) for c in columns):
        return None
    if isinstance(first := children(item)[roles.index(Role.TARGET)], Object) and not all(
        key.isdigit() for key, _ in first.pairs
    ):
        return None
    keys = [key for key, _ in item.pairs]
    cards: list[Value] = [
        Object(list(zip(keys, cells, strict=True))) for cells in zip(*columns, strict=True)
    ]
    return _search(cards, place)


def _from_map(item: Object, places: Sequence[str]) -> _Found:
    """{"apple": ["red", "fruit"]}, or {"apple": "red, fruit"}."""
    values = children(item)
    lists = [words_in(value) if is_word_list(value) else None for value in values]
    if not any(lists):
        lists = [split_words(value) if isinstance(value, str) else None for value in values]
        if sum(len(words or ()) > 1 for words in lists) <= len(lists) / 2:
            return _Found()
    if all(lists) and counts_up(keys := [key for key, _ in item.pairs]) and keys[0] in "01":
        return _from_rows([(at, list(w or ())) for at, w in zip(places, lists, strict=True)])
    found = _Found(_Evidence.SHAPE)
    for (key, value), words, place in zip(item.pairs, lists, places, strict=True):
        if words is None and isinstance(value, str) and len(split_words(value)) > 2:
            words = split_words(value)
        if words is not None:
            found.drafts.append(Draft(place, key, words))
        elif tidy(key):
            found.notes.append(_no_card(place))
    return found if _is_map_of_targets(found) else _Found()


def _is_map_of_targets(found: _Found) -> bool:
    """Rather than settings, or {"words": [...]} with targets alone."""
    sizes = [len(draft.forbidden) for draft in found.drafts]
    has_labels = any(read_label(draft.target).role is not Role.UNKNOWN for draft in found.drafts)
    if has_labels and (len(sizes) == 1 or min(sizes) > MOST_LIKELY_ENTRIES):
        return False
    return any(sizes) and len(found.notes) <= 2 * len(sizes)
