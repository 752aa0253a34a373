"""Writes games of any length, and measures their cost without a clock."""

import gc
import sys
from itertools import cycle
from types import FunctionType, ModuleType

from engine.events import Flip, Gather, Pause, Resume, Slap, Undo, Word
from engine.taboo.events import Pass, Said, StartTurn

PLAYERS = ("Ana", "Ben", "Cleo")
TABOO_TABLE = """
game = "taboo"
teams = { Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }
deck = "cards.csv"
rounds = 500
"""
PILE_S, TURN_S = 6, 70


def piles(first, last):
    """Each pile ends on its third card, whose flipper slaps last. So nobody runs out."""
    for number in range(first, last):
        t, seat = PILE_S * number + 1, 2 * number
        names = [PLAYERS[(seat + turn) % 3] for turn in range(3)]
        for turn, (word, card) in enumerate({"taco": "cat", "cat": "taco", "goat": "goat"}.items()):
            yield from (Flip(t + turn, names[turn], card), Word(t + turn + 0.1, word))
        gap = 0.05 + number * 37 % 101 / 1000
        yield from (Slap(t + 2.4 + gap * place, name, 0.01) for place, name in enumerate(names))
        yield Gather(t + 4, names[-1])


def turns(first, last):
    """Each turn of Taboo has talk, guesses, buzzes, a pass that is undone and a pause."""
    for number in range(first, last):
        t = TURN_S * number
        yield from (StartTurn(t), Pause(t + 1), Resume(t + 2), Pass(t + 3), Undo(t + 4))
        words = cycle([("so", "speaker"), ("moon", "other"), ("so", None), ("night", "speaker")])
        yield from (Said(t + 5 + 2 * place, *next(words)) for place in range(24))


def lay_taboo_table(folder):
    (folder / "table.toml").write_text(TABOO_TABLE)
    (folder / "cards.csv").write_text("target,forbidden\nmoon,night\n")
    return folder / "table.toml"


def steps_in(work):
    """Returns how many lines of Python it runs."""
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(earlier)
    return count


def bytes_in(root):
    """Returns the size of all the data that it holds on to."""
    seen, waiting, total = set(), [root], 0
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | FunctionType | ModuleType):
            seen.add(id(each))
            total += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return total
