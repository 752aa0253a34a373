"""Are a card's words heard in real speech, and only when they are in it? And how soon?"""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
from scipy import signal

from audio.backends.likeness import likeness
from audio.backends.whisper.dictation import WhisperDictation
from audio.backends.whisper.transcriber import Transcriber, Transcript
from audio.dictation.ear import TurnFocus, TurnListener
from audio.lexicon import LANGUAGES, lexicon_for
from audio.samples import SAMPLE_RATE, Floats
from bench.common.real_samples import read_sound
from bench.common.real_talk import TalkClip, clips
from bench.common.shares import Rows, share
from engine.taboo.cards import Card
from engine.taboo.clues import SURE_CONFIDENCE
from engine.taboo.events import Noise, Said
from referee.games.taboo.decks import SIDES, shipped_deck
from simulator.sound.noises import gain, rms

BLOCK_S = 0.02
CARDS_AT_ONCE = 10  # so that five minutes of speech are fifty of play
BABBLE_DB = -10.0
_PADDING_S = 0.5
_PHRASE_WORDS = 4


class CachingRecogniser(Transcriber):
    """A clip is heard with several cards, and its plain transcripts do not depend on them."""

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._known: dict[int, Transcript] = {}

    def transcribe(self, clip: Floats) -> Transcript:
        if (key := hash(clip.tobytes())) not in self._known:
            self._known[key] = super().transcribe(clip)
        return self._known[key]


def listen(
    sound: Floats, card: Card, language: str, transcriber: Transcriber, is_live: bool = False
) -> Iterator[tuple[float, Said | Noise]]:
    """Each with the time when it was known. If it `is_live`, sound runs on while the ear thinks."""
    ear, focus = (
        TurnListener(WhisperDictation(transcriber), lexicon_for(language), {}),
        TurnFocus(1, "", card),
    )
    now, fed, step = 0.0, 0, round(BLOCK_S * SAMPLE_RATE)
    while fed < len(sound):
        began, until = perf_counter(), max(fed + step, round(now * SAMPLE_RATE) // step * step)
        ear.add(fed / SAMPLE_RATE, sound[fed:until])
        fed, found = until, ear.listen(focus)
        now = max(now, fed / SAMPLE_RATE) + (perf_counter() - began) * is_live
        yield from ((now, each) for each in found)
    yield from ((now, each) for each in ear.finish())


def quiet_rows(options: Namespace) -> Rows:
    return _rows(options, is_noisy=False)


def noisy_rows(options: Namespace) -> Rows:
    return _rows(options, is_noisy=True)


def delay_rows(options: Namespace) -> Rows:
    """One word in each clip's card at a time would take hours, so six share it, as on a card."""
    delays, seconds, began, transcriber = [], 0.0, process_time(), Transcriber("en")
    for clip in (each for each in clips(options.real, "en") if each.times and each.card_words):
        card, sound = _card(clip.card_words[:: len(clip.card_words) // 6 + 1]), _padded(clip.sound)
        heard = list(listen(sound, card, "en", transcriber, is_live=True))
        seconds += len(sound) / SAMPLE_RATE
        for word in card.entries:
            end = _PADDING_S + next(end for text, _, end in clip.times if text == word)
            sure = (at for at, sure in _hits(heard, word, "en") if sure >= SURE_CONFIDENCE)
            delays += [at - end for at in sure][:1]
    yield "From a word's end to the call, median", f"{np.median(delays):.2f} s of {len(delays)}"
    yield "  nine in ten within", f"{np.percentile(delays, 90):.2f} s"
    yield "Share of a core", f"{(process_time() - began) / seconds:.0%}"


def _rows(options: Namespace, is_noisy: bool) -> Rows:
    for language in LANGUAGES:
        counts, notes = Counter[str](), []
        for number, clip in enumerate(clips(options.real, language)):
            rng = np.random.default_rng([options.first_seed, number])
            sound = _padded(clip.sound)
            sound = _in_a_cafe(sound, options.real, rng) if is_noisy else sound
            notes += _score(clip, sound, rng, counts)
        minutes = counts["samples"] / SAMPLE_RATE / 60
        yield f"{language}: card words buzzed", share(counts["sure"], counts["words"])
        yield "  buzzed or suggested", share(counts["likely"], counts["words"])
        for group in sorted(key[9:] for key in counts if key.startswith("words of ")):
            yield (
                f"  buzzed in {group}",
                share(counts[f"sure of {group}"], counts[f"words of {group}"]),
            )
        played = minutes * CARDS_AT_ONCE
        yield "  false buzzes, shipped cards", f"{counts['false shipped']} in {played:.0f} min"
        yield (
            "  false buzzes, cards of sound-alikes",
            f"{counts['false alike']} in {minutes:.1f} min",
        )
        yield "  noises suggested", counts["noises"]
        yield from ((note, "") for note in notes if options.misses)


def _score(
    clip: TalkClip, sound: Floats, rng: np.random.Generator, counts: Counter[str]
) -> list[str]:
    language, transcriber, notes = clip.language, CachingRecogniser(clip.language), []
    group = clip.path.name.split("-")[0]
    heard = list(listen(sound, _card(clip.card_words or ["-"]), language, transcriber))
    written = " ".join(each.word for _, each in heard if isinstance(each, Said))
    counts.update(samples=len(sound), noises=sum(isinstance(each, Noise) for _, each in heard))
    for word in clip.card_words:
        best = max((sure for _, sure in _hits(heard, word, language)), default=0)
        marks = {"words": 1, "sure": best >= SURE_CONFIDENCE, "likely": best > 0}
        counts.update(marks | {f"{name} of {group}": mark for name, mark in marks.items()})
        notes += [f"missed {word} ({best}): {written}"] * (best < SURE_CONFIDENCE)
    for kind, words in _absent_words(clip, rng).items():
        heard = list(listen(sound, _card(words), language, transcriber))
        false = [
            word
            for word in dict.fromkeys(words)
            if any(sure >= SURE_CONFIDENCE for _, sure in _hits(heard, word, language))
        ]
        counts[f"false {kind}"] += len(false)
        notes += [f"false {word} ({kind}): {' '.join(clip.words)}" for word in false]
    return notes


def _absent_words(clip: TalkClip, rng: np.random.Generator) -> dict[str, list[str]]:
    """Those of some cards by chance, and the six of all the deck that sound most like the clip."""
    lexicon = lexicon_for(clip.language)
    deck = [card for side in SIDES for card in shipped_deck(clip.language, side)]

    def is_absent(card: Card) -> bool:
        ends = range(1, len(clip.words) + 1)
        return not any(lexicon.breach(clip.words[:end][-_PHRASE_WORDS:], card) for end in ends)

    def first(cards: Sequence[Card], count: int) -> list[str]:
        absent = filter(is_absent, cards)
        return [entry for _ in range(count) for entry in next(absent).entries]

    said = clip.card_words or clip.words
    alike = sorted(deck, key=lambda card: -max(likeness(word, card.target) for word in said))
    return {
        "shipped": first([deck[place] for place in rng.permutation(len(deck))], CARDS_AT_ONCE),
        "alike": first([Card(card.target, ()) for card in alike], 6),
    }


def _hits(
    heard: Sequence[tuple[float, Said | Noise]], entry: str, language: str
) -> Iterator[tuple[float, float]]:
    """When it was heard, or a word akin to it, and how surely."""
    words = [(at, each) for at, each in heard if isinstance(each, Said)]
    for place, (at, said) in enumerate(words):
        phrase = [each.word for _, each in words[: place + 1][-_PHRASE_WORDS:]]
        if (breach := lexicon_for(language).breach(phrase, Card(entry, ()))) and breach.word:
            yield at, said.confidence


def _card(words: Sequence[str]) -> Card:
    return Card(words[0], tuple(words[1:]))


def _padded(sound: Floats) -> Floats:
    return np.pad(sound, (round(_PADDING_S * SAMPLE_RATE), SAMPLE_RATE))


def _in_a_cafe(sound: Floats, real: Path, rng: np.random.Generator) -> Floats:
    """Through a real room's echo, over real babble."""
    noises = real / "audio" / "noise"
    echoing = signal.oaconvolve(sound, read_sound(noises / "rir-1.flac"))[: len(sound)]
    echoing *= rms(sound) / rms(echoing)
    babble = read_sound(noises / "babble.flac")
    babble = np.resize(np.roll(babble, rng.integers(len(babble))), len(sound))
    return np.asarray(echoing + babble * rms(sound) / rms(babble) * gain(BABBLE_DB), np.float32)
