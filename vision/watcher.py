"""The detector for the table camera."""

from engine.events import Observation
from vision.cards import CardReader
from vision.frame import Box, Camera, Frame
from vision.layout import Layout
from vision.play import Play


class TableWatcher:
    """The detector for a camera that sees the pile. It starts afresh if the frame size changes."""

    def __init__(self, camera: Camera, pile: Box, reader: CardReader) -> None:
        self._camera, self._pile, self._reader = camera, pile, reader
        self._size: tuple[int, ...] = ()
        self._play: Play | None = None
        self.settled = 0.0

    def process(self, frame: Frame) -> list[Observation]:
        if self._play is None or frame.image.shape != self._size:
            events = self.finish()
            self._size = frame.image.shape
            layout = Layout(self._camera, self._pile, self._size[1], self._size[0])
            self._play = Play(layout, self._reader, frame)
            return events
        events = self._play.process(frame)
        self.settled = max(self.settled, self._play.settled)
        return events

    def finish(self) -> list[Observation]:
        return self._play.finish() if self._play else []
