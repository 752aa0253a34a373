"""This module takes model files out of a wheel, found through the user's own pip settings."""

import errno
import json
import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from models import files
from models.download import (
    CERTIFICATE_ADVICE,
    CONNECTION_ADVICE,
    SOURCE_ADVICE,
    DownloadError,
    download,
    keep_if_intact,
)
from models.model import ModelFile, WheelSource

_STANDARD_BUNDLE = Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")
# On Windows, pip would write to its pipes in a code page that lacks most letters.
_PIP_SETTINGS = {"PYTHONIOENCODING": "utf-8", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_USER": "0"}
_FULL_DISK = re.compile(rf"\[(Errno ({errno.ENOSPC}|{errno.EDQUOT})|WinError (39|112))\]")
# pip has one status for every failure, so its words must tell them apart. The first match counts.
_FAILURES = (
    ("CERTIFICATE_VERIFY_FAILED", "pip does not trust its index's certificate", CERTIFICATE_ADVICE),
    (
        "connection broken|Max retries exceeded|timed out|(?i:connection.?(error|failed))",
        "pip cannot reach its index",
        CONNECTION_ADVICE,
    ),
    ("No matching distribution|HTTP error", "pip's index does not offer {source}", SOURCE_ADVICE),
    ("", "pip failed", "Check pip's settings with: python -m pip config list"),
)


def fetch_members(source: WheelSource, members: Sequence[ModelFile], folder: Path) -> None:
    """Put checked copies of `members` in `folder`. The wheel itself is not kept."""
    wheel = files.own(f"{folder.name}-{source.wheel.name}")
    fetch_wheel(source, wheel)
    with zipfile.ZipFile(wheel) as archive, files.scratch(wheel.name) as scratch:
        for member in members:
            if member.path not in archive.namelist():
                raise DownloadError(f"{source} holds no {member.path}", SOURCE_ADVICE)
            draft = scratch / member.name
            draft.write_bytes(archive.read(member.path))
            keep_if_intact(draft, member, folder / member.name)
    files.remove(wheel.name)


def fetch_wheel(source: WheelSource, wheel: Path) -> None:
    """Download the wheel to the path `wheel`, unless a whole copy is there already."""
    if source.wheel.matches(wheel):
        return
    print(f"Looking up {source}", file=sys.stderr)
    with files.scratch(wheel.name) as scratch:
        report = scratch / "report.json"
        _pip(source, "install", "--dry-run", f"--report={report}", f"--target={scratch}")
        url = json.loads(report.read_bytes())["install"][0]["download_info"]["url"]
        try:
            download(url, source.wheel, wheel)
        except DownloadError:
            # The index may need a password, proxy or certificate that only pip is set up with.
            print(f"Fetching {source} through pip ({source.size / 1e6:.0f} MB)", file=sys.stderr)
            _pip(source, "download", f"--dest={scratch}")
            keep_if_intact(next(scratch.glob("*.whl")), source.wheel, wheel)


def _pip_program() -> list[str]:
    """An environment made by uv or pipx has no pip, but Python carries one that runs unpacked."""
    if find_spec("pip"):
        return ["-m", "pip"]
    bundle = Path(sysconfig.get_config_var("WHEEL_PKG_DIR") or _STANDARD_BUNDLE)
    if wheel := max(bundle.glob("pip-*.whl"), default=None):
        return [str(wheel / "pip")]
    raise DownloadError("this Python has no pip", "Install pip beside the referee")


def _pip(source: WheelSource, *command: str) -> None:
    """Run a pip command on the one wheel."""
    finished = subprocess.run(
        [
            sys.executable,
            "-P",  # Modules in the current folder must not shadow pip's.
            *_pip_program(),
            *command,
            "--quiet",
            "--no-input",
            "--disable-pip-version-check",
            "--retries=1",
            "--no-deps",
            "--ignore-requires-python",
            "--only-binary=:all:",
            "--implementation=cp",
            f"--platform={source.platform}",
            f"--python-version={source.python_version}",
            f"{source.project}=={source.version}",
        ],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | _PIP_SETTINGS,
        check=False,
    )
    if finished.returncode == 0:
        return
    if _FULL_DISK.search(finished.stderr):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    last_line = finished.stderr.strip().rpartition("\n")[2].removeprefix("ERROR: ")
    _, cause, advice = next(each for each in _FAILURES if re.search(each[0], finished.stderr))
    raise DownloadError(f"{cause.format(source=source)} ({last_line})", advice)
