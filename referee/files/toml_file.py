"""Reads any of our TOML files: a table, a manifest, a dispute, or what a session remembers."""

import re
import tomllib
from pathlib import Path
from typing import Any

from referee.errors import BadInput
from referee.files.documents import TOO_DEEP, excess_of
from referee.files.reading import read_text
from referee.limits import MOST_NESTING_LEVELS, MOST_TOML_BYTES

FORMAT_VERSION, VERSION_KEY = 1, "format_version"

# tomllib's memory grows with the square of a dotted key's length, so it must not see one.
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MOST_NESTING_LEVELS}}}")
_MENDS = {  # Each key is a pattern for what the faulty line holds.
    "\0": "The file is damaged. Copy or save it again.",
    "^```": "Take out the lines with ```.",
    "[\u2018\u2019\u201c-\u201e]": 'Type plain quotes (") in place of the curly ones.',
    "[\xa0\u2000-\u200b\u202f\u3000\ufeff]": "That line has an unusual space. Type it again.",
    r"\\": 'Write a path with forward slashes, such as "decks/cards.csv".',
    r"[{,]\s*[^\s\"'{,=]*[^\x00-\x7f][^\"'=]*=|[{,]\s*\w+ +\w[^\"'=]*=|^\w*[^\x00-\x7f].*=": (
        'A name with accents or spaces needs quotes, as in { "João Pedro" = ... }.'
    ),
}
_USUAL_MEND = 'Write lines such as key = "text", with plain quotes.'
_SEARCHED_LETTERS = 1000


class UnknownFormat(BadInput):
    """The file is whole, and says that it is of a format that this referee cannot read."""


def read_toml(path: Path) -> dict[str, Any]:
    """Returns the document without its version, which is 1 if it states none. Raises BadInput."""
    text = read_text(path, MOST_TOML_BYTES)
    try:
        document = {} if (is_deep := bool(_DEEP_KEY.search(text))) else tomllib.loads(text)
    except RecursionError:
        document, is_deep = {}, True
    except ValueError as error:
        raise BadInput(path, f"this is not valid TOML: {error}. {_mend(text, error)}") from None
    if excess := TOO_DEEP if is_deep else excess_of(document):
        raise BadInput(path, f"it {excess}. Check that it is the right file.")
    check_version(path, document.pop(VERSION_KEY, FORMAT_VERSION))
    return document


def _mend(text: str, error: ValueError) -> str:
    place = re.search(r"at line (\d+), column \d+\)$", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1][:_SEARCHED_LETTERS]
    return next((mend for sign, mend in _MENDS.items() if re.search(sign, line)), _USUAL_MEND)


def check_version(path: Path, version: object) -> None:
    if type(version) is not int or version < 1:
        problem = f"{VERSION_KEY} is {version!r}"
        raise UnknownFormat(path, f"{problem}. Write {VERSION_KEY} = {FORMAT_VERSION}.")
    if version > FORMAT_VERSION:
        problem = f"it has format {version}, and this referee reads up to format {FORMAT_VERSION}"
        raise UnknownFormat(path, f"{problem}. Update the referee.", reason="newer")
