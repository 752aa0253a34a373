"""This module tells any thread what slow work on the models is under way in the others."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

FETCHING, BUILDING, TESTING = "fetching", "building", "testing"


@dataclass(eq=False)
class Work:
    """`received` has the bytes that have come of each file."""

    kind: str
    model: str
    thread: int = field(default_factory=threading.get_ident)
    received: dict[str, int] = field(default_factory=dict)


_under_way: list[Work] = []


def under_way() -> list[Work]:
    return list(_under_way)


@contextmanager
def working(kind: str, model: str) -> Iterator[None]:
    _under_way.append(work := Work(kind, model))
    try:
        yield
    finally:
        _under_way.remove(work)


def note_received(file: str, size: int) -> None:
    for work in under_way():
        if work.thread == threading.get_ident():
            work.received = work.received | {file: size}  # Another thread may be reading it.
