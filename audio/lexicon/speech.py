"""A voice's latest words, worked out once into all that their newest word completes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from audio.lexicon.entries import Words, namings_of, readings_of, spellings_of, union
from audio.lexicon.language import Language
from audio.lexicon.spelling import fold, key, words_of

MOST_TOKENS = 8


@dataclass(frozen=True)
class Stretch:
    """The last few tokens: as `heard`, and as `words` with hyphens and digits resolved."""

    heard: str
    words: Words
    joined: str
    # "be at" is not "beat", and "a gente" is not "agente".
    is_plain_speech: bool
    is_spelled: bool
    has_clitic: bool

    @property
    def may_be_inflected(self) -> bool:
        """Whether `joined` is worth looking up as one word that was cut in two or hyphenated."""
        return not self.is_plain_speech and (len(self.words) <= 2 or " " not in self.heard)


@dataclass(frozen=True)
class Speech:
    """`stretches` go from short to long. The roots are of the newest token's content words."""

    stretches: tuple[Stretch, ...]
    roots: frozenset[str]
    held_roots: frozenset[str]
    cues: frozenset[str]
    banned_phrase: str | None


def read_speech(said: Sequence[str], language: Language) -> Speech:
    if not said or not words_of(said[-1]):
        return Speech((), frozenset(), frozenset(), frozenset(), None)
    tails = [said[-length:] for length in range(1, min(len(said), MOST_TOKENS) + 1)]
    newest = words_of(language.without_clitics(said[-1].lower()))
    content = [
        naming
        for word in newest
        for naming in namings_of(word, language)
        if not language.is_small(naming)
    ]
    held = [part for word in content for part in language.parts(word)]
    if len(newest) > 1:
        held += content
    stretches = tuple(stretch for tail in tails for stretch in _stretches(tail, language))
    roots = union(language.roots(word, False) for word in content)
    held_roots = union(language.roots(word, True) for word in held) - language.auxiliaries
    cues = roots | held_roots | union(_cues(stretch, language) for stretch in stretches)
    return Speech(
        stretches, roots, held_roots, cues | language.in_full(cues), _banned_phrase(tails, language)
    )


def _cues(stretch: Stretch, language: Language) -> frozenset[str]:
    cues = language.roots(stretch.words[-1], False) | {key(stretch.joined)}
    return cues | language.roots(stretch.joined, False) if stretch.may_be_inflected else cues


def _stretches(tokens: Sequence[str], language: Language) -> list[Stretch]:
    heard = " ".join(tokens)
    written = words_of(heard)
    bare = words_of(" ".join(language.without_clitics(token.lower()) for token in tokens))
    is_spelled = all(len(piece) == 1 for word in written for piece in word.split("."))
    if len(written) == 2 and all(word in language.small_words for word in written):
        is_spelled = False
    is_plain_speech = (
        len(tokens) > 1
        and not is_spelled
        and any(map(language.is_small, written))
        and all(map(language.is_known, written))
    )
    return [
        Stretch(heard, words, joined, is_plain_speech, is_spelled, version != written)
        for version in ([written] if bare == written else [written, bare])
        for words in readings_of(version, language)
        for joined in spellings_of(words, language)
    ]


def _banned_phrase(tails: Sequence[Sequence[str]], language: Language) -> str | None:
    for tail in tails:
        heard = " ".join(tail)
        if re.fullmatch(language.banned_phrases, fold(heard).replace("-", " ")):
            return heard
    return None
