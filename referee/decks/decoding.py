"""Turns a file's bytes into text, and names the kinds of file that are no deck."""

import codecs
import re

from referee.decks.drafts import Notes, quoted
from referee.decks.limits import MOST_LINES, Refusal, too_large

SAVE_AS = "Save the cards as CSV, XLSX, JSON or plain text."

_OTHER_KINDS = {
    b"%PDF-": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or one with a password",
    b"{\\rtf": "a rich text document (.rtf)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"SQLite format 3": "a database",
    b"version https://git-lfs": "a Git LFS pointer to a file",
}
_MARKS = {  # UTF-32's mark begins with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNMARKED = {  # by where the zeros of the first two letters lie
    rb"(?:..\0\0){2}": "utf-32-le",
    rb"(?:\0\0..){2}": "utf-32-be",
    rb"(?:[^\0][\0\1]){2}": "utf-16-le",
    rb"(?:[\0\1][^\0]){2}": "utf-16-be",
}
_CODE_PAGES = {  # the likeliest first
    "cp1252": "Windows-1252",
    "cp1254": "Windows-1254",
    "mac_roman": "Mac Roman",
    "cp850": "DOS 850",
}
_USUAL_LETTERS = "áàâãäåæçéèêëíîïñóòôõöøœúùûüßğşıİÁÀÂÃÄÇÉÊÍÑÓÔÕÖÚÜĞŞ‘’“”–—…\xa0"  # noqa: RUF001
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")
_MOST_CONTROL_SHARE = 0.02
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # around a deck that was pasted from a chat
_MARKUP = re.compile(r"\s*<(?:[!?]|\w+[^<>]*>\s*<)")


def decode(data: bytes, notes: Notes) -> str:
    """Every line of the result ends in a plain line feed."""
    for opening, kind in _OTHER_KINDS.items():
        if data.startswith(opening):
            raise Refusal(f"this is {kind}, which is not read as a deck. {SAVE_AS}")
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        raise too_large(f"{MOST_LINES:,} lines")
    text = _wide_text(data)
    if text is None:
        _refuse_binary(data.decode("latin-1").rstrip("\x1a"))
        text = _narrow_text(data.removeprefix(codecs.BOM_UTF8), notes)
    else:
        _refuse_binary(text)
    if _MARKUP.match(text[:1000]):
        raise Refusal(f"this is a web page or XML, which is not read as a deck. {SAVE_AS}")
    text = re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    return _FENCE.sub("", text)


def _refuse_binary(text: str) -> None:
    controls = len(text) - len(_CONTROL.sub("", text))
    if "\0" in text or controls > _MOST_CONTROL_SHARE * len(text):
        raise Refusal(f"this is not text, or it is damaged. {SAVE_AS}")


def _wide_text(data: bytes) -> str | None:
    encodings = [name for mark, name in _MARKS.items() if data.startswith(mark)]
    encodings += [name for zeros, name in _UNMARKED.items() if re.match(zeros, data, re.DOTALL)]
    try:
        return data.decode(encodings[0]) if encodings else None
    except UnicodeDecodeError:
        raise Refusal(f"this is not text, or it is cut short. {SAVE_AS}") from None


def _narrow_text(data: bytes, notes: Notes) -> str:
    """Line by line, since a deck that was pasted together may be UTF-8 only in part."""
    raw_lines = data.splitlines(keepends=True)
    lines, older = [], []
    for index, raw in enumerate(raw_lines):
        try:
            lines.append(raw.decode())
        except UnicodeDecodeError:
            lines.append("")
            older.append(index)
    if older:
        sample = b"".join(raw_lines[index] for index in older)
        page = max(_CODE_PAGES, key=lambda page: _usual_letters(sample.decode(page, "replace")))
        for index in older:
            lines[index] = raw_lines[index].decode(page, "replace")
        word = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", lines[older[0]])
        notes.append(
            f"line {older[0] + 1} is not UTF-8, and is read as {_CODE_PAGES[page]}. "
            f"If {quoted(word[0] if word else '')} is wrong, save the file as UTF-8."
        )
    return "".join(lines)


def _usual_letters(text: str) -> int:
    return sum(text.count(letter) for letter in _USUAL_LETTERS)
