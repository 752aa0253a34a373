"""Are a card's words heard in real speech, and only when they are in it? And how soon?"""

from argparse import Namespace
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
from scipy import signal

from audio.backends.likeness import likeness
from audio.backends.whisper.dictation import WhisperDictation
from audio.backends.whisper.transcriber import Transcriber, Transcript
from audio.backends.whisper.vocabulary import Tokens
from audio.dictation.ear import TurnFocus, TurnListener
from audio.lexicon import LANGUAGES, lexicon_for
from audio.samples import SAMPLE_RATE, Floats
from bench.common.real_samples import read_sound
from bench.common.real_talk import TalkClip, clips, free_talk
from bench.common.shares import Rows, share
from engine.taboo.cards import Card
from engine.taboo.clues import SURE_CONFIDENCE
from engine.taboo.events import Noise, Said
from referee.games.taboo.decks import SIDES, shipped_deck
from simulator.sound.alignment import written_words
from simulator.sound.noises import gain, rms

BLOCK_S = 0.02
CARDS_AT_ONCE = 10  # so that five minutes of speech are fifty of play
BABBLE_DB = -10.0
_PADDING_S = 0.5
_PHRASE_WORDS = 4
_SHARED_LOOKS = 6
_ASKED = 0.5  # The referee only asks about a word that sounds the same as one of the card.
_BANDS = {"0.8 or more": SURE_CONFIDENCE, "0.5 to 0.8": 0.5, "under 0.5": 0.0}


Heard = list[tuple[float, Said | Noise]]  # Each comes with the time when it was known.


class SharedTranscriber(Transcriber):
    """Several ears hear a clip side by side, and its transcripts do not depend on their cards."""

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._known = deque[tuple[tuple[bytes, bool], Transcript]](maxlen=_SHARED_LOOKS)

    def transcribe(self, clip: Floats, draft: Tokens = (), is_cut: bool = False) -> Transcript:
        if (key := (clip.tobytes(), is_cut)) not in dict(self._known):
            self._known.append((key, super().transcribe(clip, draft, is_cut)))
        return dict(self._known)[key]


def listen(
    sound: Floats, cards: Sequence[Card], language: str, is_live: bool = False
) -> list[Heard]:
    """Returns what is heard with each card. If it `is_live`, sound runs on while the ear thinks."""
    transcriber, lexicon = SharedTranscriber(language), lexicon_for(language)
    ears = [TurnListener(WhisperDictation(transcriber), lexicon, {}) for _ in cards]
    heard: list[Heard] = [[] for _ in cards]
    now, fed, step = 0.0, 0, round(BLOCK_S * SAMPLE_RATE)
    while fed < len(sound):
        until = max(fed + step, round(now * SAMPLE_RATE) // step * step)
        for ear, card, own in zip(ears, cards, heard, strict=True):
            began = perf_counter()
            ear.add(fed / SAMPLE_RATE, sound[fed:until])
            found = ear.listen(TurnFocus(1, "", card))
            now = max(now, until / SAMPLE_RATE) + (perf_counter() - began) * is_live
            own += [(now, each) for each in found]
        fed = until
    return [
        own + [(now, each) for each in ear.finish()] for ear, own in zip(ears, heard, strict=True)
    ]


def quiet_rows(options: Namespace) -> Rows:
    for language in LANGUAGES:
        yield from _rows(language, clips(options.real, language), options, is_noisy=False)
    yield from _rows("free talk", free_talk(options.real), options, is_noisy=False)


def noisy_rows(options: Namespace) -> Rows:
    for language in LANGUAGES:
        yield from _rows(language, clips(options.real, language), options, is_noisy=True)


def delay_rows(options: Namespace) -> Rows:
    """One word in each clip's card at a time would take hours, so six share it, as on a card."""
    delays, seconds = [], 0.0
    timed = [each for each in clips(options.real, "en") if each.times and each.card_words]
    listen(_padded(timed[0].sound), [_card(timed[0].card_words)], "en")  # This loads the models.
    began = process_time()
    for clip in timed:
        card, sound = _card(clip.card_words[:: len(clip.card_words) // 6 + 1]), _padded(clip.sound)
        (heard,) = listen(sound, [card], "en", is_live=True)
        seconds += len(sound) / SAMPLE_RATE
        for word in card.entries:
            end = _PADDING_S + next(end for text, _, end in clip.times if text == word)
            sure = (at for at, sure in _hits(heard, word, "en") if sure >= SURE_CONFIDENCE)
            delays += [at - end for at in sure][:1]
    yield "From a word's end to the call, median", f"{np.median(delays):.2f} s of {len(delays)}"
    yield "  nine in ten within", f"{np.percentile(delays, 90):.2f} s"
    yield "Share of a core", f"{(process_time() - began) / seconds:.0%}"


def _rows(title: str, talk: Sequence[TalkClip], options: Namespace, is_noisy: bool) -> Rows:
    counts, notes = Counter[str](), []
    for number, clip in enumerate(talk):
        rng = np.random.default_rng([options.first_seed, number])
        sound = _padded(clip.sound)
        sound = _in_a_cafe(sound, options.real, rng) if is_noisy else sound
        notes += _score(clip, sound, rng, counts)
    minutes = counts["samples"] / SAMPLE_RATE / 60
    yield f"{title}: card words buzzed", share(counts["sure"], counts["words"])
    yield "  buzzed or suggested", share(counts["likely"], counts["words"])
    for group in sorted(key[9:] for key in counts if key.startswith("words of ")):
        yield f"  buzzed in {group}", share(counts[f"sure of {group}"], counts[f"words of {group}"])
    played = minutes * CARDS_AT_ONCE
    yield "  false buzzes, shipped cards", f"{counts['false shipped']} in {played:.0f} min"
    yield "    false suggestions", counts["doubted shipped"]
    yield "  false buzzes, cards of sound-alikes", f"{counts['false alike']} in {minutes:.1f} min"
    yield "    false suggestions", counts["doubted alike"]
    for band in _BANDS:
        yield f"  right, of the words told at {band}", share(counts[f"right {band}"], counts[band])
    yield "  noises suggested", counts["noises"]
    yield from ((note, "") for note in notes if options.misses)


def _score(
    clip: TalkClip, sound: Floats, rng: np.random.Generator, counts: Counter[str]
) -> list[str]:
    language, absent, notes = clip.language, _absent_cards(clip, rng), []
    group = clip.path.stem.split("-")[0]
    cards = [_card(clip.card_words or ["-"]), *absent.values()]
    heard, *others = listen(sound, cards, language)
    written = " ".join(each.word for _, each in heard if isinstance(each, Said))
    counts.update(samples=len(sound), noises=sum(isinstance(each, Noise) for _, each in heard))
    for word in clip.card_words:
        best = _best(heard, word, language)
        marks = {"words": 1, "sure": best >= SURE_CONFIDENCE, "likely": best > 0}
        counts.update(marks | {f"{name} of {group}": mark for name, mark in marks.items()})
        notes += [f"missed {word} ({best}): {written}"] * (best < SURE_CONFIDENCE)
    for (kind, card), heard in zip(absent.items(), others, strict=True):
        entries = card.forbidden if "/" in card.target else card.entries
        bests = {word: _best(heard, word, language) for word in entries}
        false = [word for word, best in bests.items() if best >= SURE_CONFIDENCE]
        counts[f"false {kind}"] += len(false)
        counts[f"doubted {kind}"] += sum(0 < best < SURE_CONFIDENCE for best in bests.values())
        notes += [f"false {word} ({kind}): {' '.join(clip.words)}" for word in false]
    counts.update(_reliability(others[0], clip))
    return notes


def _reliability(heard: Heard, clip: TalkClip) -> Iterator[str]:
    """A word is right as often as the transcript has it, so one told twice is wrong once."""
    left = Counter(clip.words)
    words = (each for _, each in heard if isinstance(each, Said))
    for said in sorted(words, key=lambda each: -each.confidence):
        band = next(band for band, least in _BANDS.items() if said.confidence >= least)
        parts = Counter(written_words(said.word))
        yield from [band, f"right {band}"] if parts <= left else [band]
        left -= parts


def _best(heard: Heard, entry: str, language: str) -> float:
    return max((sure for _, sure in _hits(heard, entry, language)), default=0)


def _absent_cards(clip: TalkClip, rng: np.random.Generator) -> dict[str, Card]:
    """One joins some cards by chance, and one the six targets that sound most like the clip."""
    lexicon = lexicon_for(clip.language)
    deck = [card for side in SIDES for card in shipped_deck(clip.language, side)]

    def is_absent(card: Card) -> bool:
        ends = range(1, len(clip.words) + 1)
        return not any(lexicon.breach(clip.words[:end][-_PHRASE_WORDS:], card) for end in ends)

    said = clip.card_words or clip.words
    alike = sorted(deck, key=lambda card: -max(likeness(word, card.target) for word in said))
    targets = filter(is_absent, (Card(card.target, ()) for card in alike))
    shuffled = (deck[place] for place in rng.permutation(len(deck)))
    drawn = list(islice(filter(is_absent, shuffled), CARDS_AT_ONCE))
    # A target is favoured as a guess, and each one between the slashes is a target.
    entries = tuple(entry for card in drawn for entry in card.entries)
    return {
        "shipped": Card("/".join(card.target for card in drawn), entries),
        "alike": _card([card.target for card in islice(targets, 6)]),
    }


def _hits(heard: Heard, entry: str, language: str) -> Iterator[tuple[float, float]]:
    """When it was heard, or a word akin to it, and how surely."""
    words = [(at, each) for at, each in heard if isinstance(each, Said)]
    for place, (at, said) in enumerate(words):
        phrase = [each.word for _, each in words[: place + 1][-_PHRASE_WORDS:]]
        if (breach := lexicon_for(language).breach(phrase, Card(entry, ()))) and breach.word:
            yield at, said.confidence if breach.is_sure else min(said.confidence, _ASKED)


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
