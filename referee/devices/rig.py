"""All the cameras and the microphone of one table."""

from collections.abc import Callable, Sequence

from referee.devices.clock import now
from referee.devices.feed import CAMERA, MICROPHONE, Feed, Item, Listener
from referee.devices.microphone import Microphone
from referee.devices.stand_in import Projector, StandIn
from referee.devices.stream import Stream, is_stream
from referee.devices.webcam import Webcam
from referee.media.file import MediaFile

DeviceOption = str | MediaFile


def is_live_camera(wish: str) -> bool:
    """A webcam's number or a stream's address."""
    return (wish.isascii() and wish.isdecimal() and len(wish) < 4) or is_stream(wish)


class Rig:
    """The first camera watches the pile. `listener` gets every item, and may be replaced."""

    def __init__(self) -> None:
        self.cameras: list[Feed] = []
        self.microphone: Feed | None = None
        self.listener: Listener | None = None
        self._projector: Projector | None = None

    @property
    def feeds(self) -> list[Feed]:
        return [*self.cameras, *filter(None, [self.microphone])]

    @property
    def tracks(self) -> dict[Feed, str]:
        """Each one's name in a recording."""
        cameras = {feed: f"camera-{n}" for n, feed in enumerate(self.cameras, start=1)}
        return cameras | ({self.microphone: "sound-1"} if self.microphone else {})

    def use(self, cameras: Sequence[DeviceOption], microphone: DeviceOption | None) -> None:
        """A device that is open already stays so."""
        self.stop_files()
        wishes = [(CAMERA, wish) for wish in cameras]
        wishes += [] if microphone is None else [(MICROPHONE, microphone)]
        kept = {(feed.kind, feed.choice.id): feed for feed in self.feeds}
        for key in kept.keys() - {(kind, _id_of(wish)) for kind, wish in wishes}:
            kept.pop(key).close()
        feeds = [kept.get((kind, _id_of(wish))) or self._open(kind, wish) for kind, wish in wishes]
        self.cameras, self.microphone = (
            feeds[: len(cameras)],
            None if microphone is None else feeds[-1],
        )

    def play_files(
        self, zero: float | None = None, start: float = 0, on_end: Callable[[], None] | None = None
    ) -> None:
        """See Projector."""
        self.stop_files()
        if files := [feed for feed in self.feeds if isinstance(feed, StandIn)]:
            self._projector = Projector(files, now() if zero is None else zero, start, on_end)

    def stop_files(self) -> None:
        projector, self._projector = self._projector, None
        if projector:
            projector.stop()

    def close(self) -> None:
        self.listener = None
        self.use([], None)

    def _open(self, kind: str, wish: DeviceOption) -> Feed:
        if isinstance(wish, MediaFile):
            return StandIn(kind, wish, self._hand_on)
        if kind == MICROPHONE:
            return Microphone(wish, self._hand_on)
        return Stream(wish, self._hand_on) if is_stream(wish) else Webcam(int(wish), self._hand_on)

    def _hand_on(self, feed: Feed, item: Item) -> None:
        if listener := self.listener:
            listener(feed, item)


def _id_of(wish: DeviceOption) -> str:
    return str(wish.path) if isinstance(wish, MediaFile) else wish
