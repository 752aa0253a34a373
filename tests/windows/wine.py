"""Sets up Windows' Python and the referee's libraries under Wine. It needs only Python and pip."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
USER = "João Nguyễn"  # Code page 1252 has the first accent, and lacks the second.
HOME = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "table-referee-wine"
_PYTHON = "3.11"  # With 3.12, several libraries make a call that Wine 8 lacks.
# pip reads markers for Linux, so it would leave out colorama.
_TEST_PACKAGES = ("colorama", "hypothesis", "pip", "pytest")
_WITHOUT_WHEEL = "srt"  # Vosk needs it.
_PIP = (sys.executable, "-m", "pip")
# Python brings Microsoft's own. LiteRT crashes in Wine's copy of the C++ library.
_MICROSOFTS = "ucrtbase,msvcp140,msvcp140_1,vcruntime140,vcruntime140_1,concrt140"
# These would open a debugger, add to the desktop's menus, fetch Mono and Gecko, or use this
# computer's microphone and loudspeaker.
_DISABLED = "winedbg.exe,winemenubuilder.exe,mscoree,mshtml,winealsa.drv,winepulse.drv"
_SETTINGS = {
    "WINEDLLOVERRIDES": f"{_MICROSOFTS}=n,b;{_DISABLED}=",
    "WINEDEBUG": "-all",
    "USER": USER,  # Wine names the profile after it, which holds the cache and temporary files.
    "LC_ALL": "C.UTF-8",  # Wine then gives code page 1252.
    "DISPLAY": "",
}
_WITHHELD = ("PYTHON", "REFEREE_")


def run(*command, **options):
    """It ends this program if the command fails, and only then shows what the command printed."""
    if not shutil.which(command[0]):
        sys.exit(f"The check on Windows needs {command[0]}. Install it, and run this again.")
    with tempfile.TemporaryFile() as output:  # Wine's services would hold a pipe open.
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        if subprocess.call(command, **streams, **options):
            output.seek(0)
            printed = output.read().decode(errors="replace")
            sys.exit(f"{printed}\nThis step failed: {' '.join(map(str, command))}")


def windows_path(path):
    return "Z:" + str(Path(path).resolve()).replace("/", "\\")


def environment(prefix):
    """Certificates, proxies and mirrors are passed on. Settings that hide a code page are not."""
    passed = {name: value for name, value in os.environ.items() if not name.startswith(_WITHHELD)}
    asked = [*_PIP, "config", "get", "global.index-url"]
    if index := subprocess.run(asked, capture_output=True, encoding="utf-8").stdout.strip():
        passed.setdefault("PIP_INDEX_URL", index)
    return passed | _SETTINGS | {"WINEPREFIX": str(prefix)}


def add_random_numbers(prefix):
    """Add Windows 10's ProcessPrng, which Wine 8 lacks and every library in Rust imports."""
    exports = prefix / "bcryptprimitives.def"
    exports.write_text("EXPORTS ProcessPrng = advapi32.SystemFunction036\n")
    library = prefix / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    run("ld", "-m", "i386pep", "--shared", "--entry=0", exports, "-o", library)


def install_wine():
    if not (shutil.which("wine") and shutil.which("ld")):
        print("Installing Wine...", file=sys.stderr)
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        run(*apt, "update")
        run(*apt, "install", "--yes", "--no-install-recommends", "wine", "wine64", "binutils")


def install():
    """Returns python.exe. It is installed once for each state of the requirements."""
    install_wine()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    packages = [*project["dependencies"], *_TEST_PACKAGES]
    options = repr([_PYTHON, packages]).encode() + (ROOT / "constraints.txt").read_bytes()
    folder = HOME / f"{USER} {hashlib.sha256(options).hexdigest()[:12]}"
    if not folder.exists():
        print(f"Installing Windows' Python in {folder}...", file=sys.stderr)
        HOME.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=HOME) as scratch:
            _install_python(Path(scratch, "python"), packages, wheels=scratch)
            Path(scratch, "python").rename(folder)
    return folder / "python.exe"


def _install_python(folder, packages, wheels):
    conda = ("--platform=win-64", "--override-channels", "--channel=conda-forge")
    run("micromamba", "create", "--yes", "--prefix", folder, *conda, f"python={_PYTHON}")
    pinned = ("--constraint", ROOT / "constraints.txt")
    run(*_PIP, "wheel", *pinned, "--no-deps", "--wheel-dir", wheels, _WITHOUT_WHEEL)
    windows = ("--platform=win_amd64", f"--python-version={_PYTHON}", "--only-binary=:all:")
    target = ("--target", folder / "Lib" / "site-packages", "--no-compile")
    run(*_PIP, "install", *pinned, *windows, *target, "--find-links", wheels, *packages)
