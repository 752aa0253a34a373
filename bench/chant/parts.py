"""These parts of the benchmark are about the chant."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bench.chant import other_engines, real_speech, special_names
from bench.chant import trials as chant
from bench.chant.trials import ChantConditions
from bench.common.shares import Rows
from engine.tacocat import EDITIONS
from models.vosk import vosk_folder
from simulator.common.seeds import held_out_seed
from simulator.sound.pronunciations import MADE_UP

# For each of the usual six `--games`.
_MAIN_GAMES, _SIDE_GAMES = 4.0, 1 / 3
_TRANSLATED_NAMES = {"pt": ("gorila", "marmota", "narval"), "de": ("murmeltier", "narwal")}


def quiet_rows(options: Namespace) -> Rows:
    return chant.full_rows(
        chant.measure(_quiet(options), _seeds(options, _MAIN_GAMES)), options.misses
    )


def loud_rows(options: Namespace) -> Rows:
    return chant.full_rows(
        chant.measure(_loud(options), _seeds(options, _MAIN_GAMES)), options.misses
    )


def hardship_rows(options: Namespace) -> Rows:
    hardships = chant.hardships(options.real, options.first_seed).items()
    yield from _summaries(options, ((n, replace(_quiet(options), setting=s)) for n, s in hardships))
    for name, trial in (("quiet", _quiet(options)), ("loud", _loud(options))):
        result = chant.measure(replace(trial, has_silences=True), _seeds(options, _SIDE_GAMES))
        yield from chant.silence_rows(name, result)


def language_rows(options: Namespace) -> Rows:
    return _summaries(options, _language_trials(options))


def own_chant_rows(options: Namespace) -> Rows:
    """Only our own engine can be taught."""
    for enrols, name in ((True, "Enrolled"), (False, "Only spelt")):
        total = chant.ChantScore()
        for language, words in MADE_UP.items():
            trial = ChantConditions(
                chant=tuple(words), language=language, takes=(1,), enrols=enrols
            )
            total += (result := chant.measure(trial, _seeds(options, _SIDE_GAMES / (2 - enrols))))
            yield f"{name}, {language}", chant.summary(result)
        yield f"{name}, all", chant.summary(total)


def rival_rows(options: Namespace) -> Rows:
    for name, engine in other_engines.WAYS.items():
        trials = ((name, _quiet(options)), ("    loud", _loud(options)))
        yield from _summaries(options, ((n, replace(t, engine=engine)) for n, t in trials))


def real_rows(options: Namespace) -> Rows:
    return real_speech.real_rows(options.real, _quiet(options).engine)


def special_name_rows(options: Namespace) -> Rows:
    usual, few = special_names.USUAL_NAMES, _seeds(options, _SIDE_GAMES / 2)
    trials = [
        ("The usual three, quiet room", _quiet(options), usual, _seeds(options, _SIDE_GAMES)),
        ("The usual three, loud table", _loud(options), usual, _seeds(options, _SIDE_GAMES)),
        ("The other four, quiet room", _quiet(options), chant.NAMES[len(usual) :], few),
    ]
    for label, trial in _language_trials(options):
        if (names := _TRANSLATED_NAMES.get(trial.language)) and trial.setting == chant.QUIET:
            trials.append((f"{label}, quiet room", trial, names, few))
    for label, trial, names, seeds in trials:
        yield from special_names.score_rows(label, special_names.measure(trial, names, seeds))
    yield from special_names.real_rows(options.real, _quiet(options).engine)


def _language_trials(options: Namespace) -> Iterator[tuple[str, ChantConditions]]:
    for edition, language in (("portuguese", "pt"), ("german", "de"), ("christmas", "en")):
        if options.speech == "whisper" or vosk_folder(language).is_dir():
            engine = other_engines.engine_named(options.speech, language)
            trial = ChantConditions(
                engine, chant=EDITIONS[edition].chant, language=language, takes=(0, 1)
            )
            yield edition.capitalize(), trial
            if options.real:
                yield "  loud", replace(trial, setting=chant.loud(options.real))


def _summaries(options: Namespace, trials: Iterable[tuple[str, ChantConditions]]) -> Rows:
    for name, trial in trials:
        yield name, chant.summary(chant.measure(trial, _seeds(options, _SIDE_GAMES)))


def _quiet(options: Namespace) -> ChantConditions:
    return ChantConditions(other_engines.engine_named(options.speech, "en"))


def _loud(options: Namespace) -> ChantConditions:
    return replace(_quiet(options), setting=chant.loud(options.real))


def _seeds(options: Namespace, for_each_game: float) -> range:
    first = held_out_seed(options.first_seed)
    return range(first, first + max(round(for_each_game * options.games), 1))
