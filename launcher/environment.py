"""Tells whose the checkout's `.venv` is and whether it can be kept, and makes it anew."""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from launcher.steps import say, step

ROOT = Path(__file__).resolve().parent.parent

_UNFINISHED, _STAMP = "unfinished", "installed-"
# The venv module and pip put these at its top, or a file manager leaves them there.
_USUAL = {"bin", "scripts", "lib", "lib64", "include", "share", "etc", "pyvenv.cfg", ".gitignore"}
_USUAL |= {"cachedir.tag", ".ds_store", "desktop.ini", _UNFINISHED}
_WHICH_PYTHON = "import os, sys; print(ascii([os.path.realpath(sys.base_prefix), sys.version]))"
THIS_PYTHON = ascii([os.path.realpath(sys.base_prefix), sys.version])


class Environment:
    """A stamp in it names what has been installed. A mark says that it is still being made."""

    def __init__(self, checkout: Path) -> None:
        self.checkout, self.folder = checkout, checkout / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(self.folder)}))

    def has(self, stamp: str) -> bool:
        return (self.folder / f"{_STAMP}{stamp}").exists()

    def maker(self) -> str | None:
        """Returns its Python, as `THIS_PYTHON` has it, or None if it is half made or broken."""
        if not (self.folder / _UNFINISHED).exists():
            with suppress(OSError, subprocess.CalledProcessError):
                command = [str(self.python), "-I", "-S", "-c", _WHICH_PYTHON]
                return subprocess.check_output(command, stderr=subprocess.DEVNULL).decode().strip()
        return None

    def require_own(self) -> None:
        """Ends the program unless all that is there may be removed."""
        if Path(sys.prefix).resolve() == self.folder.resolve():
            sys.exit(f"{self.folder} is half made. Run this again with a Python from outside it.")
        if cause := self._why_not_own():
            sys.exit(
                f"{self.folder} {cause}, so it is left alone. Move it away, and run this again."
            )

    def make_anew(self) -> None:
        """The mark comes first and stays, so that a removal that breaks off is known next time."""
        self.require_own()
        self.folder.mkdir(exist_ok=True)
        (self.folder / _UNFINISHED).touch()
        if old := [each for each in self.folder.iterdir() if each.name != _UNFINISHED]:
            say(f"Removing the old {self.folder}, which is half made or is another Python's...")
            for each in old:
                shutil.rmtree(each) if each.is_dir() and not _is_link(each) else each.unlink()
        step(f"Making {self.folder}", [sys.executable, "-m", "venv", str(self.folder)])

    def finish(self, stamp: str) -> None:
        for old in self.folder.glob(f"{_STAMP}*"):
            old.unlink()
        (self.folder / f"{_STAMP}{stamp}").touch()
        (self.folder / _UNFINISHED).unlink(missing_ok=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Without the lock, a second start would take the first one's work for half made."""
        with (self.checkout / "run.py").open("rb") as file:
            if not _lock(file.fileno()):
                sys.exit(
                    "Another window is installing the referee. Run this again when it is done."
                )
            yield

    def _why_not_own(self) -> str | None:
        if _is_link(self.folder):
            return "is a link to what this Python cannot use"
        if not self.folder.exists():
            return None
        if not self.folder.is_dir():
            return "is not a virtual environment"
        names = sorted(each.name for each in self.folder.iterdir())
        stamps = [name for name in names if name.startswith(_STAMP)]
        if strange := [name for name in names if name.lower() not in _USUAL and name not in stamps]:
            return f"holds {strange[0]}, which is no part of a virtual environment"
        if not names or _UNFINISHED in names:
            return None
        if "pyvenv.cfg" not in names:
            return "is not a virtual environment"
        is_ours = stamps or self._is_bare()
        return None if is_ours else "is another Python's, and run.py did not fill it"

    def _is_bare(self) -> bool:
        """It is bare when pip has failed before installing anything."""
        folders = ("[Ll]ib/site-packages", "lib/*/site-packages")
        names = (each.name for folder in folders for each in self.folder.glob(f"{folder}/*"))
        own = ("pip", "setuptools", "pkg_resources", "_distutils_hack", "distutils")
        return all(name.partition("-")[0] in own for name in names)


def _is_link(path: Path) -> bool:
    """Windows' junctions count too."""
    with suppress(OSError, ValueError):
        return bool(path.readlink())
    return False


def _lock(descriptor: int) -> bool:
    """Returns False only if another process has the lock, since some disks know no locks."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, 2**30, os.SEEK_SET)  # Nobody else may read a locked byte.
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError | PermissionError)
    return True
