"""Opens and closes all the cameras and the microphone of one table."""

from collections.abc import Callable, Sequence

from referee.devices.clock import now
from referee.devices.feed import CAMERA, MICROPHONE, Feed, FeedItem, Listener
from referee.devices.file_feed import FileFeed, FilePlayer
from referee.devices.microphone import Microphone
from referee.devices.stream import NetworkCamera, is_stream
from referee.devices.webcam import Webcam
from referee.media.file import MediaFile

DeviceOption = str | MediaFile


def is_live_camera(option: str) -> bool:
    """Returns whether it is a webcam's number or a stream's address."""
    return (option.isascii() and option.isdecimal() and len(option) < 4) or is_stream(option)


class DeviceSet:
    """The first camera watches the pile. `listener` gets every item, and may be replaced."""

    def __init__(self) -> None:
        self.cameras: list[Feed] = []
        self.microphone: Feed | None = None
        self.listener: Listener | None = None
        self._player: FilePlayer | None = None

    @property
    def feeds(self) -> list[Feed]:
        return [*self.cameras, *filter(None, [self.microphone])]

    @property
    def tracks(self) -> dict[Feed, str]:
        """Returns the name that each feed has in a recording."""
        cameras = {feed: f"camera-{n}" for n, feed in enumerate(self.cameras, start=1)}
        return cameras | ({self.microphone: "sound-1"} if self.microphone else {})

    def use(self, cameras: Sequence[DeviceOption], microphone: DeviceOption | None) -> None:
        """A device that is open already stays so."""
        self.stop_files()
        wanted = [(CAMERA, option) for option in cameras]
        wanted += [] if microphone is None else [(MICROPHONE, microphone)]
        kept = {(feed.kind, feed.choice.id): feed for feed in self.feeds}
        for key in kept.keys() - {(kind, _id_of(option)) for kind, option in wanted}:
            kept.pop(key).close()
        feeds = [kept.get((kind, _id_of(each))) or self._open(kind, each) for kind, each in wanted]
        self.cameras = feeds[: len(cameras)]
        self.microphone = None if microphone is None else feeds[-1]

    def play_files(
        self, zero: float | None = None, start: float = 0, on_end: Callable[[], None] | None = None
    ) -> None:
        """See `FilePlayer` for the arguments."""
        self.stop_files()
        if files := [feed for feed in self.feeds if isinstance(feed, FileFeed)]:
            self._player = FilePlayer(files, now() if zero is None else zero, start, on_end)

    def stop_files(self) -> None:
        player, self._player = self._player, None
        if player:
            player.stop()

    def close(self) -> None:
        self.listener = None
        self.use([], None)

    def _open(self, kind: str, option: DeviceOption) -> Feed:
        if isinstance(option, MediaFile):
            return FileFeed(kind, option, self._forward)
        if kind == MICROPHONE:
            return Microphone(option, self._forward)
        if is_stream(option):
            return NetworkCamera(option, self._forward)
        return Webcam(int(option), self._forward)

    def _forward(self, feed: Feed, item: FeedItem) -> None:
        if listener := self.listener:
            listener(feed, item)


def _id_of(option: DeviceOption) -> str:
    return str(option.path) if isinstance(option, MediaFile) else option
