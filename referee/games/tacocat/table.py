"""The table file of Taco Cat adds the edition, the house rules and a start in mid-game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import Field

from engine.errors import SetupError, hint
from engine.house_rules import OFF
from engine.tacocat import EDITIONS, Edition, HouseRules, Setup, Start, edition_for
from referee.files.section import Section, key
from referee.games.slapping.table import SlapKeys, SlapTable
from referee.storage.entry import CHECK_KEY
from referee.tables.table import named_under

UNNAMED_EDITION = "ours"
_CLASSIC = EDITIONS["classic"]
_Text = Annotated[str, Field(min_length=1)]


class EditionKeys(Section):
    where: ClassVar[str] = " in [edition]"

    name: str = key('"ours"', UNNAMED_EDITION)
    chant: list[_Text] = key('a list of text in quotes, such as ["taco", "cat", "goat"]', [])
    cards: list[_Text] | None = key(
        'a list of text in quotes, such as ["taco", "cat", "goat"]', None
    )
    specials: dict[str, _Text] = key(
        'pairs of text in quotes, such as { gorilla = "chest_beat" }', {}
    )
    deck_size: int = key("64", _CLASSIC.deck_size)

    def edition(self) -> Edition:
        chant, cards = tuple(self.chant), tuple(self.chant if self.cards is None else self.cards)
        specials = {**_CLASSIC.specials, **self.specials}
        return Edition(self.name, chant, cards, specials, self.deck_size)


class StartKeys(Section):
    where: ClassVar[str] = " in [start]"

    after: Any = 0.0
    cards: dict[str, Any] = key("{ Ana = 12, Ben = 9 }", {})
    pile: Any = 0
    turn: str | None = key('"Ana"', None)
    word: str | None = key('"goat"', None)
    in_doubt: list[str] = key('["Ana"]', [])

    def start(self, setup: Setup) -> Start:
        players = setup.players
        if (name := next((name for name in self.cards if name not in players), None)) is not None:
            raise SetupError(f'Unknown key "{name}" in the cards of [start]. {hint(name, players)}')
        cards = tuple(self.cards.get(player, setup.cards_each) for player in players)
        turn = players[0] if self.turn is None else self.turn
        word = setup.edition.chant[0] if self.word is None else self.word
        return Start(self.after, cards, self.pile, turn, word, tuple(self.in_doubt))


class TacoCatKeys(SlapKeys):
    edition: EditionKeys | str | None = key('"classic", or as an [edition] section', None)
    enrolled: str | None = key('"our/folder"', None)
    gestures: bool = key("true or false", True)
    check: bool = key("true or false", False)
    start: StartKeys | None = key("a [start] section", None)
    # The house rules check their own values.
    slap_seconds: Any = None
    no_word_seconds: Any = None
    missed_turn_seconds: Any = None
    gesture_seconds: Any = None
    strict_gestures: Any = None
    calls: dict[str, Any] = key('a [calls] section with lines such as flinch = "call"', {})

    def chosen_edition(self) -> Edition:
        if isinstance(given := self.edition, EditionKeys):
            return given.edition()
        if edition := edition_for(self.language) if given is None else EDITIONS.get(given):
            return edition
        if given is not None:
            raise SetupError(f'There is no edition "{given}". {hint(given, EDITIONS)}')
        raise SetupError(
            f'No chant is known for language "{self.language}". Use "en", "pt" or "de", '
            "or give the chant in an [edition] section."
        )


@dataclass(frozen=True)
class TacoCatTable(SlapTable[Setup]):
    @property
    def enrolled(self) -> Path | None:
        return self.folders.get("enrolled")

    @property
    def is_check(self) -> bool:
        """In a check of the table every slap is a race, and nothing else is ruled."""
        return bool(self.document.get(CHECK_KEY))

    @property
    def checks_gestures(self) -> bool:
        return self.setup.house.gestures and not self.is_check

    @property
    def looks_for_peeks(self) -> bool:
        return self.setup.house.calls["peek"] != OFF and not self.is_check

    @property
    def copies(self) -> Mapping[Path, Path]:
        from referee.media.named_sounds import take_files  # It loads slow sound libraries.

        takes = take_files(self.enrolled, self.setup.edition.chant) if self.enrolled else {}
        return {**super().copies, **named_under("enrolled", takes.values())}

    def for_a_check(self) -> "TacoCatTable":
        """It has the whole deck, so that no race can be won, and needs no chant."""
        unused = ("deal", "start", "enrolled", "slap_seconds")
        document = {name: value for name, value in self.document.items() if name not in unused}
        return table_from(self.path, document | {CHECK_KEY: True})


def table_from(path: Path, document: Mapping[str, Any]) -> TacoCatTable:
    """Raises SetupError."""
    keys = TacoCatKeys.read(document)
    house = HouseRules(**keys.given(HouseRules))
    setup = Setup(tuple(keys.players), keys.deal, keys.chosen_edition(), house)
    if keys.start:
        setup = replace(setup, start=keys.start.start(setup))
    return TacoCatTable.of(path, document, keys, setup, "enrolled")


def edition_of(document: Mapping[str, Any]) -> Edition:
    """Reads only the "edition" and "language" of a table file. Raises SetupError."""
    own = {name: document[name] for name in ("edition", "language") if name in document}
    return TacoCatKeys.read({"players": [], **own}).chosen_edition()
