"""Installs the Python packages, having said how much that will fetch and store."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from launcher.environment import THIS_PYTHON, Environment
from launcher.steps import say, step

_MEGABYTE = 10**6


class Size(NamedTuple):
    """Both are in megabytes, as measured with constraints.txt and Python 3.11."""

    fetched: int
    stored: int


PACKAGES = {"win32": Size(190, 600), "darwin": Size(170, 535)}.get(sys.platform, Size(255, 900))
TEST_TOOLS = Size(170, 560)
MODELS = Size(380, 460)  # What is built from them is stored too.


def install_packages(environment: Environment, for_tests: bool) -> None:
    """Installs once for each state of the requirements, so that a second run needs no network."""
    files = (environment.checkout / name for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
    stamps = [f"{digest}-dev"] if for_tests else [digest, f"{digest}-dev"]
    maker = environment.maker()
    is_ready = maker and any(map(environment.has, stamps))
    if is_ready and (maker == THIS_PYTHON or not _may_replace(environment)):
        return
    size = Size(*map(sum, zip(PACKAGES, TEST_TOOLS, strict=True))) if for_tests else PACKAGES
    try:
        with environment.locked():
            if environment.maker() == THIS_PYTHON:
                say(f"Bringing the packages up to date fetches at most {size.fetched} MB.")
                _require_pip(environment)
            else:
                environment.require_own()
                _announce(environment, size)
                environment.make_anew()
            _pip(environment, ".[dev]" if for_tests else ".", size)
            environment.finish(stamps[0])
    except OSError as error:
        mend = "Close any referee that is running, and keep the checkout where you may write."
        sys.exit(f"{error.filename or environment.folder}: {error.strerror or error}.\n{mend}")
    say("The referee is installed.")


def _may_replace(environment: Environment) -> bool:
    """Whoever typed another Python by chance, with no network, would be left with no referee."""
    if not sys.stdin.isatty():
        return True
    say(f"Another Python made {environment.folder}. Making it anew needs the internet.")
    say("Type yes to make it anew with this Python, or press Enter to go on with the other.")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _announce(environment: Environment, size: Size) -> None:
    say(
        f"The first start fetches about {size.fetched + MODELS.fetched} MB, "
        f"and stores about {size.fetched + size.stored + MODELS.stored} MB:\n"
        f"  packages, now: {size.fetched} MB, which pip may keep in its cache, "
        f"and {size.stored} MB in .venv\n"
        f"  models, when first needed: {MODELS.fetched} MB, which take {MODELS.stored} MB"
    )
    free = shutil.disk_usage(environment.checkout).free // _MEGABYTE
    if free + _megabytes(environment.folder) < size.stored:
        sys.exit(
            f"Only {free} MB are free in {environment.checkout}. Make room, and run this again."
        )


def _require_pip(environment: Environment) -> None:
    """An environment that another tool made may have no pip."""
    if not (environment.packages / "pip").exists():
        step("Adding pip", [str(environment.python), "-m", "ensurepip"])


def _pip(environment: Environment, requirement: str, size: Size) -> None:
    """pip's own bars leave out the unpacking, which takes longest. So its folders are watched."""
    command = [str(environment.python), "-m", "pip", "install", "--quiet"]
    command += ["--use-pep517"]  # Older pips would alarm the user about a package with no wheel.
    command += ["--disable-pip-version-check", "-c", "constraints.txt", "-e", requirement]
    before = _megabytes(environment.folder)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:

        def progress() -> str:
            if (stored := _megabytes(environment.folder)) > before:
                return f"stored {stored} of about {max(stored, size.stored)} MB"
            fetched = _fetched_megabytes(scratch)
            return f"fetched {fetched} of about {max(fetched, size.fetched)} MB"

        step(
            "Installing the packages", command, environment.checkout, {"TMPDIR": scratch}, progress
        )
    _point_at_the_checkout(environment)


def _point_at_the_checkout(environment: Environment) -> None:
    """The path is relative, since older Pythons may garble accents as they read this file."""
    for file in environment.packages.glob("*table_referee*.pth"):
        relative = os.path.relpath(environment.checkout, environment.packages)
        file.write_text(f"{relative}\n", "ascii")


def _megabytes(folder: Path) -> int:
    return sum(_sizes(folder)) // _MEGABYTE


def _sizes(folder: Path | str) -> Iterator[int]:
    """Windows lists a folder's sizes at once, and is slow to give them file by file."""
    with suppress(OSError), os.scandir(folder) as entries:  # pip may just have moved it.
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from _sizes(entry.path)
            else:
                yield entry.stat(follow_symlinks=False).st_size


def _fetched_megabytes(scratch: str) -> int:
    total = 0
    with suppress(OSError):
        for wheel in Path(scratch).glob("*/*.whl"):
            total += wheel.stat().st_size
    return total // _MEGABYTE
