"""`referee models` lists the models, fetches those that are missing, and takes in a Vosk model."""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from audio.backends.choice import load_vosk
from engine.names import base_language
from models import CATALOGUE, Model, ModelError, cache_folder, fetch, is_cached, vosk
from referee import console
from referee.cli.engine_choice import engine_choices
from referee.errors import BadInput


def run(arguments: Namespace) -> None:
    if arguments.vosk:
        _show_vosk(_adopt(arguments.vosk, arguments.language), arguments)
        return
    failures, are_ready = [], True
    for model in CATALOGUE:
        cached = is_cached(model)  # Unlike `fetch`, this reads every file.
        if not cached and not arguments.list:
            try:
                fetch(model)
                cached = True
            except ModelError as error:
                failures.append(str(error))
        are_ready &= cached
        _show(model, cached, arguments.json)
    no_vosk = None if arguments.list else _fetch_vosk()
    for language in vosk.languages():
        _show_vosk(language, arguments)
    if not arguments.json:
        console.say(f"\n{_summary(are_ready)}\nModels are kept in {cache_folder()}")
    if no_vosk and not failures:
        console.note(
            f"\nVosk is optional, and Whisper listens instead. {no_vosk}\n"
            "If you have a Vosk model already, run: referee models --vosk FOLDER_OR_ZIP"
        )
    if failures:
        raise ModelError("\n".join(failures))


def _show(model: Model, cached: bool, in_json: bool) -> None:
    line = {
        "model": model.name,
        "purpose": model.purpose,
        "source": str(model.source),
        "licence": model.licence,
        "bytes": model.size,
        "sha256": {file.name: file.sha256 for file in model.files},
        "cached": cached,
    }
    console.say_result(in_json, line, _row(line, "ready" if cached else "missing"))


def _row(line: Mapping[str, Any], state: str) -> str:
    megabytes = f"{line['bytes'] / 1e6:.0f} MB" if line["bytes"] else ""
    return f"{line['model']:14} {state:8} {megabytes:>6}  {line['purpose']}"


def _summary(are_ready: bool) -> str:
    if are_ready:
        return "The referee has all that it needs, and now works with no network."
    return "Run referee models to fetch those that are missing."


def _fetch_vosk() -> ModelError | None:
    """Returns the first failure and stops there, since the next model comes from the same site."""
    try:
        for language in vosk.ARCHIVES:
            vosk.fetch_vosk(language, lambda folder: load_vosk(folder, ""))
    except ModelError as error:
        return error
    return None


def _adopt(source: Path, language: str | None) -> str:
    if not source.exists():
        raise BadInput(source, "there is no such file or folder. Check its name.")
    language = base_language(language or vosk.language_by_name(source) or "")
    if not (language.isascii() and language.isalpha()):
        raise BadInput(source, "its language is not known. Name it, as in: --language en")
    try:
        vosk.adopt(source, language, lambda folder: load_vosk(folder, language))
    except vosk.NotAModel as error:
        raise BadInput(source, str(error)) from None
    return language


def _show_vosk(language: str, arguments: Namespace) -> None:
    folder, archive = vosk.vosk_folder(language), vosk.ARCHIVES.get(language)
    try:
        choices = engine_choices(language)
        state, remarks = "ready" if folder.is_dir() else "optional", list(map(str, choices))
    except ModelError as error:
        choices, state, remarks = [], "unusable", [f"{error} Whisper listens instead."]
    line = {
        "model": folder.name,
        "purpose": "may listen in place of Whisper",
        "source": vosk.site(),
        "licence": vosk.LICENCE if archive else None,
        "bytes": archive and archive.size,
        "sha256": {archive.name: archive.sha256} if archive else {},
        "cached": folder.is_dir(),
        "optional": True,
        "self_test": {each.job: each.marks and vars(each.marks) for each in choices},
        "listens": {each.job: each.engine for each in choices},
    }
    console.say_result(arguments.json, line, "\n    ".join([_row(line, state), *remarks]))
