"""Are public Taboo decks read as their notes say?"""

import csv
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from bench.common.shares import Rows, share
from referee.errors import BadInput
from referee.games.taboo.decks import read_deck


def real_rows(real: Path) -> Rows:
    decks = expected_decks(real)
    faults = {deck["file"]: differences(real, deck) for deck in decks}
    yield "Decks read as expected", share(sum(not each for each in faults.values()), len(decks))
    yield "  cards in those", sum(int(deck["cards"]) for deck in decks if not faults[deck["file"]])
    yield from ((f"  {name}", "; ".join(each)) for name, each in faults.items() if each)


def expected_decks(real: Path) -> list[dict[str, str]]:
    with (real / "decks" / "expected.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def differences(real: Path, deck: Mapping[str, str]) -> list[str]:
    try:
        cards = read_deck(real / "decks" / deck["file"], lambda _: None)
    except BadInput as error:
        return [str(error)]
    entries = [entry for card in cards for entry in card.entries]
    sizes = {int(n): int(count) for n, count in re.findall(r"(\d+) \(x(\d+)\)", deck["quirks"])}

    def stated(quirk: str) -> int:
        match = re.search(rf"{quirk}[^:;]*: (\d+)", deck["quirks"])
        return int(match[1]) if match else 0

    checks = {
        "cards": (len(cards), int(deck["cards"])),
        "first target": (cards[0].target, deck["first_target"]),
        "first forbidden words": ("|".join(cards[0].forbidden), deck["first_forbidden"]),
        "cards by size": (dict(Counter(len(card.forbidden) for card in cards)), sizes),
        "repeats": (
            len(cards) - len({card.target.lower() for card in cards}),
            stated("repeated targets"),
        ),
        "phrases": (sum(" " in entry for entry in entries), stated("multi-word entries")),
        "slashes": (sum("/" in entry for entry in entries), stated("entries with a slash")),
    }
    return [f"{name}: {read}, not {due}" for name, (read, due) in checks.items() if read != due]
