"""A habit is one of the ways in which a real table is not tidy."""

from enum import StrEnum


class Habit(StrEnum):
    # These change what happens and when.
    FAST_FLIPS = "fast-flips"
    FLIPS_INTO_RACES = "flips-into-races"
    CHAT = "chat"
    TIDYING = "tidying"
    HOVERING_SLAPS = "hovering-slaps"
    DOUBLE_SLAPS = "double-slaps"
    GENTLE_SLAPS = "gentle-slaps"
    SNACKS = "snacks"
    # These change only the picture.
    WAITING_HAND = "waiting-hand"
    DECKS_IN_HAND = "decks-in-hand"
    LEANING_HEADS = "leaning-heads"
    CHECKED_CLOTH = "checked-cloth"
    SHAKING_CAMERA = "shaking-camera"
    CHILDREN = "children"
    MIRRORED = "mirrored"


ALL_HABITS = frozenset(Habit)
PICTURE_HABITS = tuple(Habit)[tuple(Habit).index(Habit.WAITING_HAND) :]
