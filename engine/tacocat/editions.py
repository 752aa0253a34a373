"""Each edition of the game has its own chant and cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.errors import SetupError
from engine.names import base_language, plain

# Every edition knows them all, so a card from another box needs no setting.
SPECIALS: Mapping[str, str] = {
    "gorilla": "chest_beat",
    "groundhog": "knock",
    "narwhal": "overhead_clap",
    "moose": "overhead_clap",
    "panda": "belly_rub",
    "flapjack": "double_clap",
    "sea_lion": "double_clap",
}

GESTURES = tuple(dict.fromkeys(SPECIALS.values()))

# These movements may lead up to a gesture without being a wrong one.
LEAD_INS: Mapping[str, tuple[str, ...]] = {"knock": ("clap", "double_clap")}


@dataclass(frozen=True)
class Edition:
    """`cards[i]` is the label of the card that matches the spoken word `chant[i]`."""

    name: str
    chant: tuple[str, ...]
    cards: tuple[str, ...]
    specials: Mapping[str, str] = field(default_factory=lambda: dict(SPECIALS), hash=False)
    deck_size: int = 64

    def __post_init__(self) -> None:
        if len(self.chant) < 2 or len(set(self.chant)) < len(self.chant):
            raise SetupError(f'The chant of "{self.name}" needs two or more words, all different.')
        if len(self.cards) != len(self.chant):
            raise SetupError(f'"{self.name}" needs one card label for each word of its chant.')
        if both := next((name for name in self.cards if name in self.specials), None):
            raise SetupError(f'"{both}" is a special card already. Give it another label.')
        if any(name != plain(name) for name in (*self.chant, *self.cards, *self.specials)):
            raise SetupError(f'Write the words and card labels of "{self.name}" in lower case.')

    @property
    def labels(self) -> tuple[str, ...]:
        return (*self.cards, *self.specials)

    @property
    def special_names(self) -> tuple[str, ...]:
        """The special cards' names are spoken so. A word of the chant is not among them."""
        spoken = (label.replace("_", " ") for label in self.specials)
        return tuple(name for name in spoken if name not in self.chant)

    def names_a_special(self, word: str) -> bool:
        return self.place_of(word) is None and self.label_of(word) in self.specials

    def place_of(self, word: str) -> int | None:
        """Returns where `word` stands in the chant, or None for table talk."""
        spoken = plain(word)
        return self.chant.index(spoken) if spoken in self.chant else None

    def label_of(self, card: str) -> str | None:
        """Returns the label for a card's label or printed name, or None for an unknown card."""
        name = plain(card)
        name = name if name in self.labels else name.replace(" ", "_")
        if name in self.labels:
            return name
        return None if (place := self.place_of(card)) is None else self.cards[place]


_CLASSIC = ("taco", "cat", "goat", "cheese", "pizza")
_CHRISTMAS = ("santa", "cookie", "elf", "candy", "snowman")

EDITIONS: Mapping[str, Edition] = {
    edition.name: edition
    for edition in (
        Edition("classic", _CLASSIC, _CLASSIC),
        Edition("portuguese", ("taco", "gato", "cabra", "queijo", "pizza"), _CLASSIC),
        Edition("german", ("taco", "katze", "ziege", "käse", "pizza"), _CLASSIC),
        Edition("christmas", _CHRISTMAS, _CHRISTMAS),
    )
}

_BY_LANGUAGE = {"en": "classic", "pt": "portuguese", "de": "german"}


def edition_for(language: str) -> Edition | None:
    """Returns the usual edition for a language code such as "pt" or "pt-BR"."""
    name = _BY_LANGUAGE.get(base_language(language))
    return None if name is None else EDITIONS[name]


def printed_names(*editions: Edition) -> list[tuple[str, str]]:
    """Returns each card's label and its word in the edition's language, each with the label."""
    labels = [(label, label) for edition in editions for label in edition.labels]
    return labels + [pair for each in editions for pair in zip(each.chant, each.cards, strict=True)]
