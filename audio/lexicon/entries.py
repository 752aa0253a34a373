"""A card's entry is worked out once here, into all that it can be matched by."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, product

from audio.lexicon.language import Language
from audio.lexicon.spelling import bare_forms, key, spoken_forms, words_of

MOST_READINGS = 32

Words = tuple[str, ...]


@dataclass(frozen=True)
class CardEntry:
    """`readings` are the ways to say it whole; `parts` are the roots of the words within it.

    Speech that has none of its `triggers` cannot hit it, which spares nearly every comparison.
    """

    readings: tuple[Words, ...]
    keys: frozenset[str]
    lemmas: frozenset[str]
    roots: frozenset[str]
    parts: frozenset[str]
    initials: frozenset[str]
    triggers: frozenset[str]


def read_entry(text: str, language: Language) -> CardEntry:
    written = [words_of(form) for form in spoken_forms(text)]
    readings = tuple(reading for words in written for reading in readings_of(words, language))
    wholes = [whole for reading in readings for whole in spellings_of(reading, language)]
    bare = [words_of(form) for form in bare_forms(text)]
    roots = union(language.roots(whole, True) for whole in wholes)
    parts = union(_parts(words, language) for words in bare)
    initials = union(_initials(words, language) for words in bare)
    within = union(language.roots(word, True) for reading in readings for word in reading)
    return CardEntry(
        readings=readings,
        keys=frozenset(map(key, wholes)),
        lemmas=union(language.lemmas(whole, True) for whole in wholes),
        roots=roots,
        parts=parts,
        initials=initials,
        triggers=roots | parts | initials | within | language.in_full(roots | parts),
    )


def spellings_of(words: Words, language: Language) -> list[str]:
    """Returns the words run together: "mini saia" is "minisaia", and "minissaia" too."""
    spellings = ["".join(words)]
    if len(words) == 2:
        spellings.append(language.run_together(*words))
    return list(dict.fromkeys(spellings))


def readings_of(words: Sequence[str], language: Language) -> list[Words]:
    """Returns the words as written, and with their digits and signs read out."""
    choices = [
        [language.conjunction, word] if word in "&+" else [word, *language.number_names(word)]
        for word in words
    ]
    return [tuple(" ".join(choice).split()) for choice in islice(product(*choices), MOST_READINGS)]


def with_number_names(word: str, language: Language) -> list[str]:
    """Returns the word and, if it is a number, those of its names that are one word."""
    return [word, *(name for name in language.number_names(word) if " " not in name)]


def union(sets: Iterable[Iterable[str]]) -> frozenset[str]:
    return frozenset().union(*sets)


def _parts(words: Sequence[str], language: Language) -> frozenset[str]:
    parts = [part for word in words for part in language.parts(word)]
    if len(words) > 1:
        parts += [name for word in words for name in with_number_names(word, language)]
    roots = union(language.roots(part, True) for part in parts if not language.is_small(part))
    return roots - language.auxiliaries


def _initials(words: Sequence[str], language: Language) -> set[str]:
    content = [word for word in words if not language.is_small(word)]
    if len(content) < 2 or not all(word[0].isalpha() for word in content):
        return set()
    return {key("".join(word[0] for word in chosen)) for chosen in (words, content)}
