"""Holds all that is said about a deck, by code, so that the page can say it in another language."""

from string import Formatter

# A blank that is given no value is filled with the message of that code.
ENGLISH = {
    # Places.
    "row": "row {number}",
    "line": "line {number}",
    "item": "item {number}",
    "column": "column {letter}",
    "sheet": 'sheet "{title}"',
    "the_card": "the card",
    "as_written": "{text}",
    "within": "{outer}, {inner}",
    "showing": "{place} ({text})",
    "about": "{place}: {problem}",
    # Mends.
    "how_to_write": "Write a card a line, the target first, such as: apple, red, fruit, tree",
    "add_a_header": "Give the cards a header, such as: target, forbidden 1, forbidden 2",
    "keep_one": 'Keep one, and take the other out or call it "notes".',
    "save_as": "Save the cards as CSV, XLSX, JSON or plain text.",
    "save_again": 'Save the original again as UTF-8 (in a spreadsheet, "CSV UTF-8") or as XLSX.',
    "json_example": '[{{"target": "apple", "forbidden": ["red", "fruit"]}}]',
    # The file as a whole.
    "other_kind": "this is {kind}, which is not read as a deck. {save_as}",
    "kind.pdf": "a PDF",
    "kind.old_office": "an old Office file (.xls or .doc), or one with a password",
    "kind.rich_text": "a rich text document (.rtf)",
    "kind.picture": "a picture",
    "kind.pointer": "a Git LFS pointer to a file",
    "kind.web_page": "a web page or XML",
    "kind.word": "a Word document",
    "kind.slides": "a PowerPoint presentation",
    "kind.open_document": "an OpenDocument file (.ods or .odt)",
    "kind.binary_workbook": "a binary workbook (.xlsb)",
    "kind.apple": "a Numbers or Pages file",
    "zip": "this is a zip archive. Unpack it, and name the deck that is in it.",
    "not_text": "this is not text, or it is damaged or cut short. {save_as}",
    "too_large": "this is too large for a deck (over {most:,} {unit}). "
    "Split it into smaller decks.",
    "unit.megabytes": "MB",
    "unit.unpacked": "MB unpacked",
    "unit.as_json": "MB as JSON",
    "unit.cards": "cards",
    "unit.lines": "lines",
    "unit.columns": "columns",
    "unit.cells": "cells",
    "unit.spanned_cells": "cells, with the empty ones",
    "unit.values": "values",
    "unit.parts": "parts",
    "unit.elements": "XML elements",
    "too_deep": "this is nested too deeply for a deck (over {most} levels). "
    "Save the cards as a plain list.",
    "empty": "there is no card in it. {how_to_write}",
    "no_card": "there is no card: {note} {how_to_write}",
    "more_warnings": "there are {number} more warnings. Mend these first.",
    # Letters.
    "lost_letters": "{entry}: its letters were lost in saving. {save_again}",
    "doubtful_letters": "{entry} has letters that are in doubt. {save_again}",
    "guessed_letters": "{place} is not UTF-8. If {text} is wrong, save the file as UTF-8.",
    # Cards.
    "code_or_bracket": "{entry} looks like code, or has a stray bracket. {how_to_write}",
    "code": "{entry} looks like code. {how_to_write}",
    "not_a_card": "{card} is no card: it has no forbidden words. {how_to_write}",
    "no_forbidden": "{card} has no forbidden words.",
    "many_words": "{card} has too many words for a card.",
    "holds_lists": "{card} holds lists.",
    "holds_numbers": "{card} holds numbers.",
    "holds_sentences": "{card} holds sentences.",
    "labels": "from {card} on, the targets look like labels. {add_a_header}",
    "layout_mark": "from {card} on, {text} is in the same place on each card. "
    "If it is no part of the words, take it out. {add_a_header}",
    "one_cell": "{card} has a whole card in one cell. Part it as the others are.",
    "long_entry": "{place} has an entry of over {most} letters ({text}). "
    "Shorten it, or put commas between its words.",
    "unparted": "{card} does not show where each word ends. Put in commas.",
    "left_out.no_target": "{entry} is left out: it has no target.",
    "left_out.heading": "{entry} is left out: it heads the cards.",
    "left_out.title": "{entry} is left out: it looks like a title or a remark.",
    "left_out.comment": "{entry} is left out: it is a comment.",
    # Rows and columns.
    "unnamed_targets": "there is no card: nothing names the targets. {add_a_header}",
    "missing_targets": "there is no card: from {place} on, the targets are missing.",
    "rival_targets": "{one} and {other} could each hold the targets. {keep_one}",
    "rival_lists": "{one} and {other} could each hold the forbidden words. {keep_one}",
    "too_wide": "the rows reach {column}, which is too far for a card. {add_a_header}",
    "maybe_category": "{column} may hold a category or words. {add_a_header}",
    "maybe_numbers": "{column} may number the cards. {add_a_header}",
    "maybe_remarks": "{column} may hold targets, words or remarks. {add_a_header}",
    "maybe_title": "{place} may be a title, a header or a card. {add_a_header}",
    "maybe_columns": "{place} may be a card, or head columns of cards. {add_a_header}",
    "no_heading": "{column} has no heading, and may hold remarks or words. "
    'Head it as the others are, or call it "notes".',
    "card_a_column": "{place} is taken for the targets, with a card a column.",
    "left_out.unnamed": "{column} is left out: it is not named as forbidden words.",
    "left_out.category": "{column} looks like a number, a level or a category, and is left out.",
    "left_out.after_list": "{column} is left out: it follows the list of words.",
    # Text.
    "open_quote": '{place} opens a quote (") that is not closed. Close it, or take it out.',
    "stray_gap": "{place} starts {number} lines, and most cards have {usual}. Put "
    "blank lines only after a title and between cards, or write a card a line.",
    "no_own_target": "{place} has forbidden words, but no target of their own.",
    "no_gaps": "from {place} on there is one entry a line, and nothing shows where a card "
    "ends. Put a blank line between cards. Or: {how_to_write}",
    # Workbooks.
    "damaged_workbook": "this workbook is damaged or cut short. {save_as}",
    "entities": "this workbook declares XML entities, as no spreadsheet does. {save_as}",
    "formula": "cell {cell} has a formula with no saved result. "
    "Open the workbook in a spreadsheet and save it again.",
    "date": "cell {cell} is a date or time, read as {text}. Format it as text.",
    "sheet_error": "{place} holds the spreadsheet error {text}, which is left out.",
    "left_out.sheet": "{place} is left out. If it holds cards, head it: target, forbidden.",
    "left_out.hidden": "{place} is hidden, and is left out.",
    # JSON.
    "json.no_card": "there is no card in this JSON. Write it like this: {json_example}",
    "json.unlike": "{place} is unlike the cards. Write each like this: {json_example}",
    "json.outside": "line {number} has words outside the list of cards. Keep only that list.",
    "json.loose": "line {number} is not valid JSON. "
    "Over 1 MB, it cannot have comments or bare keys.",
    "json.invalid": "line {number} is not valid JSON. Check its commas and quotes.",
    "json.cut_short": "line {number} is not valid JSON. It may be cut short.",
    "left_out.unlike": "{place} is left out: it is not written as the cards are.",
}


class Message:
    """A value is a number, the user's own text, or another message."""

    def __init__(self, code: str, **values: "str | int | Message") -> None:
        self.code, self._given = code, values

    def __str__(self) -> str:
        return ENGLISH[self.code].format_map(self._values())

    def as_json(self) -> dict[str, object]:
        """The page fills in the `english` phrase where it has none of its own."""
        pieces = Formatter().parse(ENGLISH[self.code])
        english = "".join(f"{text}{{{blank}}}" if blank else text for text, blank, *_ in pieces)
        values = {
            blank: value.as_json() if isinstance(value, Message) else value
            for blank, value in self._values().items()
        }
        return {"code": f"deck.{self.code}", "english": english, "values": values}

    def _values(self) -> dict[str, "str | int | Message"]:
        blanks = (blank for _, blank, *_ in Formatter().parse(ENGLISH[self.code]) if blank)
        return {blank: self._given.get(blank, Message(blank)) for blank in blanks}


Notes = list[Message]  # These warnings are held back until the whole file has been read.


class DeckError(Exception):
    """Its `message` says why a file is no deck, and the mend. The reader adds the file's name."""

    def __init__(self, code: str, **values: str | int | Message) -> None:
        self.message = Message(code, **values)
        super().__init__(self.message)


def within(outer: Message, inner: Message) -> Message:
    return Message("within", outer=outer, inner=inner)
