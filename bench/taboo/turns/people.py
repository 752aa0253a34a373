"""This module sorts the real recordings by person, and cuts their talk into clues and guesses."""

import csv
import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

from audio.lexicon import lexicon_for
from audio.samples import SAMPLE_RATE
from bench.common.real_samples import read_sound
from bench.common.real_talk import TalkClip, clips, is_card_word
from simulator.sound.alignment import TimedWord
from simulator.sound.voices import trim
from simulator.taboo.phrases import Phrase, aligned_phrase

# Their publishers name no readers, so these groups are model-labelled. Resemblyzer's prints of a
# group's clips have a cosine of 0.84 or more, and those of two groups 0.74 or less. The two clips
# that fall between are left out.
_SAME_READER = {
    "en": ("000", "001 005 008", "002 003 004", "007 009"),
    "pt": ("000 007", "001 002 008", "003", "004 006 009"),
}
_UNNAMED, _LEARNERS = "unknown", "so762"
_CLUE_S = 1.7  # Talk with no pause in it is cut into phrases of about this length.
_SHORTEST_CLUE_S = 0.7
_LONG_PAUSE_S, _PAUSE_S = 0.4, 0.05
_SHORTEST_SLIP_S = 0.25
_SHORTEST_GUESS_S = 0.4  # A quicker word is too slurred to stand without its sentence.
_LONGEST_GUESS_S = 1.5
_LEAST_SPEAKER_S = 4.5


@dataclass(frozen=True, eq=False)
class Snippet:
    """The phrase has each of its `card_words` whole. Snippets of one `source` share their sound."""

    phrase: Phrase
    card_words: Sequence[str]
    source: int


@dataclass(frozen=True, eq=False)
class Person:
    """The `bare_words` are the `guesses` without their neighbours, and so harder to know.

    A learner may not have said the words of their transcript, which is only their prompt.
    """

    name: str
    clues: Sequence[Snippet]
    guesses: Sequence[Snippet]
    bare_words: Sequence[Snippet]
    is_learner: bool

    @property
    def can_be_speaker(self) -> bool:
        seconds = sum(each.phrase.seconds for each in self.clues)
        return seconds >= _LEAST_SPEAKER_S and not self.is_learner


@functools.cache
def people(real: Path, language: str) -> list[Person]:
    talk: dict[str, list[Phrase]] = {}
    for clip in clips(real, language):
        if name := _reader_of(clip):
            phrase = aligned_phrase(clip.sound, " ".join(clip.words), language)
            talk.setdefault(name, []).append(phrase)
    if language == "en":
        folder = real / "audio" / "conversation"
        talk["one-talker"] = list(_one_talker(folder))
        for name, phrase in _telephone(folder):
            talk.setdefault(name, []).append(phrase)
    everyone = (_person(name, phrases, language) for name, phrases in talk.items())
    return [person for person in everyone if person.clues and person.guesses]


@functools.cache
def lone_words(real: Path) -> list[Snippet]:
    """Each is an English word that someone says by itself, and nobody says two."""
    return [
        Snippet(aligned_phrase(trim(read_sound(path)), word, "en"), [word], -1)
        for path in sorted((real / "audio" / "words").glob("*/*.flac"))
        for word in [path.parent.name]
    ]


def _reader_of(clip: TalkClip) -> str | None:
    corpus, _, number = clip.path.stem.rpartition("-")
    if corpus.startswith("fleurs"):
        groups = (group for group in _SAME_READER[clip.language] if number in group.split())
        return next((f"{corpus}-{group.split()[0]}" for group in groups), None)
    return clip.path.stem if clip.speaker.endswith(_UNNAMED) else clip.speaker


def _one_talker(folder: Path) -> Iterator[Phrase]:
    grid = (folder / "one-talker.TextGrid").read_text(encoding="utf-8").split("item [2]")[0]
    found = re.findall(r'xmin = (\S+)\s+xmax = (\S+)\s+text = "(.*)"', grid)
    words = [TimedWord(text, float(start), float(end)) for start, end, text in found]
    sound = read_sound(folder / "one-talker.flac")
    # One word has no label, so the talk is broken there.
    for is_labelled, run in groupby(words, key=lambda word: word.text != ""):
        if is_labelled:
            yield Phrase(sound, tuple(word for word in run if word.text != "sil"))


def _telephone(folder: Path) -> Iterator[tuple[str, Phrase]]:
    """Yields each run of words that is said while only one of the two talks."""
    with (folder / "turns.tsv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.reader(file, delimiter="\t") if row[0] == "telephone.flac"]
    starts, ends = np.array([row[1:3] for row in rows], float).T
    sound = read_sound(folder / "telephone.flac")
    for row in (folder / "telephone.stm").read_text(encoding="utf-8").splitlines():
        _, _, name, *span, text = row.split(maxsplit=5)
        began, ended = map(float, span)
        said = sound[round(began * SAMPLE_RATE) : round(ended * SAMPLE_RATE)]
        words = aligned_phrase(said, text, "en").words
        talkers = [np.sum((starts < began + w.end) & (began + w.start < ends)) for w in words]
        for count, run in groupby(zip(words, talkers, strict=True), key=lambda pair: pair[1]):
            if count == 1:
                yield f"telephone-{name}", Phrase(said, tuple(word for word, _ in run))


def _person(name: str, talk: Sequence[Phrase], language: str) -> Person:
    lexicon, clues, guesses, bare_words = lexicon_for(language), [], [], []
    spans = ((phrase, *span) for phrase in talk for span in _clue_spans(phrase.words, language))
    for source, (phrase, first, stop) in enumerate(spans):
        whole, words = [], phrase.words
        for place in range(first, stop):
            text, start, end = words[place]
            if not (is_card_word(text, language) and lexicon.is_known(text)):
                continue
            is_cut = any(
                edge in (place, place + 1) and _pause_before(words, edge) < _PAUSE_S
                for edge in (first, stop)
            )
            whole += [text] if end - start >= _SHORTEST_SLIP_S and not is_cut else []
            guess = phrase.cut(*_guess_span(words, place))
            if end - start >= _SHORTEST_GUESS_S and guess.seconds <= _LONGEST_GUESS_S:
                guesses.append(Snippet(guess, [text], source))
                bare_words.append(Snippet(phrase.cut(place, place + 1), [text], source))
        if words[stop - 1].end - words[first].start >= _SHORTEST_CLUE_S:
            clues.append(Snippet(phrase.cut(first, stop), whole, source))
    return Person(name, clues, guesses, bare_words, name.startswith(_LEARNERS))


def _clue_spans(words: Sequence[TimedWord], language: str) -> Iterator[tuple[int, int]]:
    """Talk is cut at each long pause, and between those before a small word if there is one."""
    is_small = lexicon_for(language).is_small
    breaks = [n for n in range(len(words) + 1) if _pause_before(words, n) >= _LONG_PAUSE_S]
    for first, stop in pairwise(breaks):
        start, end = words[first].start, words[stop - 1].end
        cuts = {first, stop}
        for t in np.linspace(start, end, max(round((end - start) / _CLUE_S), 1) + 1)[1:-1]:
            costs = {
                n: abs(words[n].start - t) - _pause_before(words, n) - 0.3 * is_small(words[n].text)
                for n in range(first + 1, stop)
            }
            cuts.add(min(costs, key=costs.__getitem__, default=first))
        yield from pairwise(sorted(cuts))


def _guess_span(words: Sequence[TimedWord], place: int) -> tuple[int, int]:
    """A word that is cut from its neighbour is hard to know, so it keeps any that runs into it."""
    before, after = (_pause_before(words, n) < _PAUSE_S for n in (place, place + 1))
    return place - before, place + 1 + after


def _pause_before(words: Sequence[TimedWord], place: int) -> float:
    return words[place].start - words[place - 1].end if 0 < place < len(words) else np.inf
