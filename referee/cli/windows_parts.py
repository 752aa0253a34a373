"""Checks for the parts of Windows that our libraries load, and that a computer may lack."""

import ctypes
import sys

_RUNTIME = (
    "Microsoft's Visual C++ runtime is missing or too old",
    "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe",
)
_MEDIA = (
    "this edition of Windows has no media features",
    "Add the Media Feature Pack under Optional features in Windows' settings",
)
# Python brings none of these. LiteRT and ONNX Runtime load the first three, and OpenCV the last.
_PARTS = {
    "msvcp140.dll": _RUNTIME,
    "msvcp140_1.dll": _RUNTIME,
    "vcruntime140_threads.dll": _RUNTIME,
    "mfplat.dll": _MEDIA,
}


def missing_part() -> str | None:
    """Returns the cause and the mend. A library would name neither, and may fail mid-game."""
    if sys.platform == "win32":
        for library, (cause, mend) in _PARTS.items():
            try:
                ctypes.WinDLL(library)
            except OSError:
                return f"{cause} ({library} cannot be loaded). {mend}, and run this again."
    return None
