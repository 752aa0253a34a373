"""Paired phones serve as cameras and microphones, through the page in their browser."""

import re
import threading
from collections import defaultdict

from referee.devices.feed import CAMERA, DeviceChoice, Feed, Listener
from referee.devices.phones.feeds import PhoneCamera, PhoneMicrophone
from referee.devices.phones.link import PhoneLink

_DEVICE = re.compile(r"phone:([0-9a-f]{1,64})")


def device_id(phone: str) -> str:
    """Returns what the settings call this phone."""
    return f"phone:{phone}"


def phone_in(device: str) -> str | None:
    """Returns the phone that a device's id names, if it names one."""
    return found[1] if (found := _DEVICE.fullmatch(device)) else None


class Phones:
    """It outlasts the sessions, so a phone stays connected from one game to the next."""

    def __init__(self) -> None:
        self._links = defaultdict[str, PhoneLink](PhoneLink)
        self._lock = threading.Lock()

    def link(self, phone: str) -> PhoneLink:
        with self._lock:
            return self._links[phone]

    def set_name(self, phone: str, name: str) -> None:
        self.link(phone).name = name

    def is_connected(self, phone: str) -> bool:
        return (link := self._links.get(phone)) is not None and link.is_connected

    def forget(self, phone: str) -> None:
        with self._lock:
            if link := self._links.pop(phone, None):
                link.is_withdrawn = True

    def open(self, kind: str, phone: str, listener: Listener) -> Feed:
        """The phone need not be there yet. It captures only while this is open."""
        link = self.link(phone)
        feed = PhoneCamera if kind == CAMERA else PhoneMicrophone
        return feed(link, DeviceChoice(device_id(phone), link.name), listener)
