"""Reads a built-in or USB camera."""

import threading
from collections.abc import Generator
from contextlib import closing

from referee.devices.camera import CameraDevice
from referee.devices.clock import CameraClock
from referee.devices.drivers import capture
from referee.devices.drivers.worker import Worker, listed
from referee.devices.feed import DeviceChoice, FeedItem, Listener
from vision.frame import Frame


def list_webcams() -> list[DeviceChoice]:
    """It opens none. macOS tells only a main thread of new cameras, so any other asks a Worker."""
    is_main = threading.current_thread() is threading.main_thread()
    found = capture.webcams() if is_main else listed(capture.webcams)
    return [DeviceChoice(str(number), name) for number, name in found]


class Webcam(CameraDevice):
    frozen_after_s = 2.0  # The noise of a sensor makes every real picture differ.

    def __init__(self, number: int, listener: Listener) -> None:
        known = (each for each in list_webcams() if each.id == str(number))
        self._worker = Worker()
        super().__init__(next(known, DeviceChoice(str(number), str(number))), listener)

    def _interrupt(self) -> None:
        self._worker.close()

    def _items(self) -> Generator[FeedItem, None, None]:
        number, name, clock = self.choice.id, self.choice.name, CameraClock()
        known_as = name if self.has_delivered and name != number else None
        with closing(self._worker.items(capture.pictures, int(number), known_as)) as pictures:
            for image, stamp, arrived in pictures:
                yield Frame(clock.place(stamp, arrived), image)
