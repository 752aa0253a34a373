"""Reads a phone or another camera that sends video over the local network."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import av

from referee.devices.camera import CameraDevice
from referee.devices.clock import CameraClock, now
from referee.devices.faults import DeviceError
from referee.devices.feed import DeviceChoice, FeedItem, Listener
from referee.media.decoding.upright import upright
from vision.frame import Frame

SCHEMES = ("http", "https", "rtsp", "rtsps")
_TIMEOUTS_S = (5.0, 2.0)  # The first is for opening, and the second for each read.
_NO_PICTURE_FOR_S = 12.0  # Key frames may be 10 s apart, while other packets come.
_OPTIONS = {
    # What comes back may name no file of this computer, and no playlist may lead elsewhere.
    "protocol_whitelist": "http,https,tcp,tls,rtp,udp",
    "format_whitelist": "mpjpeg,mjpeg,jpeg_pipe,rtsp,mpegts,matroska,flv,h264,hevc,mov",
    "http_proxy": "none",  # A proxy would take the picture out of the house.
    "probesize": "100000",
    "analyzeduration": "200000",
}
_COUNT_FRAMES = ("mpjpeg", "mjpeg", "jpeg_pipe", "h264", "hevc")  # These count at 25 fps.


def is_stream(address: str) -> bool:
    scheme, is_split, _ = address.partition("://")
    return bool(is_split) and scheme.lower() in SCHEMES


def public_name(address: str) -> str:
    """Returns the host, without the password or the token that an address may hold."""
    try:
        return urlsplit(address).netloc.rpartition("@")[2]
    except ValueError:
        return address.partition("://")[0]


class NetworkCamera(CameraDevice):
    frozen_after_s = 12.0  # Compressed video of a still table changes only at its key frames.
    _why_slow_to_open = "unreachable"

    def __init__(self, address: str, listener: Listener) -> None:
        # TCP loses no packets, but not every camera offers it. UDP would not be encrypted.
        self._transports = ["tcp", "udp"] if address.lower().startswith("rtsp:") else ["tcp"]
        self._count = 0
        super().__init__(DeviceChoice(address, public_name(address)), listener)

    def _items(self) -> Generator[FeedItem, None, None]:
        """Cameras refuse a transport in many ways, so any failure leads to the next."""
        for transport in self._transports:
            self._count = 0
            try:
                yield from self._frames(transport)
                code = "not_video"
            except (av.error.HTTPUnauthorizedError, av.error.HTTPForbiddenError):
                raise DeviceError("password") from None
            except (av.InvalidDataError, av.error.HTTPNotFoundError, ValueError):
                code = "not_video"
            except (av.FFmpegError, OSError):
                code = "lost" if self._count else "unreachable"
            if self._count > 1:
                self._transports.sort(key=transport.__ne__)  # It is tried first from now on.
                raise DeviceError("lost")
        raise DeviceError(code)

    def _frames(self, transport: str) -> Iterator[Frame]:
        options, clock = _OPTIONS | {"rtsp_transport": transport}, CameraClock()
        with av.open(self.choice.id, options=options, timeout=_TIMEOUTS_S) as container:
            if not container.streams.video:
                return
            video, seen_at = container.streams.video[0], now()
            has_clock = container.format.name not in _COUNT_FRAMES
            for packet in container.demux():
                arrived = now()
                for frame in _decoded(video, packet):
                    self._count, seen_at = self._count + 1, arrived
                    # Otherwise the address of a still picture would seem to work.
                    if self._count > 1:
                        t = clock.place(frame.time if has_clock else None, arrived)
                        yield Frame(t, upright(frame))
                if arrived - seen_at > _NO_PICTURE_FOR_S:
                    raise TimeoutError


def _decoded(video: av.VideoStream, packet: "av.Packet[Any]") -> list[av.VideoFrame]:
    """A damaged packet gives none, and nor does the stream's sound."""
    with suppress(av.FFmpegError):
        return video.decode(packet) if packet.stream is video else []
    return []
