"""Reads text in which a card takes several lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.games.taboo.decks.columns import CARD_NUMBER
from referee.games.taboo.decks.drafts import CardDraft
from referee.games.taboo.decks.grid import EMPTY_ROW, Row, without_header
from referee.games.taboo.decks.labels import LISTS, TARGETS, Role, read_label
from referee.games.taboo.decks.limits import MOST_BLOCK_LINES, check_size, too_large
from referee.games.taboo.decks.messages import DeckError, Message, Notes
from referee.games.taboo.decks.word_lists import MARKER, split_words, unmarked, unquoted

COMMENT = re.compile(r"\s*(?:#+(?:\s|$)|//)")
RULE = re.compile(r"(?:\|[ :]*+-|[\s|:+]*+[-=_*~\u2014\u2500]{2})[-=_*~\u2014\u2500\s|:+]++")

_LABEL = re.compile(r"(?:^|[,;|\t(] ?| [-\u2013\u2014] )([^\W\d][\w '\u2019]{0,30})[:=\uff1a]")
_MOST_LONE_CARD_LINES = 7  # Eight lines could be two cards.


class _TextLine(NamedTuple):
    place: Message
    text: str
    depth: tuple[int, int]  # A list's items lie deeper than its head, and a comment lies above 0.
    gap: int  # This many blank lines and rules come before it.


def is_labelled(lines: Sequence[str]) -> bool:
    """Such text has lines like "Word: apple" and "Taboo: red, fruit"."""
    found = (_LABEL.findall(unmarked(line)) for line in lines[:200])
    roles = Counter(read_label(label).role for labels in found for label in labels)
    has_lists = any(roles[role] for role in LISTS)
    return has_lists and roles.total() > 1 and roles["unknown"] <= 0.4 * roles.total()


def read_blocks(lines: Sequence[str], notes: Notes) -> list[CardDraft]:
    if sum(map(bool, lines)) > MOST_BLOCK_LINES:
        raise too_large(MOST_BLOCK_LINES, "unit.lines")
    filled = list(_filled(lines))
    marked = _labelled(filled) if is_labelled(lines) else _outline(filled)
    blocks = marked or _paragraphs(filled)
    check_size(len(blocks), max(map(len, blocks), default=0))
    if len(blocks) == 1 and not marked and read_label(blocks[0][0].text).role == "target":
        return [CardDraft(line.place, line.text, []) for line in blocks[0][1:]]
    blocks = _split_without_gaps(blocks[0]) if len(blocks) == 1 and not marked else blocks
    rows = []
    for head, *rest in (block for block in blocks if block[1:] or block[0].depth >= (0, 0)):
        target = re.sub(r"^\[(.*)\]$|:$", r"\1", head.text)
        rows += [EMPTY_ROW] * head.gap + [Row(head.place, [target, *(n.text for n in rest)])]
    drafts = without_header(rows, notes)
    _refuse_stray_gaps([] if marked else blocks)
    return drafts


def _refuse_stray_gaps(blocks: Sequence[list[_TextLine]]) -> None:
    """Where most cards have one size, another size shows a blank line too few or too many."""
    sizes = [len(block) for block in blocks]
    for usual, count in Counter(sizes).most_common(1):
        has_title = count == len(sizes) - 1 > 1 and sizes[0] > usual
        for block, following in zip(blocks, [*sizes[1:], usual], strict=True):
            is_odd = has_title or len(block) >= 2 * usual > 4 or len(block) + following == usual
            if is_odd and count > 1:
                raise DeckError("stray_gap", place=block[0].place, number=len(block), usual=usual)


def _filled(lines: Sequence[str]) -> Iterator[_TextLine]:
    gap, run = 0, 0
    for number, raw in enumerate(lines, 1):
        comment, mark = COMMENT.match(raw), MARKER.match(raw)
        text = unmarked(raw[comment.end() :] if comment else raw).strip("\xa0,; ")
        if RULE.fullmatch(raw) and run == 1:  # It underlines a target.
            continue
        is_number = re.fullmatch(CARD_NUMBER, text) and not text.lstrip("-").isdigit()
        if not text or is_number or RULE.fullmatch(raw):
            gap, run = gap + 1, 0
        else:
            depth = len(raw) - len(raw.lstrip()), (1 if mark["number"] else 2) if mark else 0
            yield _TextLine(
                Message("line", number=number), text, (-1, 0) if comment else depth, gap
            )
            gap, run = 0, run + 1


def _labelled(lines: Sequence[_TextLine]) -> list[list[_TextLine]]:
    """Lines with no label go on with a list that stands under its label, up to a gap."""
    parts: list[tuple[Role | None, _TextLine]] = []
    for line in lines:
        first, *rest = _LABEL.split(re.sub(r"\(([\w ']{1,30}:.*)\)$", r"|\1", line.text))
        roles = [None, *(read_label(label).role for label in rest[::2])]
        values = zip(roles, map(unquoted, [first, *rest[1::2]]), strict=True)
        parts += [(role, line._replace(text=text)) for role, text in values if role or text]
    found = {role for role, _ in parts}
    target, listing = (next((r for r in each if r in found), None) for each in (TARGETS, LISTS))
    parts = [(role, line) for role, line in parts if role in (None, target, listing)]
    blocks: list[list[_TextLine]] = []
    is_open = False
    for (role, line), (ahead, _) in pairwise([*parts, (None, parts[0][1])]):
        is_target = role == target and (role or ahead == listing)
        goes_on = is_open and line.depth >= (0, 0) and not (line.gap and blocks[-1][1:])
        if is_target or not blocks or not (role or goes_on):
            blocks.append([line])
            is_open = False
        elif role and blocks[-1][1:] and line.gap:
            raise DeckError("no_own_target", place=line.place)
        else:
            blocks[-1] += [line._replace(text=word) for word in split_words(line.text)]
            is_open = not (role and line.text)
    return blocks


def _outline(lines: Sequence[_TextLine]) -> list[list[_TextLine]]:
    """Each target may have its forbidden words bulleted or indented under it."""
    blocks: list[list[_TextLine]] = []
    for line, following in pairwise([*lines, *lines[-1:]]):
        if (
            blocks
            and line.depth > max(blocks[-1][0].depth, (0, 0))
            and following.depth <= line.depth
        ):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    cards = [block for block in blocks if len(block) > 1]
    has_gaps = any(line.gap for block in cards for line in block[2:])
    return [] if has_gaps or len(cards) < sum(b[0].depth >= (0, 0) for b in blocks) / 2 else blocks


def _paragraphs(lines: Sequence[_TextLine]) -> list[list[_TextLine]]:
    gaps = {line.gap for line in lines[1:]}
    within = min(gaps) if len(gaps) > 1 else 0  # Double-spaced text has wider gaps between cards.
    blocks: list[list[_TextLine]] = [[]]
    for line in lines:
        blocks += [[]] if line.gap > within else []
        blocks[-1] += [line] if line.depth >= (0, 0) else []
    return list(filter(None, blocks))


def _split_without_gaps(lines: list[_TextLine]) -> list[list[_TextLine]]:
    """With no blank line, targets may stand out by a list under each, a colon, or capitals."""
    if len(lines) % 2 == 0 and all(len(split_words(line.text)) > 1 for line in lines[1::2]):
        return [lines[start : start + 2] for start in range(0, len(lines), 2)]
    for stands_out in (lambda text: text.endswith(":"), str.isupper):
        starts = [index for index, line in enumerate(lines) if stands_out(line.text)]
        blocks = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
        if starts[1:] and starts[0] == 0 and min(map(len, blocks)) == max(map(len, blocks)) > 2:
            return blocks
    if len(lines) > _MOST_LONE_CARD_LINES or not any(line.text.isalnum() for line in lines):
        raise DeckError("no_gaps", place=lines[0].place)
    return [lines]
