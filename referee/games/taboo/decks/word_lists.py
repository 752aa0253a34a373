"""Splits a cell or a line that holds several words, as "red, fruit" and "apple: red" do."""

import re
from collections import Counter
from collections.abc import Sequence

from referee.games.taboo.decks.drafts import CardDraft
from referee.games.taboo.decks.messages import DeckError

LISTED = "\0"  # It ends each word of a list that JSON has already split, and no text holds it.
MARKER = re.compile(
    r"\s*(?:[-*+\u2013\u2014>]\s+|[•·‣\u25a0-\u2bff\U0001f000-\U0001faff]\ufe0f?\s*(?=[\w*])"
    r"|(?P<number>\d{1,5}(?:(?:[.)]|[\s.]?-)\s+|[.)\u3001](?=[^\W\d]))))"
)
BRACKETS = ("(", "[", "\uff08")
AFTER_TARGET = (":", "\uff1a", "=>", "->", "\u2192", "=", " - ", " \u2013 ", "\u2014", *BRACKETS)
DELIMITERS = ("\t", ";", "|", ",", "\uff0c", "\uff1b", "\u3001", "\u060c")

_SEPARATORS = ("|", ";", *DELIMITERS[3:], "\t", "•", "·", " / ", " - ", " \u2013 ")
_IN_QUOTES = r"""\s*+(?:"[^"]*+"|'[^']*+')\s*+"""


def split_words(text: str) -> list[str]:
    if LISTED in text:
        return [word for word in text.split(LISTED) if word.strip()]
    if (text := text.strip()).isalnum():
        return [text]
    if text[:1] + text[-1:] in ("[]", "{}", "()", "\uff08\uff09") and text[0] not in text[1:]:
        text = text[1:-1].strip()
    if "\n" in (text := re.sub(r"<br ?/?>", "\n", text)):
        lines = map(unmarked, with_spaced_dashes(text).split("\n"))
        return [word for line in lines for word in split_words(line)]
    between = re.escape(next((each for each in _SEPARATORS if each in text), LISTED))
    word = rf"({_IN_QUOTES}|(?:\([^()]*+\)|(?!{between}).)*+)(?:{between}|$)"
    return [unquoted(each) for each in re.findall(word, text) if each.strip()]


def split_lists(drafts: Sequence[CardDraft]) -> None:
    """The whole deck shows what parts its words, so "Paris, France" or "AC/DC" can stay whole."""
    is_split = any(LISTED in cell for draft in drafts for cell in draft.forbidden)
    is_packed = is_split or sum(len(draft.forbidden) > 1 for draft in drafts) <= len(drafts) / 2
    for draft in drafts:
        lists = [split_words(cell) for cell in draft.forbidden]
        if is_packed or (len(lists) == 1 and len(lists[0]) > 2):
            draft.forbidden = [word for words in lists for word in words]
    lone = [draft for draft in drafts if len(draft.forbidden) == 1]
    for sign in ",;" if is_split else "/:-_+*~#.\\ ":
        counts = Counter(draft.forbidden[0].count(sign) for draft in lone)
        if counts.total() - counts[0] - counts[1] > len(drafts) / 2:
            for draft in lone:
                words = draft.forbidden[0].split(sign)
                if sign == " " or (sign == "-" and len(words) > counts.most_common(1)[0][0] + 1):
                    raise DeckError("unparted", card=draft.name)
                draft.forbidden = words
            return


def split_card(line: str, usual_mark: str) -> list[str]:
    """Returns the target and its list, or the line alone if no mark ends the target."""
    head = re.split("[,;|\t]", line)[0]
    if not (mark := next((each for each in (usual_mark, *AFTER_TARGET) if each in head), "")):
        return [line]
    # The last mark before a list counts, as in "Alien: Romulus: film, space".
    at = head.rindex(mark) if head != line else head.index(mark)
    return [unquoted(line[:at]), line[at + (0 if mark in BRACKETS else len(mark)) :]]


def unquoted(text: str) -> str:
    return text.strip()[1:-1] if re.fullmatch(_IN_QUOTES, text) else text.strip()


def with_spaced_dashes(text: str) -> str:
    """Where "-time" is an item of a list, so is "-12". Elsewhere that is a number."""
    has_tight_list = len(re.findall(r"(?m)^[ \t]*+[-*][^\W\d][^*\n]*$", text)) > 1
    return re.sub(r"(?m)^([ \t]*+[-*])(?=[^-*\s])", r"\1 ", text) if has_tight_list else text


def unmarked(line: str) -> str:
    """Returns the line without its bullet, its number in a list, and Markdown's bold."""
    mark = MARKER.match(line)
    return re.sub(
        r"(?<![\w*])(\*\*?)([^*]+)\1(?![\w*])", r"\2", line[mark.end() if mark else 0 :]
    ).strip()
