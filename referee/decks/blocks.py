"""Reads text in which a card takes several lines."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.decks.columns import counts_up
from referee.decks.drafts import HOW_TO_WRITE, Draft, Notes, left_out, quoted
from referee.decks.labels import FORBIDDEN_ROLES, TARGET_ROLES, Role, read_label
from referee.decks.limits import MOST_BLOCK_LINES, MOST_LIKELY_ENTRIES, Refusal, too_large
from referee.decks.word_lists import BULLET, NUMBERING, split_words, unmarked, unquoted

COMMENT = re.compile(r"\s*(?:#+(?:\s|$)|//)")
RULE = re.compile(r"[\s|:+]*+[-=_*~\u2014\u2500]{3}[-=_*~\u2014\u2500\s|:+]*+")

_LABELLED = re.compile(r"([^:=,;|\t]{1,40})[:=](.*)")
_SECOND_LABEL = re.compile(r"(?:[,;|\t(]| -) ?([^\W\d][\w ]{0,30}):")
_CARD_NUMBER = re.compile(r"(?:card|carta|cartão|karte|kart)\s*#?\d+[.:)]?|\d+[.:)]", re.IGNORECASE)
_SAMPLE_LETTERS = 5000
_LEAST_KNOWN_LABEL_SHARE = 0.6


class _Line(NamedTuple):
    number: int
    raw: str
    gap_lines: int  # blank lines and rules before it

    @property
    def place(self) -> str:
        return f"line {self.number}"

    @property
    def text(self) -> str:
        return unmarked(COMMENT.sub("", self.raw, count=1) if self.is_comment else self.raw)

    @property
    def is_comment(self) -> bool:
        return bool(COMMENT.match(self.raw))

    @property
    def depth(self) -> tuple[int, int]:
        """A list's items lie deeper than the line that heads it."""
        if self.is_comment:
            return -1, 0
        mark = 2 if BULLET.match(self.raw) else 1 if NUMBERING.match(self.raw) else 0
        return len(self.raw) - len(self.raw.lstrip()), mark


def _filled(lines: Sequence[str]) -> list[_Line]:
    if sum(map(bool, lines)) > MOST_BLOCK_LINES:
        raise too_large(f"{MOST_BLOCK_LINES:,} lines")
    filled: list[_Line] = []
    gap = 0
    for number, raw in enumerate(lines, 1):
        if not raw.strip(" \t\f\xa0,;") or _CARD_NUMBER.fullmatch(raw.strip("#* ")):
            gap += 1
        elif RULE.fullmatch(raw):
            is_underline = not gap and (len(filled) == 1 or (filled and filled[-1].gap_lines))
            gap += not is_underline
        else:
            filled.append(_Line(number, raw, gap))
            gap = 0
    return filled


def read_labelled(lines: Sequence[str], notes: Notes) -> list[Draft]:
    """Cards such as "Word: apple" and then "Taboo: red, fruit". None, if the text is not so."""
    labels = re.findall(r"([\w '\u2019]{1,40})\**[:=]", "\n".join(lines)[:_SAMPLE_LETTERS])
    if not any(read_label(label).role in FORBIDDEN_ROLES for label in labels):
        return []
    parts = [part for line in _filled(lines) if not line.is_comment for part in _parts(line)]
    roles = Counter(role for _, role, _ in parts if role)
    lists = sum(roles[role] for role in FORBIDDEN_ROLES)
    known = roles.total() - roles[Role.UNKNOWN]
    if not lists or known < _LEAST_KNOWN_LABEL_SHARE * roles.total() or len(parts) < 2:
        return []
    if lists < 2 and len(parts) > MOST_LIKELY_ENTRIES:
        return []
    target_role = next((role for role in TARGET_ROLES if roles[role]), None)
    list_role = next(role for role in FORBIDDEN_ROLES if roles[role])
    drafts: list[Draft] = []
    is_listing = False
    for index, (line, role, value) in enumerate(parts):
        heads_list = index + 1 < len(parts) and parts[index + 1][1] is list_role
        if role is target_role and (role or heads_list):
            drafts.append(Draft(line.place, value, []))
        elif role is list_role and drafts:
            drafts[-1].forbidden += split_words(value)
        elif role is None and is_listing and not (line.gap_lines and any(drafts[-1].forbidden)):
            drafts[-1].forbidden += split_words(value)
            continue
        elif role is not Role.ASIDE and value:
            notes.append(left_out(line.place, line.text, "it is no target or forbidden word"))
        is_listing = role is list_role and bool(drafts)
    return drafts


def _parts(line: _Line) -> list[tuple[_Line, Role | None, str]]:
    """Each value with its label's role. A line may hold two: "Word: apple (taboo: red)"."""
    text, rest = line.text, []
    second = _SECOND_LABEL.search(text)
    if second and read_label(second[1]).role is Role.FORBIDDEN:
        words = text[second.end() :]
        rest = [(line, Role.FORBIDDEN, words.removesuffix(")") if "(" in second[0] else words)]
        text = text[: second.start()]
    if match := _LABELLED.fullmatch(text):
        return [(line, read_label(match[1]).role, unquoted(match[2].strip())), *rest]
    return [(line, None, text), *rest]


def read_blocks(lines: Sequence[str], notes: Notes) -> list[Draft]:
    filled = _filled(lines)
    if drafts := _outline(filled, notes):
        return drafts
    blocks = _blocks(_without_comments(filled))
    if len(blocks) == 1 and len(blocks[0]) > 1:
        blocks = _unparted(blocks[0], notes)
    if len(blocks) > 2 and len(blocks[0]) == 1 and all(len(block) > 1 for block in blocks[1:]):
        title = blocks.pop(0)[0]
        notes.append(left_out(title.place, title.text, "it looks like a title"))
    if counts_up([block[0].text for block in blocks]) and all(len(each) > 2 for each in blocks):
        notes.append(
            f"from {blocks[0][0].place} on, each card's first line is taken for its number."
        )
        blocks = [block[1:] for block in blocks]
    drafts = [_draft(block[0], block[1:]) for block in blocks]
    sizes = Counter(len(block) for block in blocks).most_common(1)
    for draft, block in zip(drafts, blocks, strict=True):
        if len(block) >= 2 * sizes[0][0] > 2 and sizes[0][1] > 1:
            notes.append(
                f"{draft.place} ({quoted(draft.target)}) starts a card of {len(block)} lines. "
                "If that is two cards, put a blank line between them."
            )
    return drafts


def _without_comments(lines: Sequence[_Line]) -> list[_Line]:
    kept, gap = [], 0
    for line in lines:
        gap = max(gap, line.gap_lines)
        if not line.is_comment:
            kept.append(line._replace(gap_lines=gap))
            gap = 0
    return kept


def _draft(head: _Line, rest: Sequence[_Line]) -> Draft:
    words = split_words(rest[0].text) if len(rest) == 1 else [line.text for line in rest]
    return Draft(head.place, head.text.removesuffix(":"), words)


def _outline(lines: Sequence[_Line], notes: Notes) -> list[Draft]:
    """Targets with their forbidden words bulleted or indented under them."""
    blocks: list[list[_Line]] = []
    for index, line in enumerate(lines):
        heads_more = index + 1 < len(lines) and lines[index + 1].depth > line.depth
        is_under = blocks and line.depth > max(blocks[-1][0].depth, (0, 0))
        if is_under and not heads_more:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    cards = [block for block in blocks if len(block) > 1]
    is_one_list = any(line.gap_lines for block in cards for line in block[2:])
    if is_one_list or len(cards) <= sum(not block[0].is_comment for block in blocks) / 2:
        return []
    drafts = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        head = block[0]
        if len(block) == 1 and following and following[0].depth > head.depth:
            if not head.is_comment:
                notes.append(left_out(head.place, head.text, "it looks like a heading"))
        elif len(block) > 1 or not head.is_comment:
            drafts.append(_draft(head, block[1:]))
    return drafts


def _blocks(lines: Sequence[_Line]) -> list[list[_Line]]:
    gaps = {line.gap_lines for line in lines[1:]}
    within = min(gaps) if len(gaps) > 1 else 0  # double-spaced text has wider gaps between cards
    blocks: list[list[_Line]] = []
    for line in lines:
        if blocks and line.gap_lines <= within:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _unparted(lines: list[_Line], notes: Notes) -> list[list[_Line]]:
    """With no blank line, targets may stand out by a list under each, a colon, or capitals."""
    is_list = [len(split_words(line.text)) > 1 for line in lines]
    if len(lines) % 2 == 0 and all(is_list[1::2]):
        return [lines[start : start + 2] for start in range(0, len(lines), 2)]
    for stands_out in (lambda text: text.endswith(":"), str.isupper):
        starts = [index for index, line in enumerate(lines) if stands_out(line.text)]
        blocks = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
        if len(starts) > 1 and starts[0] == 0 and all(len(block) > 2 for block in blocks):
            return blocks
    if len(lines) > MOST_LIKELY_ENTRIES:
        raise Refusal(
            f"from {lines[0].place} on there is one entry a line, and nothing shows where a card "
            f"ends. Put a blank line between cards. Or: {HOW_TO_WRITE}"
        )
    notes.append(f"from {lines[0].place} on there is no blank line, so it is all one card.")
    return [lines]
