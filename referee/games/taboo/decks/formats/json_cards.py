"""Finds the cards in JSON, wherever they lie and whatever their keys are called."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import compress, groupby
from statistics import mode
from typing import Literal, NamedTuple

from referee.games.taboo.decks.columns import counts_up
from referee.games.taboo.decks.drafts import CardDraft, quoted, refuse_unless_cards
from referee.games.taboo.decks.formats.json_values import Object, Value, children
from referee.games.taboo.decks.grid import Row, read_grid, under_header, without_header
from referee.games.taboo.decks.labels import LISTS, is_header, read_label, roles_of
from referee.games.taboo.decks.limits import check_size
from referee.games.taboo.decks.messages import DeckError, Message, Notes, within
from referee.games.taboo.decks.word_lists import LISTED, split_words

_Path = tuple[str | int, ...]


class _Piece(NamedTuple):
    """A piece may be a card. If the keys of some pieces name their parts, only those are read."""

    path: _Path
    shape: Literal["named", "object", "pair", "row", "other"]
    cells: dict[str, str]

    @property
    def place(self) -> Message:
        return reduce(within, map(_step, self.path)) if self.path else Message("the_card")


def _step(key: str | int) -> Message:
    if isinstance(key, int):
        return Message("item", number=key)
    return Message("as_written", text=quoted(key))


def read_json_deck(document: Value, notes: Notes) -> list[CardDraft]:
    pieces = list(_pieces((), document))
    if not (shapes := [piece.shape for piece in pieces if piece.shape != "other"]):
        raise DeckError("json.no_card")
    shape = "named" if "named" in shapes else mode(shapes)
    cards = [piece for piece in pieces if piece.shape == shape]
    homes = {card.path[:-1] for card in cards if shape == "pair" or _is_item(card.path)}
    for piece in (each for each in pieces if each.shape != shape):
        is_among = any(piece.path[:end] in homes for end in range(len(piece.path)))
        may_be_targets = piece.cells.get("list", "").count(LISTED) == len(cards)
        if is_among or (shape != "named" and (may_be_targets or len(cards) <= len(pieces) / 2)):
            raise DeckError("json.unlike", place=piece.place)
        notes.append(Message("left_out.unlike", place=piece.place))
    keys = list({key: None for card in cards for key in card.cells})
    check_size(len(cards), len(keys))
    rows = [Row(card.place, [card.cells.get(key, "") for key in keys]) for card in cards]
    if shape == "row":
        return read_grid(rows, notes)
    if shape == "named":  # A deck that was joined from several may change its keys on the way.
        runs = groupby(rows, lambda row: _list_names(compress(keys, row.cells)))
        return [draft for _, run in runs for draft in under_header(keys, list(run), notes)]
    if shape == "object":
        drafts = under_header(keys, rows, notes)
    elif counts_up([row.cells[0] for row in rows]):
        return without_header([Row(at, split_words(cells[1])) for at, cells in rows], notes)
    else:
        drafts = [CardDraft(place, target, split_words(words)) for place, (target, words) in rows]
    refuse_unless_cards([draft for draft in drafts if draft.forbidden] or drafts)
    return drafts


def _list_names(keys: Iterable[str]) -> set[str]:
    return {label.stem for label in map(read_label, keys) if label.role == "forbidden"}


def _is_item(path: _Path) -> bool:
    return bool(path) and isinstance(path[-1], int)


def _pieces(path: _Path, value: Value) -> Iterator[_Piece]:
    check_size(len(children(value)), 1)
    value = _card_by_card(value, _is_item(path))
    keys = value.keys if isinstance(value, Object) else [""] * len(children(value))
    cells = list(map(_cell, keys, children(value)))
    if isinstance(value, Object) and (card := _as_card(path, keys, cells)):
        yield card
    elif isinstance(value, Object):
        is_map = None not in cells and (keys[2:] or "unknown" in roles_of(keys) or _is_item(path))
        has_lists = any(LISTED in (cell or "") for cell in cells)
        for key, each, cell in zip(keys, value.values, cells, strict=True):
            if cell is None or isinstance(each, Object):
                yield from _pieces((*path, key), each)
            elif LISTED in cell or (not has_lists and cell and None not in cells):
                is_pair = is_map and _is_list(cell)
                yield _Piece((*path, key), "pair" if is_pair else "other", {"": key, "list": cell})
    elif path and cells and None not in cells and isinstance(children(value)[0], str):
        yield _Piece(path, "row", {str(index): cell or "" for index, cell in enumerate(cells)})
    else:
        for number, item in enumerate(children(value), 1):
            yield from _pieces((*path, number), item)


def _card_by_card(value: Value, is_item: bool) -> Value:
    """Three other ways to keep cards are put as the usual ones."""
    if not isinstance(value, Object):
        lines = [each.partition(": ") for each in children(value) if isinstance(each, str)]
        if lines and len(lines) == len(children(value)) and all("," in rest for *_, rest in lines):
            return Object([target for target, *_ in lines], [rest for *_, rest in lines])
        return value
    if len(value.keys) != 2:
        return value
    roles, (first, second) = roles_of(value.keys), value.values
    if is_item and roles[0] == "aside" and str(first).isdigit() and roles[1] != "forbidden":
        return second if isinstance(second, list) else value  # It has an id, and all its words.
    targets, lists = children(first), children(second)
    is_a_column = not isinstance(first, Object) or "".join(first.keys).isdigit()
    is_paired = len(targets) == len(lists) and any(map(children, lists))
    if roles == ["target", "forbidden"] and is_a_column and is_paired:
        return [Object(value.keys, list(card)) for card in zip(targets, lists, strict=True)]
    return value


def _as_card(path: _Path, keys: list[str], cells: list[str | None]) -> _Piece | None:
    """An object is a card if its keys say so, or if it has a word and a list."""
    filled = {key.strip(): cell for key, cell in zip(keys, cells, strict=True) if cell}
    roles = roles_of(list(filled))
    lists = [role for role, cell in zip(roles, filled.values(), strict=True) if _is_list(cell)]
    if lists.count("unknown") > 2 or (None in cells and "forbidden" not in roles):
        return None
    is_keyed = path and not _is_item(path) and set(roles) - {"aside"} in ({r} for r in LISTS)
    is_even = len(lists) - lists.count("aside") in (0, len(roles) - roles.count("aside"))
    if is_keyed and is_even and not counts_up(keys):
        shape: Literal["named", "object"] = "named" if "forbidden" in roles else "object"
        return _Piece(path, shape, {"target": str(path[-1]), **filled})
    if len(lists) == len(roles) and sorted(roles) != ["forbidden", "target"]:
        return None
    if "forbidden" in roles or (
        "maybe_forbidden" in roles and is_header(keys) and LISTED not in cells
    ):
        return _Piece(path, "named", filled)
    is_card = 0 < len(lists) < 3 or (len(roles) > 3 and "target" in roles)
    return _Piece(path, "object", filled) if is_card else None


def _is_list(cell: str | None) -> bool:
    return cell is not None and (LISTED in cell or len(split_words(cell)) > 1)


def _cell(key: str, value: Value) -> str | None:
    """Returns a word or a list of words as a table's cell, and None for anything deeper."""
    if not isinstance(value, list | Object):
        return value.replace(LISTED, "") if isinstance(value, str) else ""
    if isinstance(value, Object) and read_label(key).role not in LISTS:
        return _word(value) if read_label(key).role == "target" else None
    words = [_word(each) for each in children(value)]
    return None if None in words else "".join(f"{word}{LISTED}" for word in words) or LISTED


def _word(item: Value) -> str | None:
    """A list's item may be an object such as {"id": 7, "text": "red"}."""
    if not isinstance(item, Object):
        return None if isinstance(item, list) else _cell("", item)
    words = [v for key, v in zip(*item, strict=True) if read_label(key).role != "aside"]
    words = [word for word in words if not str(word).isdigit()] or words
    is_flat = not any(map(children, item.values))
    return words[0] if is_flat and len(words) == 1 and isinstance(words[0], str) else None
