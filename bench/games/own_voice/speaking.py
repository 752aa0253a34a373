"""Gives the sentences that the page would say in a game, as a microphone beside it would hear."""

import json
import re
import subprocess
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy import signal

import referee
from audio.samples import SAMPLE_RATE, Floats
from engine.events import Ruled, Speech
from engine.lines import Line, Standing
from referee.game import AnyGame
from referee.live.announcer import AFTER_A_TONE_S, ECHO_S
from referee.live.script import Phrase, Script, Sentence
from referee.pipeline.umpire import Umpire, reports_of

_WORDS = Path(referee.__file__).parent / "web" / "static" / "voice" / "words"
_ESPEAK_VOICES = {"en": "en-us", "pt": "pt-br", "vi": "vi"}
_ESPEAK_RATE, _WAV_HEADER_BYTES = 22_050, 44
_ENGINE_S = 0.05  # A speech engine takes so long to begin.
_STEP_S = 0.1
# The loudspeaker is wireless, in a living room, and a metre from the microphone.
_LOUDSPEAKER_S, _REVERBERATION_S, _ECHO_SHARE = 0.2, 0.5, 0.5


@dataclass(frozen=True)
class Spoken:
    """The page began this `sound` at `t`, and stopped it at `end`."""

    t: float
    end: float
    text: str
    sound: Floats

    @property
    def speech(self) -> Speech:
        return Speech(0.0, round(self.t, 4), round(self.end + ECHO_S, 4))


@cache
def phrases(language: str) -> dict[str, str]:
    source = (_WORDS / f"{language}.js").read_text(encoding="utf-8")
    return dict(json.loads(re.sub(r"^export default |,(?=\s*};)|;\s*$", "", source)))


def in_words(sentence: Sentence, language: str, names: Mapping[str, str]) -> str:
    """Some players are given other `names`."""

    def blank(value: Any) -> str:
        return ", ".join(map(blank, value)) if type(value) is tuple else names.get(value, value)

    def worded(phrase: Phrase) -> str:
        values = {name: blank(value) for name, value in phrase.values.items()}
        return phrases(language)[f"say.{phrase.key}"].format(**values)

    return " ".join(map(worded, sentence))


@cache
def synthesised(text: str, language: str) -> Floats:
    """It ends with the silence that the engine adds, for which a browser waits too."""
    command = ["espeak-ng", "--stdout", "-v", _ESPEAK_VOICES[language], text]
    pcm = subprocess.run(command, capture_output=True, check=True).stdout[_WAV_HEADER_BYTES:]
    sound = signal.resample_poly(np.frombuffer(pcm, "<i2").astype(float), SAMPLE_RATE, _ESPEAK_RATE)
    return np.asarray(sound / np.abs(sound).max(), np.float32)


def spoken_in(
    game: AnyGame, kind: type[Script], log: Sequence[Line], language: str, names: Mapping[str, str]
) -> list[Spoken]:
    """The `log` has the game's events and rulings. Each sentence waits for a tone, as if a buzz."""
    spoken: list[Spoken] = []
    for t, sentence, can_wait in _sentences(game, kind, log, spoken):
        if spoken and spoken[-1].end > t:
            last = spoken.pop()
            kept = last.sound[: round((t - last.t) * SAMPLE_RATE)]
            spoken += [Spoken(last.t, t, last.text, kept)] if last.t < t else []
        if sentence:
            text, t = in_words(sentence, language, names), t + AFTER_A_TONE_S * (not can_wait)
            sound = np.pad(synthesised(text, language), (round(_ENGINE_S * SAMPLE_RATE), 0))
            spoken.append(Spoken(t, t + len(sound) / SAMPLE_RATE, text, sound))
    return spoken


def _sentences(
    game: AnyGame, kind: type[Script], log: Sequence[Any], spoken: list[Spoken]
) -> Iterator[tuple[float, Sentence, bool]]:
    """Rules that wait made each ruling at its logged time. The others are run again."""
    umpire, pauses = Umpire(game), SimpleNamespace(awaited=None)
    live: Any = SimpleNamespace(state=umpire.state, pauses=pauses, chosen_speaker=None)
    script = kind(live)

    def told(lines: Iterable[Line]) -> Iterator[tuple[float, Sentence, bool]]:
        live.state = umpire.state
        for line in lines:
            if (sentence := script.sentence_for(line)) is not None:
                yield line.t, sentence, False

    if game.waits_for_detectors:
        yield from told(log)
        return
    for report in reports_of(each for each in log if not isinstance(each, Ruled | Standing)):
        while (t := umpire.state.t + _STEP_S) < report.settled:
            yield from told(umpire.run_to(t))
            if (not spoken or spoken[-1].end < t) and (remark := script.remark()):
                yield t, remark, True
        yield from told(umpire.take(report))


def mixed_in(table: Floats, spoken: Iterable[Spoken], times_as_loud: float = 2.0) -> Floats:
    """The voice's peak is set against the loudest of the table's talk."""
    dry = np.zeros(len(table) + 30 * SAMPLE_RATE)
    for each in spoken:
        first = round((each.t + _LOUDSPEAKER_S) * SAMPLE_RATE)
        dry[first : first + len(each.sound)] += each.sound
    times = np.arange(round(_REVERBERATION_S * SAMPLE_RATE)) / SAMPLE_RATE
    room = np.random.default_rng(0).normal(size=len(times)) * 1000 ** (-times / _REVERBERATION_S)
    room *= _ECHO_SHARE / np.linalg.norm(room)
    room[0] = 1
    voice = signal.oaconvolve(dry, room)[: len(table)]
    gain = times_as_loud * np.quantile(np.abs(table), 0.999) / np.quantile(np.abs(voice), 0.999)
    mix = table + gain * voice
    return np.asarray(mix / max(np.abs(mix).max(), 1), np.float32)
