"""How well is the top card named in photographs: by its print, and when it was taught?"""

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import cv2

from bench.common.shares import Rows, share
from bench.games.filmed import run_referee
from simulator.artwork.tacocat_cards import NOVEL_FONT_NAMES, NOVEL_STYLES, choose_style
from simulator.common.seeds import random_stream
from simulator.filming.pile_photo import FLAWS, pile_photo
from simulator.scripts.acts import CARD_NAMES

PHOTOS_A_DECK = 40
FLAW_SHARE = 0.4  # of the photographs, for each flaw
FIRST_REPORT_SEED = 1000
REAL_DECKS = ("dodelido", "uno")

Answer = tuple[str | None, str | None]  # the truth, and what the referee said


def printed_rows(seeds: Sequence[int], with_misses: bool) -> Rows:
    """Each seed is a deck. Its photographs go to one command, as a game shows one deck."""
    decks = {seed: _deck(seed) for seed in seeds}
    if len({choose_style(deck).font for deck in decks.values()}) == 1 < len(decks) - 2:
        yield "Install more of these fonts", ", ".join(NOVEL_FONT_NAMES)
    answers = {seed: _read_deck(seed, deck, is_taught=False) for seed, deck in decks.items()}
    yield from _score("Named by print or memory", (a for own in answers.values() for a in own))
    for seed, own in answers.items() if with_misses else ():
        yield from ((f"  {seed} {n}", each) for n, each in enumerate(own) if each[0] != each[1])


def taught_rows(seeds: Sequence[int]) -> Rows:
    """Measure cards with no print, each taught by one picture in other light and on any colour."""
    answers = (each for seed in seeds for each in _read_deck(seed, _deck(seed), is_taught=True))
    yield from _score("Named as taught", answers)


def real_rows(real: Path) -> Rows:
    for deck in REAL_DECKS:
        folder = real / "cards" / deck
        yield from _score(f"{deck}: named", read_real_deck(folder))
        strangers = [each for card in _cards(folder) for each in read_real_deck(folder, card)]
        named = sum(said is not None for _, said in strangers)
        yield "  named though that card was not taught", share(named, len(strangers))


def read_real_deck(folder: Path, untaught: str | None = None, every: int = 1) -> list[Answer]:
    """With `untaught`, that card alone is shown, and the others are taught."""
    pictures = sorted((folder / "test").glob(f"{untaught or '*'}/*.jpg"))[::every]
    with tempfile.TemporaryDirectory() as taught:
        for card in _cards(folder):
            if card != untaught:
                shutil.copytree(folder / "teach" / card, Path(taught, card))
        said = run_referee("cards", "--taught", taught, *pictures)
    return [(path.parent.name, each["card"]) for path, each in zip(pictures, said, strict=True)]


def _cards(folder: Path) -> list[str]:
    return sorted(path.name for path in (folder / "teach").iterdir())


def _deck(seed: int) -> int:
    return NOVEL_STYLES[seed] if seed >= FIRST_REPORT_SEED else seed


def _read_deck(seed: int, deck: int, is_taught: bool) -> list[Answer]:
    rng, first = random_stream(seed, "photographs"), 100 * seed
    with tempfile.TemporaryDirectory() as scratch:
        folder, truths = Path(scratch), {}
        for number in range(PHOTOS_A_DECK):
            flaws = tuple(flaw for flaw in FLAWS if rng.random() < FLAW_SHARE)
            path = folder / f"{number}.png"
            picture, truths[path] = pile_photo(
                first + number, deck=deck, has_print=not is_taught, flaws=flaws
            )
            cv2.imwrite(str(path), picture)
        for number, card in enumerate(CARD_NAMES if is_taught else (), first + PHOTOS_A_DECK):
            (folder / "taught" / card).mkdir(parents=True)
            picture, _ = pile_photo(number, top=card, deck=deck, has_print=False, most_cards=1)
            cv2.imwrite(str(folder / "taught" / card / "1.png"), picture)
        options = ["--taught", str(folder / "taught")] if is_taught else []
        said = run_referee("cards", *options, *truths)
    return [(truth, each["card"]) for truth, each in zip(truths.values(), said, strict=True)]


def _score(title: str, answers: Iterable[Answer]) -> Rows:
    counts = Counter("right" if said == truth else said and "wrong" for truth, said in answers)
    yield title, share(counts["right"], counts.total())
    yield "  as another card", counts["wrong"]
