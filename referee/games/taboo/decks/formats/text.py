"""Reads text with a card a line, and hands other text to `blocks`."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise, takewhile
from statistics import mode

from referee.games.taboo.decks import word_lists
from referee.games.taboo.decks.drafts import CardDraft, showing
from referee.games.taboo.decks.formats.blocks import COMMENT, RULE, is_labelled, read_blocks
from referee.games.taboo.decks.grid import Row, read_grid
from referee.games.taboo.decks.labels import is_header
from referee.games.taboo.decks.limits import MOST_PIECES, check_size, too_large
from referee.games.taboo.decks.messages import DeckError, Message, Notes
from referee.games.taboo.decks.word_lists import AFTER_TARGET, BRACKETS, DELIMITERS, unmarked

_LAST_RESORTS = ("  ", *"/~#*+_")
_QUOTED = r'"((?:[^"]++|"")*+)"'
_QUOTED_CELL = re.compile(rf"(?<![^\n\t;|,]) *+{_QUOTED}(?= *+(?:[\n\t;|,]|$))")
_SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_SAMPLE_LETTERS = 50_000
_LEAST_RIVAL_SHARE = 0.8  # This is a share of the lines that the commonest separator is in.


def read_text_deck(text: str, notes: Notes) -> list[CardDraft]:
    if sum(map(text.count, (*DELIMITERS, *AFTER_TARGET, *_LAST_RESORTS[1:]))) > MOST_PIECES:
        raise too_large(MOST_PIECES, "unit.cells")
    lines = word_lists.with_spaced_dashes(text).split("\n")
    if declared := _SEP_LINE.match(text):
        return read_grid(list(_rows(["", *lines[1:]], declared[1], notes)), notes)
    if all(re.fullmatch(_QUOTED, line) for line in lines if line):  # A sheet had one column.
        lines = [line[1:-1].replace('""', '"') for line in lines]
    if not is_labelled(lines) and (separator := _separator("\n".join(lines)[:_SAMPLE_LETTERS])):
        return read_grid(list(_rows(lines, separator, notes)), notes)
    return read_blocks(lines, notes)


def _separator(sample: str) -> str | None:
    """Of those in most lines the first counts, so "apple; red, fruit" has the semicolon."""
    lines = _QUOTED_CELL.sub(lambda cell: re.sub(r"[\W_]", "\xa0", cell[1]), sample).split("\n")
    lines = [line for line in lines if line.strip(" \t,;") and not RULE.fullmatch(line)]
    lines = [unmarked(line).removesuffix(":") for line in lines if not COMMENT.match(line)]
    for delimiter in DELIMITERS:
        if lines and is_header(cells := lines[0].split(delimiter)) and ":" not in cells[0]:
            return delimiter
    for candidates in ((*DELIMITERS, *AFTER_TARGET), _LAST_RESORTS):
        has = {each: [_separates(each, line) for line in lines] for each in candidates}
        most = max(map(sum, has.values()))
        rivals = [each for each in candidates if sum(has[each]) >= _LEAST_RIVAL_SHARE * most]
        if most and most >= len(lines) / 2 and not any(_alternates(has[each]) for each in rivals):
            found = ((line, [each for each in rivals if _separates(each, line)]) for line in lines)
            return mode(min(marks, key=line.index) for line, marks in found if marks)
    return None


def _separates(separator: str, line: str) -> bool:
    """Brackets hold the forbidden words in "apple (red, fruit)", but not in "Apple (firm), red"."""
    return separator in line and (separator not in BRACKETS or line.endswith((")", "]", "\uff09")))


def _alternates(has_separator: list[bool]) -> bool:
    """Each target may have a line, and its forbidden words the next."""
    pairs = sum(now and not before for before, now in pairwise(has_separator))
    is_usual = pairs >= _LEAST_RIVAL_SHARE * sum(has_separator)
    return is_usual and (pairs > 1 or has_separator == [False, True])


def _rows(lines: Sequence[str], separator: str, notes: Notes) -> Iterator[Row]:
    filled = [line for line in lines if separator in line and line.strip(" \t,;")]
    check_size(len(filled), 1)
    is_list = sum(bool(word_lists.MARKER.match(line)) for line in filled) >= len(filled) / 2
    has_stops = sum(line.rstrip().endswith(".") for line in filled) > len(filled) / 2
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        place = Message("line" if separator in AFTER_TARGET else "row", number=number)
        is_heading = line.startswith("#") and separator not in line.rstrip(separator)
        if is_heading or (COMMENT.match(line) and not is_header(line.split(separator))):
            if separator in line:
                notes.append(Message("left_out.comment", entry=showing(place, line)))
        elif not RULE.fullmatch(line):
            line = unmarked(line) if is_list or "**" in line else line
            line = line.rstrip().removesuffix(".") if has_stops else line
            if separator in AFTER_TARGET:
                yield Row(place, word_lists.split_card(line.strip(" \t,;"), separator))
            elif separator == "  ":
                yield Row(place, re.split("  +", line.strip()))
            else:
                yield Row(place, _cells(line, (each for _, each in numbered), separator, place))


def _cells(line: str, following: Iterator[str], delimiter: str, place: Message) -> list[str]:
    """A cell in quotes may take some of the `following` lines, but not the next card."""
    between, most = re.escape(delimiter), max(2, line.count(delimiter))
    # The csv module would take the quotes off a cell such as: "Quack" noise.
    line = re.sub(
        rf'(?<![^{between}]) *+"([^"{between}]++)"( ++[^"{between}]++)', r'"""\1""\2"', line
    )
    more = takewhile(lambda each: each.partition('"')[0].count(delimiter) < most, following)
    record = (f"{each}\n" for each in chain([line], more, [word_lists.LISTED]))
    with suppress(csv.Error):
        quote = "'" if re.fullmatch("'.*'", line) else '"'
        cells = next(
            csv.reader(record, delimiter=delimiter, quotechar=quote, skipinitialspace=True)
        )
        if word_lists.LISTED not in "".join(cells):
            return cells
    raise DeckError("open_quote", place=place)
