"""Sets how large a deck may be. Each limit is far above real decks, and keeps a refusal quick."""

from referee.games.taboo.decks.messages import DeckError, Message

MOST_BYTES = 10_000_000
MOST_CARDS = 50_000
MOST_LOOSE_LETTERS = 1_000_000  # JSON with comments or bare keys is parsed slowly.
MOST_ENTRY_LETTERS = 200
MOST_LINES = 500_000
MOST_BLOCK_LINES = 200_000  # This holds where a card takes several.
MOST_COLUMNS = 16_384
MOST_PIECES = 1_000_000  # These are cells, JSON values or XML elements.
MOST_NESTING_LEVELS = 32
MOST_UNPACKED_BYTES = 50_000_000

# This is no limit. Where a shape is in doubt, a longer list is not taken for one card.
MOST_LIKELY_ENTRIES = 12


def too_large(most: int, unit: str) -> DeckError:
    return DeckError("too_large", most=most, unit=Message(unit))


def too_deep() -> DeckError:
    return DeckError("too_deep", most=MOST_NESTING_LEVELS)


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_CARDS + 10:  # Titles and a header may come on top.
        raise too_large(MOST_CARDS, "unit.cards")
    if columns > MOST_COLUMNS:
        raise too_large(MOST_COLUMNS, "unit.columns")
    if rows * columns > MOST_PIECES:
        raise too_large(MOST_PIECES, "unit.cells")
