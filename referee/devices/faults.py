"""This module says what can be wrong with a device, and how to mend it.

The terminal and the page share these sentences. The page translates them by their codes.
"""

import sys
from dataclasses import dataclass, field

from vision.setup.advice import Advice

SYSTEM = {"darwin": "mac", "win32": "windows"}.get(sys.platform, "linux")

_PERMISSION = {
    "linux": 'Run "sudo usermod -aG video,audio $USER", then log out and in.',
    "mac": "Allow your terminal in System Settings > Privacy & Security, then start again.",
    "windows": "Allow desktop apps to use it in Settings > Privacy & security.",
}[SYSTEM]
_PORTAUDIO = {
    "linux": 'On Debian or Ubuntu, run "sudo apt install libportaudio2", then start again.'
}.get(SYSTEM, 'Run "pip install --force-reinstall sounddevice", then start again.')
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
    "damaged": "is a damaged file, and is played only up to the damage. "
    "The replay or referee judge can judge the rest.",
    "muted": f"gives only silence. Unmute it. Or: {_PERMISSION}",
    "phone_away": "is not sending. Wake the phone, and open the referee's page on it. "
    "It must be on the same Wi-Fi.",
    "phone_waiting": "is waiting for you. The phone's screen says what to do.",
    "no_portaudio": f"needs the PortAudio library. {_PORTAUDIO}",
}
CODES = tuple(_CAUSES_AND_MENDS)
_ADVICE = {
    "dark": "It is too dark. Switch on a lamp over the table, "
    "and check that nothing covers the lens.",
    "glare": "The picture is too bright. Turn the lamp or the camera so that there is no glare.",
    "slow": "At only {measured} frames a second, you will decide more close races. "
    "More light often brings it to {needed}. If not, use another camera.",
    "too_slow": "At only {measured} frames a second, it is too slow for slaps. "
    "Add light, plug it in without a hub, or use a camera that gives {needed}.",
    "too_low": "The camera is too low, so I will miss cards and may misjudge. "
    "Raise it until it is at least as far above the pile as it is beside it, and practise again.",
    "small_card": "A card is about {measured} pixels wide, and I need {needed} to read it. "
    "Move the camera closer.",
    "unreadable": "I could read {measured} of {needed} cards. Put the camera higher, looking down. "
    "Or I can judge the slaps alone.",
    "cramped": "The pile is too near the picture's edge for me to see every arm. "
    "Aim the camera at it, or move it further away.",
}


def advice_in_words(advice: Advice) -> str:
    return _ADVICE[advice.code].format(measured=advice.measured, needed=advice.needed)


class DeviceError(Exception):
    """A device has failed, for the cause that one of CODES names."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True)
class Fault:
    """A fault of a "camera", "microphone" or "loudspeaker". An unforeseen one has a `cause`.

    The page shows its `sentence`. The terminal also gets a webcam's number and the cause.
    """

    kind: str
    name: str
    code: str
    cause: str = ""
    sentence: str = field(init=False)

    def __post_init__(self) -> None:
        # The page counts its cameras from 1, so the system's number would mislead there.
        object.__setattr__(self, "sentence", self._worded("" if self.name.isdigit() else self.name))

    def __str__(self) -> str:
        return self._worded(self.name) + (f" ({self.cause})" if self.cause else "")

    def _worded(self, name: str) -> str:
        device = f"{self.kind} ({name})" if name else self.kind
        return f"The {device} {_CAUSES_AND_MENDS[self.code]}"

    @staticmethod
    def unforeseen(kind: str, name: str, error: Exception) -> "Fault":
        text = "" if "://" in str(error) else str(error)  # An address may hold a password.
        return Fault(kind, name, "failed", ": ".join(filter(None, [type(error).__name__, text])))
