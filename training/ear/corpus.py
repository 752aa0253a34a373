"""The corpus is what the synthetic voices say: chant words, other lone words, talk and laughter."""

import functools
import json
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

from engine.tacocat.editions import EDITIONS
from models import WHISPER_BASE, fetch
from simulator.common.seeds import random_stream
from simulator.sound.pronunciations import MADE_UP, SHIPPED
from training.sound.synthesisers import SYNTHESISERS, SpeechPrompt

TALK, MENTION, LAUGH = "_talk", "_mention", "_laugh"
OTHER_WORDS = 700
# What players blurt out, and words that are close to a chant's.
_BLURTED = """
    okay no yes go wait oh what hey sorry yeah ouch wow stop again mine nice oops come_on hurry
    your_turn got_it please she's these cheers geez cheat easy peace people pieces teacher talk
    tackle tiger taxi echo that hat catch can't cards count get good great gold don't both
    vai não sim agora calma nossa espera gente quase ja nein los halt schnell bitte danke
"""
_LANGUAGES = ("en",) * 9 + ("pt-br", "pt-br", "de", "de", "es", "fr", "it", "vi")
_LAUGHS = ("ha", "ha", "ha", "heh", "hee", "ho", "huh")
# Takes by each speaker. Kokoro is the most lifelike, and ten times slower than the rest.
_CLASSIC_TAKES = {"kokoro": 170, "piper": 80, "espeak": 40, "flite": 50}
_SHIPPED_TAKES = {"kokoro": 50, "piper": 40, "espeak": 25, "flite": 15}
_OTHER_TAKES = {"kokoro": 2, "piper": 3, "espeak": 2, "flite": 2}
_TALK_TAKES = {"kokoro": 70, "piper": 450, "espeak": 100, "flite": 200}
_MENTION_TAKES = {"kokoro": 60, "piper": 150, "espeak": 30, "flite": 70}
_LAUGH_TAKES = {"kokoro": 30, "piper": 40, "espeak": 10, "flite": 10}


def record(folder: Path, share: slice = slice(None)) -> None:
    """Save each take that `folder` lacks, as `label-synthesiser-number.npy`."""
    folder.mkdir(parents=True, exist_ok=True)
    takes = list(_takes())
    order = random_stream(0, "corpus").permutation(len(takes))[share]
    for label, synthesiser, number in tqdm([takes[i] for i in order], "voices", mininterval=30):
        file = folder / f"{label}-{synthesiser}-{number}.npy"
        if not file.exists():
            rng = random_stream(0, file.stem)
            np.save(file, SYNTHESISERS[synthesiser](_line(label, rng), rng).astype(np.float16))


@functools.cache
def other_words() -> dict[str, str]:
    """Returns lone words of no chant, each with the language that it is read in."""
    rng, blurted = random_stream(0, "other words"), _BLURTED.split()
    words = dict.fromkeys(blurted, "en")
    words |= dict.fromkeys(blurted[blurted.index("vai") :], "pt-br")
    words |= dict.fromkeys(blurted[blurted.index("ja") :], "de")
    for word in rng.permutation([word for word in _common_words()[300:] if len(word) > 2]):
        if len(words) < OTHER_WORDS and len(word) <= 7:
            words.setdefault(str(word), str(rng.choice(_LANGUAGES)))
    return words


@functools.cache
def _common_words() -> list[str]:
    """Returns Whisper's tokens that begin a word, commonest first, from many languages."""
    tokens = json.loads((fetch(WHISPER_BASE) / "vocab.json").read_bytes())
    words = [token[1:] for token in sorted(tokens, key=tokens.get) if re.match("Ġ[a-z]+$", token)]
    sayable = [word for word in words if re.search("[aeiou]", word)]
    kept_out = set(SHIPPED).union(*MADE_UP.values())
    return [word for word in sayable if word not in kept_out][:9000]


def _takes() -> Iterator[tuple[str, str, int]]:
    counts = dict.fromkeys(other_words(), _OTHER_TAKES) | dict.fromkeys(SHIPPED, _SHIPPED_TAKES)
    counts |= dict.fromkeys(EDITIONS["classic"].chant, _CLASSIC_TAKES)
    counts |= {TALK: _TALK_TAKES, MENTION: _MENTION_TAKES, LAUGH: _LAUGH_TAKES}
    for label, by_synthesiser in counts.items():
        for synthesiser, count in by_synthesiser.items():
            yield from ((label, synthesiser, number) for number in range(count))


def _line(label: str, rng: np.random.Generator) -> SpeechPrompt:
    if label == LAUGH:
        return SpeechPrompt(" ".join([str(rng.choice(_LAUGHS))] * int(rng.integers(2, 8))))
    if label == TALK:
        common = _common_words()
        ranks = np.exp(rng.uniform(0, np.log(len(common)), rng.integers(4, 12))).astype(int)
        return SpeechPrompt(" ".join(common[rank] for rank in ranks), str(rng.choice(_LANGUAGES)))
    if label == MENTION:  # a chant word within a sentence
        common = _common_words()[:300]
        word = rng.choice(EDITIONS["classic"].chant if rng.random() < 0.7 else list(SHIPPED))
        before, after = rng.choice(common, rng.integers(2, 4)), rng.choice(common, rng.integers(3))
        return SpeechPrompt(" ".join([*before, word, *after]))
    if label not in SHIPPED:
        return SpeechPrompt(label.replace("_", " "), other_words()[label])
    editions = {"classic": "en", "christmas": "en", "portuguese": "pt-br", "german": "de"}
    languages = [language for name, language in editions.items() if label in EDITIONS[name].chant]
    return SpeechPrompt(label, str(rng.choice(languages)), str(rng.choice(SHIPPED[label])))
