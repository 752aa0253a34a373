"""Several words in one cell or line: "red, fruit", "red | fruit", "['red', 'fruit']"."""

import re

BULLET = re.compile(r"\s*(?:[-*+\u2013\u2014>]\s+|-(?=[^\W\d])|[•·◦▪●‣]\s*)")
NUMBERING = re.compile(r"\s*\d{1,5}(?:[.)]|\s-)\s+")

_SEPARATORS = ("\n", "|", ";", ",", "\uff0c", "\u3001", "\t", "•", " / ", " - ", " \u2013 ")
_BRACKETS = ("[]", "{}", "()")
_IN_QUOTES = r"""\s*+(?:"[^"]*+"|'[^']*+')\s*+"""
_TWICE_SEPARATORS = "/:"  # once, as in "AC/DC", they are part of a word


def split_words(text: str) -> list[str]:
    text = text.strip()
    if text[:1] + text[-1:] in _BRACKETS and text[0] not in text[1:]:
        text = text[1:-1]
        if re.fullmatch(_IN_QUOTES, text):
            return [unquoted(text)]
    separator = next((each for each in _SEPARATORS if each in text), None)
    if separator is None:
        return next((text.split(m) for m in _TWICE_SEPARATORS if text.count(m) > 1), [text])
    if separator == "\n":
        return [word for line in text.split("\n") for word in split_words(unmarked(line))]
    between = re.escape(separator)
    words = re.findall(rf"(?:({_IN_QUOTES})|(.*?))(?:{between}|$)", text)
    return [unquoted(quoted) or bare for quoted, bare in words if quoted or bare]


def unquoted(text: str) -> str:
    return text.strip()[1:-1] if re.fullmatch(_IN_QUOTES, text) else text


def unmarked(line: str) -> str:
    """Without its bullet, its number in a list, or Markdown's bold."""
    mark = BULLET.match(line) or NUMBERING.match(line)
    return re.sub(r"\*\*([^*]+)\*\*", r"\1", line[mark.end() if mark else 0 :]).strip()
