"""How well is the chant heard at simulated tables, in voices and rooms that nothing learnt from?"""

import functools
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from scipy import signal

from audio.backends.keywords.engine import Takes, WhisperEngine
from audio.backends.keywords.enrolment import TAKES_A_WORD, ChantEnrolment
from audio.chant.listener import ChantListener
from audio.samples import SAMPLE_RATE, Floats
from audio.speech import SpeechEngine
from bench.chant.scores import FoulScore, ReportedEvent, WordScore, score_fouls, score_words
from bench.common.real_samples import read_sound, recorded_bursts
from bench.common.shares import Rows, share
from bench.common.tally import Summable
from engine.tacocat import EDITIONS
from simulator.common.seeds import FIRST_REPORT_SEED, random_stream
from simulator.scripts import acts
from simulator.scripts.acts import CHANT, Script
from simulator.scripts.games import write_script
from simulator.sound import noises
from simulator.sound.kokoro import SAMPLE_RATE_HZ
from simulator.sound.pronunciations import BLURTED
from simulator.sound.traced_room import Intrusion, SoundSetting, TracedRoom
from simulator.sound.voices import REPORT_VOICES, TUNING_VOICES, say

GAME_SECONDS = 150.0
BLOCK_SAMPLES = SAMPLE_RATE // 50
PROMPT_SECONDS = 0.3
QUIET = SoundSetting()
NAMES = EDITIONS["classic"].special_names
_ECHO_S = (0.5, 0.8)
_SILENT_EVERY_TURNS, _SILENCE_SECONDS = 6, 2.5
_ENROLMENT_PAUSE_SECONDS, _MOST_TRIES = 1.2, 3 * TAKES_A_WORD


@dataclass(frozen=True)
class ChantConditions:
    engine: Callable[[], SpeechEngine] = WhisperEngine
    setting: SoundSetting = QUIET
    chant: Sequence[str] = CHANT
    language: str = "en"
    takes: Sequence[int] | None = None
    enrols: bool = False
    has_silences: bool = False


@dataclass(frozen=True)
class ChantScore(Summable):
    words: WordScore = field(default_factory=WordScore)
    with_camera: FoulScore = field(default_factory=FoulScore)
    by_ear: FoulScore = field(default_factory=FoulScore)
    sound_seconds: float = 0.0
    busy_seconds: float = 0.0


@functools.cache
def loud(real: Path) -> SoundSetting:
    """Returns echo, with real babble 10 dB below the words, and real claps and laughter."""
    noise = real / "audio" / "noise"
    return SoundSetting(
        _ECHO_S,
        (
            Intrusion([read_sound(noise / "babble.flac")], (-10, -10)),
            Intrusion(recorded_bursts(noise, "clap", 0.3), (-3, 3), every_s=3.0),
            Intrusion(recorded_bursts(noise, "laugh", 1.0), (-9, 0), every_s=6.0),
        ),
    )


def hardships(real: Path, seed: int) -> dict[str, SoundSetting]:
    talk = [read_sound(path) for path in sorted((real / "audio" / "en").glob("so762-*.flac"))]
    tunes = [
        noises.music(random_stream(n, "tune"), 20 * SAMPLE_RATE, SAMPLE_RATE) for n in range(6)
    ]
    blurts = [
        signal.resample_poly(say(voice, word, take=1), SAMPLE_RATE, SAMPLE_RATE_HZ)
        for voice in voices_for(seed)[1:6:2]
        for word in BLURTED
    ]
    return {
        'Words such as "go" blurted out, as loud': SoundSetting(
            intrusions=[Intrusion(blurts, (-3, 3), 5.0)]
        ),
        "Real talk, 3 to 9 dB down": SoundSetting(intrusions=[Intrusion(talk, (-9, -3), 12.0)]),
        "Music, 8 dB down": SoundSetting(intrusions=[Intrusion(tunes, (-8, -8))]),
        "The next table's chant, 18 dB down": SoundSetting(neighbours_db=-18),
        "An echo of a second": SoundSetting(echo_s=(0.9, 1.1)),
        "Words drawn out up to twice": SoundSetting(stretch=(1.3, 2.0)),
    }


def measure(trial: ChantConditions, seeds: Iterable[int]) -> ChantScore:
    return sum((_play(trial, seed) for seed in seeds), ChantScore())


def listen(listener: ChantListener, sound: Floats) -> list[ReportedEvent]:
    reports = []
    for start in range(0, len(sound), BLOCK_SAMPLES):
        events = listener.process(start / SAMPLE_RATE, sound[start:][:BLOCK_SAMPLES])
        reports += [ReportedEvent(event, (start + BLOCK_SAMPLES) / SAMPLE_RATE) for event in events]
    return reports + [ReportedEvent(event, len(sound) / SAMPLE_RATE) for event in listener.finish()]


def _play(trial: ChantConditions, seed: int) -> ChantScore:
    script = write_script(
        seed,
        max_seconds=GAME_SECONDS,
        match_rate=0.06,
        special_rate=0.02,
        foul_rate=0.07,
        fouls=["wrong_word"],
    )
    script, silences = _with_silences(script) if trial.has_silences else (script, [])
    room = TracedRoom(seed, voices_for(seed), trial.setting, len(script.players))
    engine = WhisperEngine(_enrol(room, trial.chant, script)) if trial.enrols else trial.engine()
    sound, spoken = room.play(script, trial.chant, trial.takes)
    listener = ChantListener(trial.chant, trial.language, engine, NAMES)
    began = time.process_time()
    reports = listen(listener, sound)
    busy = time.process_time() - began
    return ChantScore(
        score_words(spoken, reports),
        score_fouls(script, reports, trial.chant, sees=True, silences=silences),
        score_fouls(script, reports, trial.chant, sees=False),
        script.duration,
        busy,
    )


def voices_for(seed: int) -> Sequence[str]:
    return REPORT_VOICES if seed >= FIRST_REPORT_SEED else TUNING_VOICES


def _enrol(room: TracedRoom, chant: Sequence[str], script: Script) -> Takes:
    """Players say the word that is asked for, in turn, in a take that the game does not use."""
    enrolment, tries = ChantEnrolment(chant), 0
    while (word := enrolment.wanted) and (tries := tries + 1) < _MOST_TRIES * len(chant):
        sound, _ = room.speak(tries % len(script.players), word, take=0)
        pause = round(_ENROLMENT_PAUSE_SECONDS * SAMPLE_RATE / 2)
        enrolment.add(room.with_background(np.pad(sound, pause)))
    return enrolment.takes


def _with_silences(script: Script) -> tuple[Script, list[acts.ScriptedFlip]]:
    """Now and then a player flips and says nothing, and the others wait a while."""
    kept: list[acts.Act] = []
    words = [act for act in script.acts if isinstance(act, acts.ScriptedWord)]
    flips = [act for act in script.acts if isinstance(act, acts.ScriptedFlip)]
    pauses: list[tuple[acts.ScriptedWord, acts.ScriptedFlip]] = []
    for word in words[_SILENT_EVERY_TURNS::_SILENT_EVERY_TURNS]:
        flip = min(flips, key=lambda each: abs(each.t - word.t))
        ends_pile = any(-0.5 < outcome.t - flip.t < 3 for outcome in script.outcomes)
        pauses += [(word, flip)] if flip.player == word.player and not ends_pile else []

    def later(t: float) -> float:
        return t + _SILENCE_SECONDS * sum(t > max(word.t, flip.t) for word, flip in pauses)

    silent = [word for word, _ in pauses]
    for act in script.acts:
        if (
            isinstance(act, acts.ScriptedWord | acts.ScriptedFlip | acts.ScriptedSlap)
            and act not in silent
        ):
            kept.append(replace(act, t=later(act.t)))
    outcomes = tuple(replace(outcome, t=later(outcome.t)) for outcome in script.outcomes)
    paused = replace(script, acts=tuple(kept), outcomes=outcomes, duration=later(script.duration))
    return paused, [replace(flip, t=later(flip.t)) for _, flip in pauses]


def full_rows(result: ChantScore, with_misses: bool) -> Rows:
    words = result.words
    yield "Words heard right", share(words.right, words.said)
    yield "  as another chant word", share(words.wrong, words.said)
    yield "Words that nobody said", words.extra
    for name, fouls in (("with a camera", result.with_camera), ("by ear", result.by_ear)):
        yield f"False fouls, {name}", share(fouls.false, words.said)
        yield "  false suggestions", fouls.false_suggestions + fouls.false_silences
        yield "  wrong words caught", share(fouls.caught, fouls.wrong_words)
    prompt = sum(delay <= PROMPT_SECONDS for delay in words.delays)
    yield f"Known within {PROMPT_SECONDS} s of their end", share(prompt, words.right)
    yield "  median delay", f"{np.median(words.delays or np.nan):.2f} s"
    yield (
        "Median error of a word's start",
        f"{1000 * np.median(words.start_errors or np.nan):.0f} ms",
    )
    yield "Share of one core", f"{result.busy_seconds / result.sound_seconds:.1%}"
    notes = (*words.notes, *result.with_camera.notes, *result.by_ear.notes)
    yield from ((note, "") for note in notes if with_misses)


def summary(result: ChantScore) -> str:
    words, fouls = result.words, result.with_camera
    return (
        f"{share(words.right, words.said)} right, {words.wrong} as another, {words.extra} extra, "
        f"{fouls.false} false fouls, {fouls.caught} of {fouls.wrong_words} caught, "
        f"{result.busy_seconds / result.sound_seconds:.0%} of a core"
    )


def silence_rows(name: str, result: ChantScore) -> Rows:
    fouls = result.with_camera
    yield f"Silent flips noticed, {name}", share(fouls.silences_noticed, fouls.silences)
    yield "  spoken words taken for silence", share(fouls.false_silences, result.words.said)
