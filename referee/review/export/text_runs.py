"""Cuts a line of text into runs that one font can draw, in the order that they stand."""

import unicodedata
from dataclasses import dataclass
from itertools import groupby

from fontTools.unicodedata import script

_JOINER = "\u200d"
_SKIN_TONES, _FLAG_LETTERS = range(0x1F3FB, 0x1F400), range(0x1F1E6, 0x1F200)
_AS_EMOJI, _FIRST_EMOJI = "\ufe0f", "\u2300"
_EMOJI, _SIGN, _DIGIT = "emoji", "sign", "digit"
_WITHIN_A_NAME = (" ", "-")


@dataclass(frozen=True)
class TextRun:
    """A run holds letters of one script, or digits, or one sign or emoji."""

    text: str
    is_emoji: bool

    @property
    def visible(self) -> str:
        return "".join(each for each in self.text if not _is_invisible(each))

    @property
    def is_right_to_left(self) -> bool:
        return unicodedata.bidirectional(self.text[0]) in ("R", "AL")

    @property
    def needs_shaping(self) -> bool:
        """A run needs it if its letters join, stack or change places, as in Arabic and Hindi."""
        has_marks = any(unicodedata.category(each).startswith("M") for each in self.visible)
        return not self.is_emoji and (has_marks or self.is_right_to_left)


def letters_of(text: str) -> list[str]:
    """Returns what a reader takes for letters: each has its accents, and an emoji its parts."""
    letters: list[str] = []
    for each in unicodedata.normalize("NFC", text):
        if letters and _belongs_to(letters[-1], each):
            letters[-1] += each
        elif not _is_invisible(each):
            letters.append(each)
    return letters


def runs_of(text: str) -> list[TextRun]:
    """Returns runs from left to right. The line is English, so only a name's words swap."""
    runs: list[TextRun] = []
    for kind, group in groupby(letters_of(text), _kind):
        letters = list(group)
        parts = letters if kind in (_EMOJI, _SIGN) else ["".join(letters)]
        runs += [TextRun(part, kind == _EMOJI) for part in parts]
    ordered: list[TextRun] = []
    start = None  # A name that is being written from the right begins here.
    for run in runs:
        if run.is_right_to_left and start is not None:
            gap = []
            while not ordered[-1].is_right_to_left:
                gap.append(ordered.pop())
            ordered[start:start] = [run, *gap]
            continue
        if run.text not in _WITHIN_A_NAME:
            start = len(ordered) if run.is_right_to_left else None
        ordered.append(run)
    return ordered


def _belongs_to(letter: str, following: str) -> bool:
    if ord(following) in _FLAG_LETTERS:
        return len(letter) == 1 and ord(letter) in _FLAG_LETTERS
    if letter.endswith(_JOINER) and _kind(letter) == _kind(following) == _EMOJI:
        return True
    is_mark = unicodedata.category(following).startswith("M") or ord(following) in _SKIN_TONES
    # A control that turns the writing round would reach beyond the name, and is dropped.
    is_control = unicodedata.category(following) == "Cf"
    return is_mark or (is_control and unicodedata.bidirectional(following) == "BN")


def _is_invisible(each: str) -> bool:
    return unicodedata.category(each) == "Cf" or "VARIATION SELECTOR" in unicodedata.name(each, "")


def _kind(letter: str) -> str:
    category = unicodedata.category(letter[0])
    # An emoji that is newer than this Python has no category yet.
    if _AS_EMOJI in letter or (category in ("So", "Sk", "Cn") and letter >= _FIRST_EMOJI):
        return _EMOJI
    if category[0] in "LM":
        return str(script(letter[0]))
    return _DIGIT if category == "Nd" else _SIGN
