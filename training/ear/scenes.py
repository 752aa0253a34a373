"""A scene is a few seconds at a table: lone words and talk, with all that competes with them."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import signal

from audio.backends.keywords.network import KNOWN_WORDS
from audio.cues import CUES, cue_samples
from audio.samples import FRAME_SAMPLES, SAMPLE_RATE
from simulator.common.arrays import Floats
from simulator.sound import noises
from simulator.sound.noises import gain, mix_in, rms
from training.ear.corpus import LAUGH, MENTION, TALK, other_words
from training.sound.acoustics import hiss, in_room, recoloured, resized

SECONDS = 10.0
_COUNT = round(SECONDS * SAMPLE_RATE)
_SYNTHESISER_SHARES = {"kokoro": 0.52, "piper": 0.25, "flite": 0.12, "espeak": 0.11}
# A word is over once it stays this far below its peak, since a room hides the rest.
_OVER_DB = 24.0


@dataclass(frozen=True)
class WordLabel:
    """`label` is None for a word that the network may hear or not, such as a neighbour's."""

    start: float
    end: float
    label: str | None


class Corpus:
    def __init__(self, folder: Path) -> None:
        self._takes: dict[str, dict[str, list[Floats]]] = defaultdict(lambda: defaultdict(list))
        for file in sorted(folder.glob("*.npy")):
            label, synthesiser, _ = file.stem.split("-")
            self._takes[label][synthesiser].append(np.load(file).astype(np.float32))
        self.others = [word for word in other_words() if word in self._takes]
        self.sentences = [take for takes in self._takes[TALK].values() for take in takes]

    def take(self, label: str, rng: np.random.Generator) -> Floats:
        """Returns a take in a voice of another size, at another pace, and with a level of 1."""
        by_synthesiser = self._takes[label]
        shares = np.array([_SYNTHESISER_SHARES[synthesiser] for synthesiser in by_synthesiser])
        takes = list(by_synthesiser.values())[rng.choice(len(shares), p=shares / shares.sum())]
        sound = takes[rng.integers(len(takes))]
        if not label.startswith("_") and rng.random() < 0.4:
            longest = min(2.4, max(1.0 * SAMPLE_RATE / len(sound), 1))
            sound = noises.drawn_out(sound, rng.uniform(0.65, longest), SAMPLE_RATE)
        rise = rng.uniform(1.1, 1.4) if rng.random() < 0.2 else rng.uniform(0.86, 1.14)
        rise *= rng.uniform(1, 1.4) if label == LAUGH else 1
        sound = recoloured(resized(sound, rise, rng), rng, 4)
        return sound / rms(sound)


def compose(corpus: Corpus, rng: np.random.Generator) -> tuple[Floats, list[WordLabel]]:
    near, said = _players(corpus, rng)
    far, neighbours = _background(corpus, rng)
    near += _interruptions(corpus, rng)
    if rng.random() < 0.85:
        echo_s, direct_db = rng.uniform(0.15, 0.7) * rng.uniform(0.8, 1.5), rng.uniform(-9, 14)
        near = in_room(near, echo_s, direct_db, rng)
        far = in_room(far, echo_s, direct_db - rng.uniform(0, 10), rng)
    sound = recoloured(near + far + hiss(_COUNT, rng) * gain(-rng.uniform(10, 65)), rng, 3)
    if rng.random() < 0.3:
        band = (rng.uniform(60, 350), rng.uniform(3400, 7800))
        sound = signal.sosfilt(signal.butter(4, band, "band", fs=SAMPLE_RATE, output="sos"), sound)
    if rng.random() < 0.15:
        sound = np.tanh(sound / rng.uniform(1.5, 5))
    if rng.random() < 0.12:  # a stream begins and ends in utter silence, as noise gates do
        for word in said:
            before, after = word.start - rng.uniform(0, 0.5), word.end + rng.uniform(0.02, 0.4)
            gap_end = min((each.start for each in said if each.start > word.start), default=SECONDS)
            sound[_samples(after) : _samples(gap_end - (word.start - before))] = 0
    return sound.astype(np.float32), said + neighbours


def _players(corpus: Corpus, rng: np.random.Generator) -> tuple[Floats, list[WordLabel]]:
    track, said, t = np.zeros(_COUNT), [], rng.uniform(0.2, 1.3)
    longest_gap = rng.choice([0.15, 0.5, 0.9, 1.6], p=[0.15, 0.35, 0.35, 0.15])
    talk_share = rng.choice([0.06, 0.7], p=[0.85, 0.15])
    while t < SECONDS:
        is_talk = rng.random() < talk_share
        label = str(rng.choice([TALK, TALK, MENTION])) if is_talk else _lone_word(corpus, rng)
        sound = corpus.take(label, rng) * gain(rng.normal(0, 3.5))
        mix_in(track, sound, _samples(t))
        start, end = _audible(sound)
        said += [] if is_talk else [WordLabel(t + start, t + end, label)]
        t += end + rng.uniform(-0.04, longest_gap)
    return track, said


def _lone_word(corpus: Corpus, rng: np.random.Generator) -> str:
    blurted = corpus.others[:70]
    groups = (KNOWN_WORDS[:5], KNOWN_WORDS[5:], blurted, corpus.others)
    group = groups[rng.choice(4, p=[0.31, 0.21, 0.09, 0.39])]
    return group[rng.integers(len(group))]


def _background(corpus: Corpus, rng: np.random.Generator) -> tuple[Floats, list[WordLabel]]:
    track, said = np.zeros(_COUNT), []
    if rng.random() < 0.6:
        talkers = rng.choice([1, 2, 3, 5, 8, 16])
        babble = noises.crowd(rng, corpus.sentences, talkers, round(1.3 * _COUNT))
        babble = recoloured(resized(babble, rng.uniform(0.85, 1.2), rng)[:_COUNT], rng, 4)
        track += babble / rms(babble) * gain(-rng.uniform(3 if talkers > 2 else 7, 20))
    if rng.random() < 0.15:
        tune = recoloured(noises.music(rng, _COUNT, SAMPLE_RATE), rng, 4)
        track += tune / rms(tune) * gain(-rng.uniform(2, 20))
    if rng.random() < 0.1:
        for t in np.arange(rng.random(), SECONDS, rng.uniform(0.6, 1.5)):
            word = corpus.take(_lone_word(corpus, rng), rng) * gain(-rng.uniform(12, 25))
            mix_in(track, word, _samples(t))
            said.append(WordLabel(t, t + _audible(word)[1], None))
    return track, said


def _interruptions(corpus: Corpus, rng: np.random.Generator) -> Floats:
    track = np.zeros(_COUNT)
    for _ in range(rng.choice([0, 2, 5, 10])):
        kind = rng.choice(["knocks", "laugh", "said laugh", "cue"], p=[0.42, 0.3, 0.22, 0.06])
        if kind == "knocks":
            sound = noises.knocks(rng, SAMPLE_RATE) * gain(rng.uniform(5, 28))
        else:
            if kind == "cue":
                sound = cue_samples(str(rng.choice(list(CUES))), SAMPLE_RATE)
            else:
                sound = (
                    noises.laugh(rng, SAMPLE_RATE) if kind == "laugh" else corpus.take(LAUGH, rng)
                )
            sound = sound / rms(sound) * gain(rng.uniform(-16, 2))
        mix_in(track, sound, _samples(rng.uniform(-0.5, SECONDS)))
    return track


def _audible(sound: Floats) -> tuple[float, float]:
    power = np.add.reduceat(np.square(sound), np.arange(0, len(sound), FRAME_SAMPLES))
    frames = np.flatnonzero(power > power.max() * gain(-_OVER_DB) ** 2)
    return frames[0] * FRAME_SAMPLES / SAMPLE_RATE, (frames[-1] + 1) * FRAME_SAMPLES / SAMPLE_RATE


def _samples(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)
