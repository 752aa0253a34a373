import pytest

from referee.errors import BadInput
from referee.games.taboo.decks import parse_deck

APPLE = ["apple", "red", "fruit", "tree"]
MOON = ["full moon", "night", "céu", "round"]
DOG = ["dog", "bark", "pet", "bone"]
DECK = [APPLE, MOON, DOG]


def read(content, name="deck"):
    """Returns each card's entries, and all the warnings as one text."""
    warnings = []
    data = content.encode() if isinstance(content, str) else content
    cards = parse_deck(data, name, warnings.append)
    return [list(card.entries) for card in cards], "\n".join(warnings)


def refusal(content, name="deck"):
    with pytest.raises(BadInput) as caught:
        read(content, name)
    assert str(caught.value).startswith(f"{name}: ")
    return str(caught.value)


def written(pattern, head="", tail="", between="\n"):
    """Writes DECK, with each card's entries as {0} to {3} and its number as {n}."""
    cards = (pattern.format(*card, n=n) for n, card in enumerate(DECK, 1))
    return head + between.join(cards) + tail
