"""Makes inputs that are nearly right, which reach further into a parser than noise does."""

import copy
import datetime
import math

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st


def seeded(examples):
    """Gives the same examples on every run."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


NAMES = st.sampled_from(["Ana", "Ben", "João Pedro", "Nguyễn Thị Đào", "李", "O'Neil", 'a"b\\c'])
_ODD_NUMBERS = [0, -1, 1, 2, 0.5, 1e-320, 1e308, 2**63 - 1, 10**400, math.inf, math.nan]
_ODD_TEXTS = ["", " ", "\0", "a\nb", "..", "n" * 300, "goat", "taco", "call", "Red", "pt", "²"]
_ODD_SHAPES = [True, False, [], {}, [[]], [{}], ["Ana"], [0.5, 0.5], {"Ana": []}]
_ODD = [*_ODD_NUMBERS, *_ODD_TEXTS, *_ODD_SHAPES]


def _mostly(odd):
    nested = st.recursive(
        st.sampled_from(odd) | NAMES | st.text(max_size=4),
        lambda inner: st.lists(inner, max_size=4) | st.dictionaries(NAMES, inner, max_size=2),
        max_leaves=4,
    )
    choices = st.sampled_from([*map(st.just, odd), *[NAMES, nested] * 4])
    return choices.flatmap(lambda choice: choice).map(copy.deepcopy)


JSON_VALUES = _mostly([*_ODD, None, "\ud83d"])
TOML_VALUES = _mostly([*_ODD, datetime.date(2024, 2, 1)])


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


@st.composite
def altered(draw, documents, values):
    """Draws one of the `documents`, with a value or two replaced or taken out."""
    document = copy.deepcopy(draw(st.sampled_from(documents)))
    for _ in range(draw(st.sampled_from([1, 1, 2]))):
        if places := list(_places(document)):
            holder, key = places[draw(st.sampled_from(range(len(places))))]
            if draw(st.sampled_from([True] * 7 + [False])):
                holder[key] = draw(values)
            else:
                del holder[key]
    return document


_PIECES = st.sampled_from([bytes([mark]) for mark in b"\0\n\r\t\"'\\[]{}(),;:|=#.-/ 9\xc3\xff"])


@st.composite
def mangled(draw, files):
    """Draws one of the `files`, with a few stretches replaced, and perhaps cut off."""
    data = bytearray(draw(st.sampled_from(files)))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.sampled_from(range(len(data) + 1)))
        data[start : start + draw(st.integers(0, 8))] = draw(_PIECES | st.binary(max_size=6))
    return bytes(data[: draw(st.none() | st.integers(0, len(data)))])
