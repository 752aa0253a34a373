"""Opens and closes all the cameras and microphones of one table."""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile

from referee.devices.clock import now
from referee.devices.feed import CAMERA, MICROPHONE, Feed, FeedItem, Listener
from referee.devices.file_feed import FileFeed, FilePlayer, file_id
from referee.devices.microphone import Microphone
from referee.devices.phones import Phones, phone_in
from referee.devices.stream import NetworkCamera, is_stream
from referee.devices.webcam import Webcam
from referee.media.file import MediaFile

DeviceOption = str | MediaFile


def is_live_camera(option: str) -> bool:
    """Returns whether it is a webcam's number, a stream's address or a phone."""
    is_number = option.isascii() and option.isdecimal() and len(option) < 4
    return is_number or is_stream(option) or phone_in(option) is not None


class DeviceSet:
    """The first camera watches the pile. `listener` gets every item, and may be replaced.

    `microphones` has the place of each: with the speaker, or in the room.
    """

    def __init__(self, phones: Phones | None = None) -> None:
        self._phones = phones or Phones()
        self.cameras: list[Feed] = []
        self.microphones: dict[Feed, str] = {}
        self.listener: Listener | None = None
        self._player: FilePlayer | None = None

    @property
    def feeds(self) -> list[Feed]:
        return [*self.cameras, *self.microphones]

    @property
    def microphone(self) -> Feed | None:
        """Returns the first, for whatever listens to only one."""
        return next(iter(self.microphones), None)

    def use(self, cameras: Sequence[DeviceOption], microphones: Mapping[DeviceOption, str]) -> None:
        """A device that is open already stays so."""
        self.stop_files()
        wanted = [(CAMERA, option) for option in cameras]
        wanted += [(MICROPHONE, option) for option in microphones]
        kept = {(feed.kind, feed.choice.id): feed for feed in self.feeds}
        for key in kept.keys() - {(kind, _id_of(option)) for kind, option in wanted}:
            kept.pop(key).close()
        feeds = [kept.get((kind, _id_of(each))) or self._open(kind, each) for kind, each in wanted]
        self.cameras = feeds[: len(cameras)]
        self.microphones = dict(zip(feeds[len(cameras) :], microphones.values(), strict=True))

    def drop_withdrawn(self) -> None:
        """A camera's marks go by its place, so no later one moves up, and no other is opened."""
        before = self.feeds
        self.cameras = list(takewhile(lambda feed: not feed.is_withdrawn, self.cameras))
        self.microphones = {f: at for f, at in self.microphones.items() if not f.is_withdrawn}
        for feed in set(before).difference(self.feeds):
            feed.close()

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
        self.use([], {})

    def _open(self, kind: str, option: DeviceOption) -> Feed:
        if isinstance(option, MediaFile):
            return FileFeed(kind, option, self._forward)
        if phone := phone_in(option):
            return self._phones.open(kind, phone, self._forward)
        if kind == MICROPHONE:
            return Microphone(option, self._forward)
        if is_stream(option):
            return NetworkCamera(option, self._forward)
        return Webcam(int(option), self._forward)

    def _forward(self, feed: Feed, item: FeedItem) -> None:
        if listener := self.listener:
            listener(feed, item)


def _id_of(option: DeviceOption) -> str:
    return file_id(option) if isinstance(option, MediaFile) else option
