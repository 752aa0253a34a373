"""Turns a name that a person typed into one that every file system takes."""

import re

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)


def folder_name(name: str) -> str:
    """Returns the name with no character that some system refuses, and not as a Windows device."""
    name = re.sub(r'[<>:"/\\|?*.\x00-\x1f]', "_", name).strip()
    return f"{name}_" if not name or _WINDOWS_DEVICE.fullmatch(name) else name
