"""In real talk, with nobody enrolled, whom does the referee give each word to?"""

import csv
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from audio.backends.whisper.dictation import WhisperDictation
from audio.backends.whisper.transcriber import Transcriber
from audio.dictation.ear import TurnFocus, TurnListener
from audio.lexicon import LANGUAGES, lexicon_for
from audio.samples import SAMPLE_RATE, Floats
from bench.common.real_samples import read_sound
from bench.common.real_talk import clips
from bench.common.shares import Rows, share
from engine.taboo.cards import Card
from engine.taboo.events import OTHER, SPEAKER, Said

_BLOCK_SAMPLES = 1600
_WORD_S = 0.2  # A word counts as one person's if nobody else talks for so long after its start.
_SHORTEST_TURN_S = 5.0
_CARD_ENTRIES = 6

Turn = tuple[float, float, str]


def lone_rows(options: Namespace) -> Rows:
    """Each card is made of its talker's own words, so the target is said by the speaker."""
    voices, on_cards = Counter[str | None](), Counter[str | None]()
    for sound, language, words in _lone_talk(options.real):
        entries = words[:: len(words) // _CARD_ENTRIES + 1][::-1]
        card = Card(entries[0], tuple(entries[1:])) if entries else None
        heard = _listen(sound, language, card)
        voices.update(each.voice for each in heard)
        on_cards.update(each.voice for each in heard if each.word in entries)
    for label, counts in (("A lone talker's words", voices), ("Those on the card", on_cards)):
        yield f"{label}, given to the speaker", share(counts[SPEAKER], counts.total())
        yield "  given to another", share(counts[OTHER], counts.total())


def conversation_rows(options: Namespace) -> Rows:
    folder = options.real / "audio" / "conversation"
    own, others = Counter[str | None](), Counter[str | None]()
    for name, turns in _turns(folder).items():
        speaker, counts = _speaker(turns), (Counter[str | None](), Counter[str | None]())
        if all(talker == speaker for *_, talker in turns):
            continue
        for said in _listen(read_sound(folder / name).astype(np.float32), "en", None):
            talking = {
                who for start, end, who in turns if start < said.t + _WORD_S and said.t < end
            }
            if len(talking) == 1:
                counts[speaker not in talking][said.voice] += 1
        own, others = own + counts[0], others + counts[1]
        if options.misses:
            given = (f"{each[SPEAKER]} of {each.total()}" for each in counts)
            yield name, "{} of the speaker's, {} of the others'".format(*given)
    yield "The speaker's words, given to the speaker", share(own[SPEAKER], own.total())
    yield "  given to another", share(own[OTHER], own.total())
    yield "Other people's words, given to the speaker", share(others[SPEAKER], others.total())
    yield "  given to another", share(others[OTHER], others.total())


def _listen(sound: Floats, language: str, card: Card | None) -> list[Said]:
    ear = TurnListener(WhisperDictation(Transcriber(language)), lexicon_for(language), {})
    sound, found = np.pad(sound, (0, SAMPLE_RATE)), []
    for at in range(0, len(sound), _BLOCK_SAMPLES):
        ear.add(at / SAMPLE_RATE, sound[at : at + _BLOCK_SAMPLES])
        found += ear.listen(TurnFocus(1, "", card))
    return [each for each in (*found, *ear.finish()) if isinstance(each, Said)]


def _lone_talk(real: Path) -> Iterator[tuple[Floats, str, list[str]]]:
    free_talk = read_sound(real / "audio" / "conversation" / "one-talker.flac")
    yield free_talk.astype(np.float32), "en", []
    for clip in (each for language in LANGUAGES for each in clips(real, language)):
        if len(clip.sound) > _SHORTEST_TURN_S * SAMPLE_RATE:
            yield clip.sound, clip.language, clip.card_words


def _turns(folder: Path) -> dict[str, list[Turn]]:
    turns: dict[str, list[Turn]] = {}
    with (folder / "turns.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            turn = float(row["start_s"]), float(row["end_s"]), row["talker"]
            turns.setdefault(row["clip"], []).append(turn)
    return turns


def _speaker(turns: Sequence[Turn]) -> str:
    """Returns whoever talks most. Of two who talk about as much, it is the one who opens."""
    seconds = {who: sum(b - a for a, b, each in turns if each == who) for *_, who in sorted(turns)}
    return next(who for who, talked in seconds.items() if talked > 0.9 * max(seconds.values()))
