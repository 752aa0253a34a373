"""Says what the settings use a phone for, and how they change when it is withdrawn."""

from typing import Any

from referee.devices.phones import device_id
from referee.storage.settings import Settings


def uses_of(phone_id: str, settings: Settings) -> list[str]:
    device = device_id(phone_id)
    chosen = {
        "table": device in settings.cameras[:1],
        "room": device in settings.cameras[1:],
        "microphone": device == settings.microphone and settings.listen,
        "speaker": device == settings.speaker_microphone,
    }
    return [use for use, is_chosen in chosen.items() if is_chosen]


def changes_without(phone_id: str, settings: Settings) -> dict[str, Any]:
    """A room camera cannot see the pile, so it does not move up to be the table camera."""
    device, usual = device_id(phone_id), Settings()
    changes: dict[str, Any] = {
        name: ""
        for name in ("microphone", "speaker_microphone")
        if getattr(settings, name) == device
    }
    if device == settings.cameras[0]:
        # Taboo must not start to watch through a webcam that nobody chose for it.
        cameras = dict.fromkeys([*usual.cameras, *settings.cameras[1:]])
        changes |= {"cameras": list(cameras), "watch": False}
    elif device in settings.cameras:
        cameras = dict.fromkeys(each for each in settings.cameras if each != device)
        changes |= {"cameras": list(cameras), "watch": settings.watch}
    return changes
