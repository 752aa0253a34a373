"""Vosk's models are fetched from their makers, or taken from a folder or zip of the user's."""

import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath

from models import files
from models.cache import locked
from models.download import DownloadError, download
from models.files import cache_folder
from models.model import ModelError, ModelFile

SITE = "https://alphacephei.com/vosk/models"
LICENCE = "Apache-2.0"
ARCHIVES: Mapping[str, ModelFile] = {
    "en": ModelFile(
        "vosk-model-small-en-us-0.15.zip",
        41_205_931,
        "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
    ),
    "pt": ModelFile(
        "vosk-model-small-pt-0.3.zip",
        32_453_112,
        "6e1ce909032e1afa7a88e68a3d628ecafff302bdf195befab308826c395e93b7",
    ),
}
# The referee does without Vosk, so a silent site is not waited for.
TIMEOUT_SECONDS = 3.0
# The largest small model unpacks to a third of this.
MOST_BYTES = 1_000_000_000
# A model has an acoustic model and a graph that takes a grammar, in the present or older layout.
_LAYOUTS = (("am/final.mdl", "graph/HCLr.fst"), ("final.mdl", "HCLr.fst"))
_ADVICE = f"Give a small model from {SITE}, as its zip or unpacked"

Check = Callable[[Path], object]


class NotAModel(ModelError):
    """The message says what is wrong with the folder or zip, without naming it."""


def site() -> str:
    """Returns the address of Vosk's models. `REFEREE_VOSK_SITE` names a mirror."""
    return (os.environ.get("REFEREE_VOSK_SITE") or SITE).rstrip("/")


def vosk_folder(language: str) -> Path:
    """Returns a language's folder, which exists only while it holds a whole model."""
    return cache_folder() / f"vosk-{re.sub('[^a-z]', '_', language)}"


def languages() -> list[str]:
    """Returns the languages that can be fetched, and any whose model the user has brought."""
    own = (path.name.removeprefix("vosk-") for path in cache_folder().glob("vosk-*/"))
    return sorted({*ARCHIVES, *filter(str.isalpha, own)})


def language_by_name(path: Path) -> str | None:
    """Returns the language in a model's name, if it is named as its makers name theirs."""
    named = re.match(r"vosk[-_]model[-_](?:small[-_])?([a-z]{2})\b", path.resolve().name.lower())
    return named[1] if named else None


def fetch_vosk(language: str, check: Check) -> None:
    """Download a language's model and `adopt` it, unless the cache has one. Raises ModelError."""
    file, folder = ARCHIVES[language], vosk_folder(language)
    archive = files.own(file.name)
    if folder.is_dir():
        return
    failure = f"Cannot fetch the model {folder.name}"
    try:
        with locked(file.name):
            if not folder.is_dir():
                download(f"{site()}/{file.path}", file, archive, TIMEOUT_SECONDS)
                adopt(archive, language, check)
                files.remove(archive.name)
    except (DownloadError, NotAModel) as error:
        raise ModelError(f"{failure}: {str(error).rstrip('.')}.") from error
    except OSError as error:
        raise ModelError(f"{failure}: {files.explain(error)}") from error


def adopt(source: Path, language: str, check: Check) -> None:
    """Copy a model into the cache. It replaces the one there only if `check` raises nothing.

    Raises ModelError.
    """
    folder = vosk_folder(language)
    try:
        with locked(folder.name), files.scratch(folder.name) as scratch:
            copy = (_copy if source.is_dir() else _unpack)(source, scratch / "new")
            _require_loadable(copy, check)
            files.keep_folder(copy, folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError) as error:
        raise NotAModel(f"this is no zip that can be read ({error}). {_ADVICE}.") from None
    except files.InTheWay as error:
        raise ModelError(f"Cannot take in {source}: {files.explain(error)}") from None
    except OSError as error:
        cause = f"{error.filename or folder}: {error.strerror or error}"
        raise ModelError(
            f"Cannot copy {source} ({cause}). Check both places, and their room."
        ) from None


def _require_loadable(copy: Path, check: Check) -> None:
    try:
        check(copy)
    except NotAModel:
        raise NotAModel(f"Vosk cannot load this model, so it may be damaged. {_ADVICE}.") from None


def _copy(source: Path, copy: Path) -> Path:
    # A model's files lie two folders deep, and unzipping may have wrapped it in two more.
    marks = (path for depth in range(4) for path in source.glob("*/" * depth + "*.[mf][ds][lt]"))
    root = source / _root({path.relative_to(source).as_posix() for path in marks})
    _require_small(sum(path.stat().st_size for path in root.rglob("*") if path.is_file()))
    return shutil.copytree(root, copy, copy_function=shutil.copyfile)


def _unpack(source: Path, copy: Path) -> Path:
    with zipfile.ZipFile(source) as archive:
        root = _root(set(archive.namelist()))
        members = [each for each in archive.infolist() if each.filename.startswith(root)]
        _require_small(sum(member.file_size for member in members))
        # This keeps even a member named "../x" inside the folder.
        archive.extractall(copy, members)
    parts = [part for part in PurePosixPath(root).parts if part not in ("/", "..")]
    return copy.joinpath(*parts)


def _root(names: set[str]) -> str:
    """Returns what the names of the one model's files begin with."""
    roots = {
        name.removesuffix(acoustic)
        for acoustic, graph in _LAYOUTS
        for name in names
        if f"/{name}".endswith(f"/{acoustic}") and name.removesuffix(acoustic) + graph in names
    }
    if len(roots) > 1:
        raise NotAModel(f"it holds {len(roots)} Vosk models. Name one of them.")
    if not roots:
        is_large = any(name.endswith("HCLG.fst") for name in names)
        problem = "a large Vosk model, which takes no grammar" if is_large else "no Vosk model"
        raise NotAModel(f"it holds {problem}. {_ADVICE}.")
    return roots.pop()


def _require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise NotAModel(f"it holds {size / 1e6:.0f} MB, too much for a model. {_ADVICE}.")
