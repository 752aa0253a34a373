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
    Only its `spellings`, and the `forms` that they lead to, keep their accents.
    """

    readings: tuple[Words, ...]
    spellings: frozenset[str]
    forms: frozenset[str]
    keys: frozenset[str]
    lemmas: frozenset[str]
    roots: frozenset[str]
    parts: frozenset[str]
    initials: frozenset[str]
    triggers: frozenset[str]
    last_sounds: frozenset[str]


def read_entry(text: str, language: Language) -> CardEntry:
    written = [words_of(form) for form in spoken_forms(text)]
    readings = tuple(reading for words in written for reading in readings_of(words, language))
    wholes = [whole for reading in readings for whole in spellings_of(reading, language)]
    bare = [words_of(form) for form in bare_forms(text)]
    roots = union(language.roots(whole, True) for whole in wholes)
    parts = union(_parts(words, language) for words in bare)
    initials = union(_initials(words, language) for words in bare)
    within = union(language.roots(word, True) for reading in readings for word in reading)
    spellings = frozenset(wholes).union(*readings)
    return CardEntry(
        readings=readings,
        spellings=spellings,
        forms=union(language.forms(spelling, True) for spelling in spellings),
        keys=frozenset(map(key, wholes)),
        lemmas=union(language.lemmas(whole, True) for whole in wholes),
        roots=roots,
        parts=parts,
        initials=initials,
        triggers=roots | parts | initials | within | language.in_full(roots | parts),
        last_sounds=union(language.sounds(words[-1]) for words in readings),
    )


def spellings_of(words: Words, language: Language) -> list[str]:
    """Returns the words run together: "mini saia" is "minisaia", and "minissaia" too."""
    spellings = ["".join(words)]
    if len(words) == 2:
        spellings.append(language.run_together(*words))
    return list(dict.fromkeys(spellings))


def readings_of(words: Sequence[str], language: Language) -> list[Words]:
    """Returns the words as written, and as they are read out."""
    if len(words) == 1:
        return [tuple(name.split()) for name in language.aloud(words[0]).names]
    choices = map(language.names_in_phrase, words)
    return [tuple(" ".join(choice).split()) for choice in islice(product(*choices), MOST_READINGS)]


def held_by(words: Sequence[str], language: Language) -> list[str]:
    """Returns the words that are said within these: "200" holds "hundred"."""
    spoken = (language.aloud(word, 1 < n == len(words)) for n, word in enumerate(words, 1))
    return [held for word in spoken for held in word.holds]


def union(sets: Iterable[Iterable[str]]) -> frozenset[str]:
    return frozenset().union(*sets)


def _parts(words: Sequence[str], language: Language) -> frozenset[str]:
    held = held_by(words, language)
    parts = [part for word in held for part in language.parts(word)]
    if len(words) > 1 or any(language.aloud(word).is_several for word in words):
        parts += held
    roots = union(language.roots(part, True) for part in parts if not language.is_small(part))
    return roots - language.auxiliaries


def _initials(words: Sequence[str], language: Language) -> set[str]:
    content = [word for word in words if not language.is_small(word)]
    if len(content) < 2 or not all(word[0].isalpha() for word in content):
        return set()
    return {key("".join(word[0] for word in chosen)) for chosen in (words, content)}
