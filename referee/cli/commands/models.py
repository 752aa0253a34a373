"""`referee models`: lists the models, fetches those that are missing, and takes in a Vosk model."""

from argparse import Namespace
from pathlib import Path

from audio.backends.choice import load_vosk, self_test
from audio.backends.self_test import SelfTestScores
from engine.names import base_language
from models import CATALOGUE, Model, ModelError, cache_folder, fetch, is_cached, vosk
from referee import console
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


def _show(model: Model, cached: bool, as_json: bool) -> None:
    if as_json:
        console.say_json(
            {
                "model": model.name,
                "purpose": model.purpose,
                "source": str(model.source),
                "licence": model.licence,
                "bytes": model.size,
                "sha256": {file.name: file.sha256 for file in model.files},
                "cached": cached,
            }
        )
    else:
        _show_row(model.name, "ready" if cached else "missing", model.size, model.purpose)


def _show_row(name: str, state: str, size: int | None, words: str) -> None:
    megabytes = f"{size / 1e6:.0f} MB" if size else ""
    console.say(f"{name:14} {state:8} {megabytes:>6}  {words}")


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
    folder, recordings = vosk.vosk_folder(language), vosk.ARCHIVES.get(language)
    purpose, marks, state, remark = "may listen in place of Whisper", None, "optional", ""
    if folder.is_dir():
        try:
            marks = self_test(language)
            state, remark = "ready", _self_test_in_words(marks)
        except ModelError as error:
            state, remark = "unusable", str(error)
    if arguments.json:
        console.say_json(
            {
                "model": folder.name,
                "purpose": purpose,
                "source": vosk.site(),
                "licence": vosk.LICENCE if recordings else None,
                "bytes": recordings and recordings.size,
                "sha256": {recordings.name: recordings.sha256} if recordings else {},
                "cached": folder.is_dir(),
                "optional": True,
                "self_test": marks and vars(marks),
                "default": bool(marks and marks.favour_vosk),
            }
        )
        return
    _show_row(folder.name, state, recordings.size if recordings else None, purpose)
    if remark:
        console.say(f"    {remark}")


def _self_test_in_words(marks: SelfTestScores | None) -> str:
    by_choice = 'it listens only with speech = "vosk" in the table file'
    if marks is None:
        return f"There is no self-test in this language, so {by_choice}."
    rival = "" if marks.whisper is None else f" and Whisper {marks.whisper:.0%}"
    outcome = "it is the default" if marks.favour_vosk else by_choice
    return f"It scores {marks.vosk:.0%} in the self-test{rival}, so {outcome}."
