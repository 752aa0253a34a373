"""What can be wrong with a device, and how to mend it. The page has these in its own words."""

import sys
from dataclasses import dataclass

SYSTEM = {"darwin": "mac", "win32": "windows"}.get(sys.platform, "linux")

_PERMISSION = {
    "linux": "Run sudo usermod -aG video,audio $USER, then log out and in.",
    "mac": "Allow your terminal in System Settings > Privacy & Security, then start again.",
    "windows": "Allow desktop apps to use it in Settings > Privacy & security.",
}[SYSTEM]
_PORTAUDIO = {
    "linux": "On Debian or Ubuntu, run sudo apt install libportaudio2, then start again."
}.get(SYSTEM, "Run pip install --force-reinstall sounddevice, then start again.")
_CAUSES_AND_MENDS = {
    "missing": "was not found. Plug it in, or choose another.",
    "lost": "has stopped. Check its cable, or that the phone is still sending.",
    "frozen": "sends the same picture over and over. Unplug it and plug it in, or restart its app.",
    "black": "shows only black. Uncover its lens, and switch on the light.",
    "failed": "has failed. Check how it is connected, or choose another.",
    "busy": "is in use. Close video calls and other programs that use it.",
    "forbidden": f"may not be used. {_PERMISSION}",
    "refused": f"cannot be opened. Close other programs that use it. Or: {_PERMISSION}",
    "unreachable": "does not answer. Check its address, and that both are on the same network.",
    "password": "asks for a password. Write the address as http://name:password@address.",
    "not_video": "is not a video stream. Use the address that the phone's app gives for video.",
    "damaged": "is a damaged file, and is played only up to the damage. referee judge goes on.",
    "muted": f"gives only silence. Unmute it. Or: {_PERMISSION}",
    "no_portaudio": f"needs the PortAudio library. {_PORTAUDIO}",
}
CODES = tuple(_CAUSES_AND_MENDS)


class DeviceError(Exception):
    """`code` is one of CODES."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True)
class Fault:
    """`kind` is "camera", "microphone" or "loudspeaker". An unforeseen one has a `cause`."""

    kind: str
    name: str
    code: str
    cause: str = ""

    def __str__(self) -> str:
        name = f" ({self.name})" if self.name else ""
        cause = f" ({self.cause})" if self.cause else ""
        return f"The {self.kind}{name} {_CAUSES_AND_MENDS[self.code]}{cause}"

    @staticmethod
    def unforeseen(kind: str, name: str, error: Exception) -> "Fault":
        text = "" if "://" in str(error) else str(error)  # an address may hold a password
        return Fault(kind, name, "failed", ": ".join(filter(None, [type(error).__name__, text])))
