"""How large a deck may be. Each limit is far above real decks, and keeps a refusal quick."""

MOST_BYTES = 10_000_000
MOST_CARDS = 50_000
MOST_ROWS = MOST_CARDS + 10  # with titles and a header
MOST_ENTRY_LETTERS = 200
MOST_LINES = 500_000
MOST_BLOCK_LINES = 200_000  # where a card takes several
MOST_COLUMNS = 16_384  # as in a spreadsheet
MOST_PIECES = 1_000_000  # cells, JSON values or XML elements
MOST_NESTING_LEVELS = 32
MOST_UNPACKED_BYTES = 50_000_000
MOST_WARNINGS = 30

# Not a limit: where a shape is in doubt, a longer list is not taken for one card.
MOST_LIKELY_ENTRIES = 12


class Refusal(Exception):
    """Why a file is no deck, and the mend. The reader adds the file's name."""


def too_large(limit: str) -> Refusal:
    return Refusal(f"this is too large for a deck (over {limit}). Split it into smaller decks.")


def too_deep() -> Refusal:
    return Refusal(
        f"this is nested too deeply for a deck (over {MOST_NESTING_LEVELS} levels). "
        "Save the cards as a plain list."
    )
