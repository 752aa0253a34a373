"""Sets how large a deck may be. Each limit is far above real decks, and keeps a refusal quick."""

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

SAVE_AS = "Save the cards as CSV, XLSX, JSON or plain text."


class DeckError(Exception):
    """The message says why a file is no deck, and the mend. The reader adds the file's name."""


def too_large(limit: str) -> DeckError:
    return DeckError(f"this is too large for a deck (over {limit}). Split it into smaller decks.")


def too_deep() -> DeckError:
    return DeckError(
        f"this is nested too deeply for a deck (over {MOST_NESTING_LEVELS} levels). "
        "Save the cards as a plain list."
    )


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_CARDS + 10:  # Titles and a header may come on top.
        raise too_large(f"{MOST_CARDS:,} cards")
    if columns > MOST_COLUMNS:
        raise too_large(f"{MOST_COLUMNS:,} columns")
    if rows * columns > MOST_PIECES:
        raise too_large(f"{MOST_PIECES:,} cells")
