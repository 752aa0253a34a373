"""A voice's latest words are worked out once here, into all that the newest one completes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from audio.lexicon.entries import Words, held_by, readings_of, spellings_of, union
from audio.lexicon.language import Language
from audio.lexicon.spelling import fold, key, words_of

MOST_TOKENS = 8


@dataclass(frozen=True)
class WordRun:
    """It holds the last few tokens as `heard`, and as `words` with hyphens and digits resolved."""

    heard: str
    words: Words
    joined: str
    # "be at" is not "beat", and "a gente" is not "agente".
    is_plain_speech: bool
    is_spelled: bool
    has_clitic: bool

    @property
    def may_be_inflected(self) -> bool:
        """Returns whether `joined` may be one word that was cut in two or hyphenated."""
        return not self.is_plain_speech and (len(self.words) <= 2 or " " not in self.heard)


@dataclass(frozen=True)
class LatestWords:
    """`runs` go from short to long. The roots are of the newest token's content words."""

    runs: tuple[WordRun, ...]
    roots: frozenset[str]
    held_roots: frozenset[str]
    triggers: frozenset[str]
    last_sounds: frozenset[str]
    banned_phrase: str | None


def read_latest_words(said: Sequence[str], language: Language) -> LatestWords:
    if not said or not words_of(said[-1]):
        return LatestWords((), frozenset(), frozenset(), frozenset(), frozenset(), None)
    tails = [said[-length:] for length in range(1, min(len(said), MOST_TOKENS) + 1)]
    newest = words_of(language.without_clitics(said[-1].lower()))
    content = [word for word in held_by(newest, language) if not language.is_small(word)]
    held = [part for word in content for part in language.parts(word)]
    if len(newest) > 1 or any(language.aloud(word).is_several for word in newest):
        held += content
    runs = tuple(run for tail in tails for run in _runs(tail, language))
    if unit := language.aloud(words_of(said[-1])[-1]).unit:  # "$20" ends in the word "dollars".
        runs += tuple(replace(run, heard=said[-1]) for run in _runs([unit], language))
    roots = union(language.roots(word, False) for word in content)
    held_roots = union(language.roots(word, True) for word in held) - language.auxiliaries
    triggers = roots | held_roots | union(_triggers(run, language) for run in runs)
    return LatestWords(
        runs,
        roots,
        held_roots,
        triggers | language.in_full(triggers),
        union(language.sounds(run.words[-1]) for run in runs),
        _banned_phrase(tails, language),
    )


def _triggers(run: WordRun, language: Language) -> frozenset[str]:
    triggers = language.roots(run.words[-1], False) | {key(run.joined)}
    return triggers | language.roots(run.joined, False) if run.may_be_inflected else triggers


def _runs(tokens: Sequence[str], language: Language) -> list[WordRun]:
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
        WordRun(heard, words, joined, is_plain_speech, is_spelled, version != written)
        for version in ([written] if bare == written else [written, bare])
        for words in readings_of(version, language)
        if len(tokens) == 1 or not _has_two_numbers_running(words)
        for joined in spellings_of(words, language)
    ]


def _has_two_numbers_running(words: Words) -> bool:
    """Such words count only as they are read out, since "1, 2" is no "12"."""
    return any(a[-1].isdecimal() and b[0].isdecimal() for a, b in pairwise(words))


def _banned_phrase(tails: Sequence[Sequence[str]], language: Language) -> str | None:
    for tail in tails:
        heard = " ".join(tail)
        if re.fullmatch(language.banned_phrases, fold(heard).replace("-", " ")):
            return heard
    return None
