"""Reads text with a card a line, and hands other text to `blocks`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from referee.decks.blocks import COMMENT, RULE, read_blocks, read_labelled
from referee.decks.columns import Row
from referee.decks.drafts import Draft, Notes, left_out, refuse_if_no_deck
from referee.decks.grid import read_grid
from referee.decks.labels import Role, is_header, read_label
from referee.decks.limits import MOST_CARDS, MOST_PIECES, MOST_ROWS, Refusal, too_large
from referee.decks.word_lists import BULLET, NUMBERING, unmarked, unquoted

_DELIMITERS = ("\t", ";", "|", ",", "\uff0c")
_OPENING_BRACKETS = (" (", " [")
_AFTER_TARGET = (":", "\uff1a", "=>", "->", "\u2192", "=", " - ", " \u2013 ", "\u2014", " (", " [")
_LAST_RESORTS = (" / ", "/", "  ")
_ANY_AFTER_TARGET = re.compile("|".join(map(re.escape, _AFTER_TARGET)))
_QUOTED = r'"(?P<quoted>(?:[^"]++|"")*+)"'
_QUOTED_CELL = re.compile(rf"(?<![^\n\t;|,]) *+{_QUOTED}(?= *+(?:[\n\t;|,]|$))")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_MASK = str.maketrans(dict.fromkeys("\n\t;|,:=([-/", "_"))
_SAMPLE_LETTERS = 50_000
_SAMPLE_LINES = 2000
_LEAST_RIVAL_SHARE = 0.8  # of the lines that the commonest separator is in


def read_text_deck(text: str, is_table: bool, notes: Notes) -> list[Draft]:
    """`is_table` is the hint of a name such as cards.csv."""
    if sum(text.count(mark) for mark in (*_DELIMITERS, ":", "/")) > MOST_PIECES:
        raise too_large(f"{MOST_PIECES:,} cells")
    if declared := _SEP_LINE.match(text):
        return read_grid(list(_rows(text[declared.end() :], declared[1], notes)), notes).drafts
    lines = text.split("\n")
    if all(re.fullmatch(_QUOTED, line) for line in lines if line):  # a one-column sheet's export
        lines = [line[1:-1].replace('""', '"') for line in lines]
        text = "\n".join(lines)
    if drafts := read_labelled(lines, notes):
        return drafts
    separator = _separator(text, is_table)
    if separator in _AFTER_TARGET:
        return read_grid(list(_target_rows(lines, separator, notes)), notes).drafts
    if separator:
        return read_grid(list(_rows(text, separator, notes)), notes).drafts
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if is_table and filled and read_label(filled[0][1]).role is Role.TARGET:
        return [Draft(f"row {number}", line, []) for number, line in filled[1:]]
    drafts = read_blocks(lines, notes)
    refuse_if_no_deck(drafts)
    return drafts


def _separator(text: str, is_table: bool) -> str | None:
    """In "apple; red, fruit" it is the semicolon: of those in most lines, the one that is first."""
    sample = text[:_SAMPLE_LETTERS]
    sample = _QUOTED_CELL.sub(lambda cell: cell["quoted"].translate(_MASK), sample)
    lines = [line for line in sample.split("\n") if line.strip(" \t,;")]
    lines = [line for line in lines if not COMMENT.match(line) and not RULE.fullmatch(line)]
    lines = [unmarked(line).removesuffix(":") for line in lines]
    for delimiter in _DELIMITERS:
        if lines and is_header(cells := lines[0].split(delimiter)) and ":" not in cells[0]:
            return delimiter
    for candidates in ((*_DELIMITERS, *_AFTER_TARGET), _LAST_RESORTS):
        reach = {each: sum(_parts(each, line) for line in lines) for each in candidates}
        most = max(reach.values())
        rivals = [each for each in candidates if reach[each] >= _LEAST_RIVAL_SHARE * most]
        has_one = [any(_parts(each, line) for each in rivals) for line in lines]
        takes_two = any(_alternates([_parts(each, line) for line in lines]) for each in rivals)
        if most and not takes_two and most >= len(lines) / (3 if is_table else 2):
            firsts = Counter(
                min((each for each in rivals if each in line), key=line.index)
                for line, is_split in zip(lines, has_one, strict=True)
                if is_split
            )
            return max(rivals, key=lambda each: firsts[each])
    return None


def _parts(separator: str, line: str) -> bool:
    """Brackets hold the forbidden words in "apple (red, fruit)", but not in "Apple (firm), red"."""
    if separator in _OPENING_BRACKETS:
        return separator in line and line.endswith((")", "]")) and line.count(separator) == 1
    return separator in line


def _alternates(has_separator: Sequence[bool]) -> bool:
    """As when each target has a line, and its forbidden words have the next."""
    pairs = sum(now and not before for before, now in pairwise(has_separator))
    return pairs > 1 and pairs >= _LEAST_RIVAL_SHARE * sum(has_separator)


def _rows(text: str, delimiter: str, notes: Notes) -> Iterator[Row]:
    """Unlike the csv module, takes `"Quack" noise` as written, and refuses an open quote."""
    end = rf"(?P<end>{re.escape(delimiter)}|\n|\Z)"
    padding = "" if delimiter.startswith(" ") else " *+"
    cell_pattern = re.compile(rf"(?:{padding}{_QUOTED}{padding}|(?P<bare>[^\n]*?)){end}")
    is_list = _is_list(text.split("\n"))
    position, number, count = 0, 1, 0
    while position < len(text):
        line_end = found if (found := text.find("\n", position)) >= 0 else len(text)
        line, place, start = text[position:line_end], f"row {number}", position
        if _is_no_card(line, place, delimiter, notes):
            yield from [] if line.strip() else [Row(place, [])]
            position, number = line_end + 1, number + 1
            continue
        if (count := count + bool(line.strip(delimiter))) > MOST_ROWS:
            raise too_large(f"{MOST_CARDS:,} cards")
        cells = []
        for match in cell_pattern.finditer(text, position):
            cells.append(_cell(match, place, delimiter, notes))
            position = match.end()
            if match["end"] != delimiter:
                break
        if is_list:
            cells[0] = unmarked(cells[0])
        if delimiter == "|" and line.startswith("|"):  # Markdown
            cells = [unmarked(cell) for cell in cells]
        yield Row(place, [cell for cell in cells if cell.strip()] if delimiter == "  " else cells)
        number += text.count("\n", start, position)


def _cell(match: re.Match[str], place: str, delimiter: str, notes: Notes) -> str:
    if (bare := match["bare"]) is None:
        if any(line.count(delimiter) > 1 for line in match["quoted"].split("\n")[1:]):
            notes.append(f"{place} has quotes around several lines. Check that they are one card.")
        return match["quoted"].replace('""', '"')
    if bare.lstrip().startswith('"') and bare.count('"') % 2:
        raise Refusal(f'{place} opens a quote (") that is not closed. Close it, or take it out.')
    return bare


def _target_rows(lines: Sequence[str], separator: str, notes: Notes) -> Iterator[Row]:
    """Lines such as "apple: red, fruit" and "apple (red, fruit)"."""
    if sum(separator in line for line in lines) > MOST_ROWS:
        raise too_large(f"{MOST_CARDS:,} cards")
    is_list = _is_list(lines)
    for number, line in enumerate(lines, 1):
        place = f"line {number}"
        if not line.strip(" \t,;"):
            yield Row(place, [])
        elif not _is_no_card(line, place, separator, notes):
            line = (unmarked(line) if is_list or "**" in line else line).strip(" \t,;")
            other = None if separator in line else _ANY_AFTER_TARGET.search(line)
            mark = other[0] if other else separator
            # The last mark before the list, as in "Star Wars: A New Hope: film, space".
            head = line.split(",")[0]
            at = head.rfind(mark) if mark in head and head != line else line.find(mark)
            if at < 0:
                yield Row(place, [line])
            elif words := line[at + (1 if mark in _OPENING_BRACKETS else len(mark)) :]:
                yield Row(place, [unquoted(line[:at]), words])
            else:
                yield Row(place, [line[:at]])


def _is_list(lines: Sequence[str]) -> bool:
    filled = filter(str.strip, lines[:_SAMPLE_LINES])
    marks = [bool(BULLET.match(line) or NUMBERING.match(line)) for line in filled]
    return sum(marks) >= len(marks) / 2


def _is_no_card(line: str, place: str, separator: str, notes: Notes) -> bool:
    if not line.strip() or RULE.fullmatch(line):
        return True
    is_spaced = bool(COMMENT.match(line)) and not is_header(line.split(separator))
    is_bare = line.startswith("#") and separator not in line.rstrip(separator)
    if is_spaced != is_bare and (is_bare or separator in line):  # it might be a card
        notes.append(left_out(place, line, "it looks like a comment"))
    return is_spaced or is_bare
