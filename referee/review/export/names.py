"""Chooses what an export calls each player. No two look alike, whatever fonts are missing."""

from collections.abc import Sequence

from referee.errors import Warn
from referee.review.export.pen import Pen, can_write, shortened
from referee.review.export.shapes import INK, blank
from referee.review.export.text_runs import letters_of

_MOST_LETTERS = 28
_PEN = Pen(16, INK)
_NARROWEST_LABEL_PX = 7 * _PEN.size
_NO_FONT = "The computer that made this could not write every name in full."
_NUMBERS = "A number is the player's place in the turn order."


def names_of(players: Sequence[str], warn: Warn) -> tuple[dict[str, str], str]:
    """Returns the names, and a note for the export itself, since the page shows no warnings."""
    names = {player: _written(player) or _by_seat(player, players) for player in players}
    numbered: set[str] = set()
    while alike := _alike(names) - numbered:
        names |= {player: f"{names[player]} ({players.index(player) + 1})" for player in alike}
        numbered |= alike
    lacking = [player for player in players if not all(map(can_write, letters_of(player)))]
    for player in players:
        called = f"is called {names[player]} in the export"
        if player in lacking:
            warn(f'This computer has no usable font for all of "{player}", who {called}.')
        elif player in numbered:
            warn(f'"{player}" would look like another player, and {called}.')
    has_numbers = numbered or any(names[each] == _by_seat(each, players) for each in lacking)
    notes = [_NO_FONT] * bool(lacking) + [_NUMBERS] * bool(has_numbers)
    return names, " ".join(notes)


def _written(player: str) -> str:
    """An emoji that cannot be drawn is left out, but a name that lacks a letter is not the name."""
    letters = letters_of(player)
    name = " ".join("".join(filter(can_write, letters)).split())
    is_whole = all(can_write(letter) for letter in letters if letter[0].isalnum())
    return shortened(name, _MOST_LETTERS) if is_whole else ""


def _by_seat(player: str, players: Sequence[str]) -> str:
    return f"Player {players.index(player) + 1}"


def _alike(names: dict[str, str]) -> set[str]:
    """Names are compared as drawn and cut short, since different letters may share a shape."""
    looks = {}
    for player, name in names.items():
        label = blank(_NARROWEST_LABEL_PX, 2 * _PEN.size)
        _PEN.write(label, _PEN.fitted(name, _NARROWEST_LABEL_PX), 0, 1.5 * _PEN.size)
        looks[player] = label.tobytes()
    return {player for player, look in looks.items() if list(looks.values()).count(look) > 1}
