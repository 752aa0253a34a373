"""Matches the microphones that are at hand to those that a table file lists."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from audio.dictation.microphones import WITH_SPEAKER

M = TypeVar("M")


def numbered(at_hand: Mapping[M, str], listed: Sequence[str]) -> dict[M, int]:
    """Takes each one's place, and returns its number in the list. One that has none is left out.

    If there is one for each, and none is known to be the speaker's, they come in the list's order.
    """
    if len(at_hand) == len(listed) and (len(listed) == 1 or WITH_SPEAKER not in at_hand.values()):
        return {microphone: number for number, microphone in enumerate(at_hand)}
    numbers: dict[M, int] = {}
    for number, place in enumerate(listed):
        free = [each for each in at_hand if at_hand[each] == place and each not in numbers]
        numbers |= dict.fromkeys(free[:1], number)
    return numbers
