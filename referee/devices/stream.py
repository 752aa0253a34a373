"""A phone or another camera that sends video over the local network."""

from collections.abc import Generator
from urllib.parse import urlsplit

import av

from referee.devices.camera import Camera
from referee.devices.clock import CameraClock, now
from referee.devices.faults import DeviceError
from referee.devices.feed import Choice, Item, Listener
from referee.upright import upright
from vision.frame import Frame

SCHEMES = ("http", "https", "rtsp", "rtsps")
_TIMEOUTS_S = (5.0, 2.0)  # to open, and for each read
_OPTIONS = {
    # What comes back may name no file of this computer, and no playlist may lead elsewhere.
    "protocol_whitelist": "http,https,tcp,tls,rtp,udp",
    "format_whitelist": "mpjpeg,mjpeg,jpeg_pipe,rtsp,mpegts,matroska,flv,h264,hevc,mov",
    "http_proxy": "none",  # a proxy would take the picture out of the house
    "rtsp_transport": "tcp",
    "probesize": "100000",
    "analyzeduration": "200000",
}
_COUNT_FRAMES = ("mpjpeg", "mjpeg", "jpeg_pipe", "h264", "hevc")  # as if at 25 fps


def is_stream(address: str) -> bool:
    scheme, is_split, _ = address.partition("://")
    return bool(is_split) and scheme.lower() in SCHEMES


def public_name(address: str) -> str:
    """Without the password or the token that an address may hold."""
    try:
        return urlsplit(address).netloc.rpartition("@")[2]
    except ValueError:
        return address.partition("://")[0]


class Stream(Camera):
    frozen_after_s = 12.0  # compressed video of a still table changes only at its key frames

    def __init__(self, address: str, listener: Listener) -> None:
        super().__init__(Choice(address, public_name(address)), listener)

    def _items(self) -> Generator[Item, None, None]:
        clock, count = CameraClock(), 0
        try:
            with av.open(self.choice.id, options=_OPTIONS, timeout=_TIMEOUTS_S) as container:
                if not container.streams.video:
                    raise DeviceError("not_video")
                has_clock = container.format.name not in _COUNT_FRAMES
                for packet in container.demux(container.streams.video[0]):
                    arrived = now()
                    try:
                        frames = packet.decode()
                    except av.InvalidDataError:
                        continue
                    for frame in frames:
                        count += 1
                        if count > 1:  # or the address of a still picture would seem to work
                            t = clock.place(frame.time if has_clock else None, arrived)
                            yield Frame(t, upright(frame))
        except (av.error.HTTPUnauthorizedError, av.error.HTTPForbiddenError):
            raise DeviceError("password") from None
        except (av.InvalidDataError, av.error.HTTPNotFoundError, ValueError):
            raise DeviceError("lost" if count > 1 else "not_video") from None
        except (av.FFmpegError, OSError):
            raise DeviceError("lost" if count else "unreachable") from None
        raise DeviceError("lost" if count > 1 else "not_video")
