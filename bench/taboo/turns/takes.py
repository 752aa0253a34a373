"""A take is the sound of a simulated turn or game, with the truth about it. Nothing listens yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from audio.dictation.microphones import IN_ROOM, WITH_SPEAKER
from audio.samples import Floats
from bench.common.real_samples import read_sound
from bench.taboo.turns.real_cast import OPENER_SHARE, RealCast
from simulator.common.seeds import random_stream
from simulator.sound.voices import REPORT_VOICES, TABOO_VOICES
from simulator.taboo.lines import PlayedTurn, TurnTalk
from simulator.taboo.room import SEATS, TabooRoom
from simulator.taboo.synthetic_talk import SyntheticCast
from simulator.taboo.topics import TOPICS
from simulator.taboo.turns import play_turns

WHOLE_GAME = SEATS  # Everyone has a turn.
_SYNTHETIC_SLIPS = (True, False, True, False)


@dataclass(frozen=True)
class TurnSetting:
    """A loud place has babble and a long echo."""

    layout: str
    is_loud: bool = False
    is_synthetic: bool = False


@dataclass(frozen=True)
class Take:
    """It has a track and a place for each microphone, and one of the `voices` for each seat."""

    language: str
    voices: Sequence[str]
    tracks: Sequence[Floats]
    places: tuple[str, ...]
    turns: Sequence[PlayedTurn]


def make_take(seed: int, setting: TurnSetting, real: Path, turns: int = WHOLE_GAME) -> Take:
    """Every third seed is in Portuguese. Synthetic voices in quiet need nothing from `real`."""
    rng, language = random_stream(seed, f"cast of {turns}"), "en" if seed % 3 else "pt"
    if setting.is_synthetic:
        voices, talk = _synthetic_talk(language, turns, rng)
    else:
        cast = RealCast(real, language, turns, rng)
        voices, talk = [person.name for person in cast.seated], cast.talk()
    babble = read_sound(real / "audio" / "noise" / "babble.flac") if setting.is_loud else None
    room = TabooRoom(seed, setting.layout, babble)
    tracks, played = play_turns(room, talk, seed)
    places = tuple(WITH_SPEAKER if each.is_with_speaker else IN_ROOM for each in room.microphones)
    return Take(language, voices, [np.asarray(each, np.float32) for each in tracks], places, played)


def _synthetic_talk(
    language: str, turns: int, rng: np.random.Generator
) -> tuple[list[str], list[TurnTalk]]:
    """No network has learnt from the English voices."""
    choices = REPORT_VOICES if language == "en" else TABOO_VOICES["pt"]
    voices = [str(each) for each in rng.permutation(choices)[:SEATS]]
    cast, topics, talk = SyntheticCast(voices, language, rng), TOPICS[language], []
    for speaker in (turn % SEATS for turn in range(turns)):
        has_opener = rng.random() < OPENER_SHARE
        chosen = zip(rng.permutation(len(topics)), _SYNTHETIC_SLIPS, strict=False)
        cards = [
            cast.talk_about(topics[topic], speaker, slips, has_opener and not place)
            for place, (topic, slips) in enumerate(chosen)
        ]
        talk.append(TurnTalk(speaker, cards))
    return voices, talk
