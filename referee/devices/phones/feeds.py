"""A phone's camera and microphone are feeds like any other, and are at fault while it is away."""

from collections.abc import Generator, Iterator

from referee.devices.camera import CameraDevice
from referee.devices.clock import now
from referee.devices.faults import Fault
from referee.devices.feed import CAMERA, MICROPHONE, Device, DeviceChoice, FeedItem, Listener
from referee.devices.phones.decoding import PictureDecoder, SoundDecoder
from referee.devices.phones.link import Packet, PacketQueue, PhoneLink

_FIRST_CALL_S = 3.0  # After a restart of the referee, a phone that is there has called by then.


class _FromAPhone(Device):
    _link: PhoneLink
    _queue: PacketQueue
    _opened_at: float

    def _ask(self, link: PhoneLink, kind: str) -> None:
        self._link, self._queue, self._opened_at = link, link.ask_for(kind), now()

    @property
    def fault(self) -> Fault | None:
        """The phone's own screen says what it needs, such as a permission or a tap."""
        fault, link = super().fault, self._link
        is_late = not self.has_delivered and now() - self._opened_at > _FIRST_CALL_S
        if (fault and fault.code != "lost") or not (fault or is_late):
            return fault
        if link.is_connected and link.faults.get(self.kind, "asleep") != "asleep":
            return self._fault_of("phone_waiting")
        return self._fault_of("phone_away") if fault or not link.is_connected else None

    @property
    def is_withdrawn(self) -> bool:
        return self._link.is_withdrawn

    def _packets(self) -> Iterator[Packet]:
        while packet := self._queue.take():
            self.delay_s = packet.delay_s
            yield packet

    def _interrupt(self) -> None:
        self._queue.shut()


class PhoneCamera(_FromAPhone, CameraDevice):
    frozen_after_s = 12.0  # Compressed video of a still table changes only at its key frames.

    def __init__(self, link: PhoneLink, choice: DeviceChoice, listener: Listener) -> None:
        self._ask(link, CAMERA)
        CameraDevice.__init__(self, choice, listener)

    def _items(self) -> Generator[FeedItem, None, None]:
        decoder = PictureDecoder()
        for packet in self._packets():
            yield from decoder.frames(packet)
            self._queue.needs_key = decoder.needs_key


class PhoneMicrophone(_FromAPhone):
    def __init__(self, link: PhoneLink, choice: DeviceChoice, listener: Listener) -> None:
        self._ask(link, MICROPHONE)
        super().__init__(MICROPHONE, choice, listener)

    def _items(self) -> Generator[FeedItem, None, None]:
        decoder = SoundDecoder()
        for packet in self._packets():
            yield from decoder.blocks(packet)
