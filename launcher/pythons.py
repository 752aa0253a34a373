"""Tells whether this Python will do, and finds one that will. As a program, it asks only that."""

# Any Python from 2.7 on must be able to run this file.
# ruff: noqa: PTH100, PTH113, PTH117, PTH118, PTH122, RUF005, UP032

import os
import platform
import re
import struct
import subprocess
import sys
import sysconfig
import threading

OLDEST, NEWEST = (3, 11), (3, 14)
_OLDEST_MACOS, _OLDEST_GLIBC = (14,), (2, 28)  # The packages' wheels ask for these.
_GNU_LIBC_VERSION = 2  # Python 2 has no name for it.
_TIMEOUT_S = 10
_DOWNLOADS = "https://www.python.org/downloads/"
_WHERE_TO_GET = {
    "win32": 'Get the "Windows installer (64-bit)" of Python {version} from {site}windows/',
    "darwin": "Get Python {version} from {site}macos/",
    "linux": "Get Python {version} from your system's packages, or from {site}",
}


def refusal(typed):
    # type: (list[str]) -> str | None
    """Returns why this Python will not do, for a user who `typed` these words after its name."""
    needed, problem = computer_problem(), python_problem()
    if needed:
        return "The referee cannot run on this computer: it needs {}.".format(needed)
    if not problem:
        return None
    command, mend = find_python(), "This computer has one that will do. Type:"
    if not command:
        version = "{}.{}".format(*NEWEST)
        source = _WHERE_TO_GET.get("linux" if _is_linux() else sys.platform, _WHERE_TO_GET["win32"])
        mend = source.format(version=version, site=_DOWNLOADS) + " and then type:"
        command = ("python" if _is_linux() or sys.platform == "darwin" else "py -") + version
    line = " ".join([command] + [_quoted(word) for word in typed])
    if sys.platform == "win32" and line.startswith('"'):
        line += "\n\nIn PowerShell, put & before it."
    return "This Python will not do: {}.\n{}\n\n    {}\n".format(problem, mend, line)


def computer_problem():
    # type: () -> str | None
    """Returns what this computer would have to be, if no Python on it can have the packages."""
    if sys.platform == "darwin":
        # An Intel Python under Rosetta misnames the processor, and an old one the system.
        is_apple = _output(["/usr/sbin/sysctl", "-n", "hw.optional.arm64"]) == "1"
        release = _output(["/usr/bin/sw_vers", "-productVersion"]) or ""
        if not is_apple or _numbers(release) < _OLDEST_MACOS:
            return "a Mac with Apple silicon and macOS {} or later".format(*_OLDEST_MACOS)
    elif _is_linux():
        if platform.machine() not in ("x86_64", "aarch64") or _glibc() < _OLDEST_GLIBC:
            return "64-bit Linux on x86 or Arm, with glibc {}.{} or later".format(*_OLDEST_GLIBC)
    elif sys.platform not in ("win32", "cygwin", "msys"):
        return "Windows, macOS or Linux"
    return None


def python_problem():
    # type: () -> str | None
    version, kind = tuple(sys.version_info[:2]), sysconfig.get_platform()
    if not OLDEST <= version <= NEWEST:
        age = "old" if version < OLDEST else "new"
        numbers = version + (age,) + OLDEST + NEWEST
        return "{}.{} is too {}. The referee needs {}.{} to {}.{}".format(*numbers)
    if platform.python_implementation() != "CPython":
        return "it is {}, and the referee needs CPython".format(platform.python_implementation())
    if struct.calcsize("P") < 8:
        return "it is 32-bit, and the referee needs a 64-bit one"
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "it is free-threaded, and the referee needs an ordinary one"
    if sys.platform == "darwin" and platform.machine() != "arm64":
        return "it is made for Intel Macs, and the referee needs one for Apple silicon"
    if sys.platform != "darwin" and not _is_linux() and kind != "win-amd64":
        return "it is made for {}, and the referee needs one for x64 Windows".format(kind)
    return None


def find_python():
    # type: () -> str | None
    """Returns the command that starts a Python that will do."""
    this_file = os.path.splitext(os.path.abspath(__file__))[0] + ".py"
    for command in _launched_pythons() + _pythons_on_path():
        if _output(command + [this_file]) == "fit":
            return " ".join(_quoted(word) for word in command)
    return None


def _launched_pythons():
    # type: () -> list[list[str]]
    """Returns only those that Windows' launcher lists, since it may install any other."""
    listing = _output(["py", "-0"]) if sys.platform == "win32" else None
    tags = re.findall(r"^\s*(-(?:V:)?\S*?(3\.\d+)[\w-]*)", listing or "", re.MULTILINE)
    # The short form is easier to type, but may mean another build of that version.
    return [["py", option] for tag, version in tags for option in ("-" + version, tag)]


def _pythons_on_path():
    # type: () -> list[list[str]]
    """A Python that an earlier folder hides is named by its whole path."""
    folders = [each for each in os.environ.get("PATH", "").split(os.pathsep) if os.path.isabs(each)]
    names = ["python3.{}".format(minor) for minor in range(NEWEST[1], OLDEST[1] - 1, -1)]
    commands = []
    for name in names + ["python3", "python"]:
        file = name + ".exe" if sys.platform == "win32" else name
        paths = [os.path.join(folder, file) for folder in folders]
        for place, path in enumerate(each for each in paths if os.path.isfile(each)):
            if (sys.platform, path) != ("darwin", "/usr/bin/python3"):  # It offers to fetch Xcode.
                commands.append([path if place else name])
    return commands


def _output(command):
    # type: (list[str]) -> str | None
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
    except OSError:
        return None
    timer = threading.Timer(_TIMEOUT_S, process.kill)
    timer.start()
    try:
        return str(process.communicate()[0].decode("ascii", "ignore").strip())
    finally:
        timer.cancel()


def _is_linux():
    # type: () -> bool
    return sys.platform.startswith("linux")


def _glibc():
    # type: () -> tuple[int, ...]
    try:
        return _numbers(os.confstr(_GNU_LIBC_VERSION) or "")
    except OSError:  # Alpine has another C library.
        return ()


def _numbers(text):
    # type: (str) -> tuple[int, ...]
    return tuple(int(each) for each in re.findall(r"\d+", text))


def _quoted(word):
    # type: (str) -> str
    if re.match(r"[\w@+=:./-]+$", word.replace(os.sep, "/")):
        return word
    return '"' + word + '"' if sys.platform == "win32" else "'" + word.replace("'", "'\\''") + "'"


if __name__ == "__main__":
    why_not = python_problem()
    print(why_not or "fit")
    sys.exit(1 if why_not else 0)
