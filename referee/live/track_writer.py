"""Encodes one camera or microphone into Matroska as it comes, a fraction of a second at a time."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import av
import cv2
import numpy as np

from audio.samples import SAMPLE_RATE
from referee.devices.feed import FeedItem
from referee.media.file import SoundBlock
from referee.media.matroska.encoding import MILLISECOND, add_picture_track, sound_frame
from referee.recording.folder import next_media_file
from vision.frame import Frame

# All cameras share this. With the sound's 0.26 Mbit/s, 20 minutes take at most 1.4 GB.
PICTURE_BITS_A_SECOND = 9_000_000
_WRITTEN_PROMPTLY = {"cluster_time_limit": "250", "flush_packets": "1"}
# The quickest preset leaves the processor to the judging. It holds back one frame.
_X264 = {"preset": "ultrafast", "tune": "zerolatency", "crf": "20", "g": "60", "threads": "1"}
_BT_601 = 6  # OpenCV converts by it, and players would take untagged 720p for BT.709.


class TrackWriter:
    """It never overwrites: a game that is resumed, or a new frame size, starts another part."""

    def __init__(self, folder: Path, track: str, bits_a_second: int) -> None:
        self._folder, self._track, self._bits = folder, track, bits_a_second
        self._container: Any = None
        self._stream: Any = None
        self._shape: tuple[int, ...] = ()
        self._pts = -1

    def add(self, item: FeedItem) -> None:
        if isinstance(item, Frame) and item.image.shape != self._shape:
            self.close()
            self._shape = item.image.shape
        if self._container is None:
            self._open(item)
        frame = _picture(item) if isinstance(item, Frame) else _sound(item)
        assert frame.pts is not None
        if frame.pts > self._pts:
            self._pts = frame.pts
            self._container.mux(self._stream.encode(frame))

    def close(self) -> None:
        container, self._container = self._container, None
        if container is not None:
            with suppress(av.FFmpegError, OSError):  # Without its ending, it still plays.
                container.mux(self._stream.encode(None))
            with suppress(av.FFmpegError, OSError):
                container.close()

    def _open(self, first: FeedItem) -> None:
        path = next_media_file(self._folder, self._track)
        container = av.open(f"file:{path}", "w", "matroska", options=_WRITTEN_PROMPTLY)
        self._container, self._stream = container, self._add_stream(container, first)

    def _add_stream(self, container: Any, first: FeedItem) -> Any:
        if isinstance(first, SoundBlock):  # Uncompressed, each block keeps its own time.
            return container.add_stream("pcm_s16le", rate=SAMPLE_RATE, layout="mono")
        # x264 keeps to the limit only if it follows the frames' own times.
        limit = {"maxrate": str(self._bits), "bufsize": str(self._bits)}
        options = _X264 | limit | {"x264-params": "force-cfr=0"}
        stream = add_picture_track(container, first, options, rate=30)
        stream.codec_context.colorspace = _BT_601
        return stream


def _picture(frame: Frame) -> av.VideoFrame:
    height, width = (side // 2 * 2 for side in frame.image.shape[:2])
    planes = cv2.cvtColor(frame.image[:height, :width], cv2.COLOR_BGR2YUV_I420)
    # This copies nothing.
    picture = av.VideoFrame.from_numpy_buffer(np.asarray(planes, np.uint8), "yuv420p")
    picture.pts, picture.time_base = round(frame.t / MILLISECOND), MILLISECOND
    return picture


def _sound(block: SoundBlock) -> av.AudioFrame:
    samples = (np.nan_to_num(block.samples).clip(-1, 1) * 32767).round().astype(np.int16)
    return sound_frame(samples, block.t)
