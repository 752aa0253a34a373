"""A camera on this computer sends H.264 by RTSP, over the transports that it `offers`."""

import re
import socket
import struct
import threading
import time
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from socketserver import StreamRequestHandler, ThreadingTCPServer

import av
import numpy as np

FPS, KIND = 30, 96
DESCRIPTION = f"""v=0
o=- 0 0 IN IP4 127.0.0.1
s=table
t=0 0
m=video 0 RTP/AVP {KIND}
a=rtpmap:{KIND} H264/90000
a=control:picture
"""


def units_of(number):
    """Returns the units of one small key frame. Each fits in a packet."""
    encoder = av.CodecContext.create("libx264", "w")
    encoder.width, encoder.height, encoder.pix_fmt = 64, 48, "yuv420p"
    image = np.full((48, 64, 3), 100 + 50 * (number % 2), np.uint8)
    packets = encoder.encode(av.VideoFrame.from_ndarray(image)) + encoder.encode(None)
    return re.split(b"\0?\0\0\1", bytes(packets[0]))[1:]


class Session(StreamRequestHandler):
    def handle(self):
        self.is_over = False
        with suppress(OSError):
            while lines := list(takewhile(bytes.strip, self.rfile)):
                self.answer(b"".join(lines).decode(errors="replace"))
        self.is_over = True

    def answer(self, request):
        status, headers, body = 200, ["CSeq: " + re.search(r"CSeq: (\d+)", request)[1]], ""
        if request.startswith("DESCRIBE"):
            body = DESCRIPTION
        elif request.startswith("SETUP"):
            self.transport = "tcp" if "/TCP" in request else "udp"
            self.asked = granted = re.search(r"Transport: (\S+)", request)[1]
            if self.transport not in self.server.offers:
                status, granted = self.server.refusal, "RTP/AVP;unicast"
            headers += [f"Transport: {granted}", "Session: 1"]
        head = [f"RTSP/1.0 {status} Answer", *headers, f"Content-Length: {len(body)}"]
        self.wfile.write("\r\n".join([*head, "", body]).encode())
        if request.startswith("PLAY"):
            self.server.used.append(self.transport)
            threading.Thread(target=self.film, args=(len(self.server.used),), daemon=True).start()

    def film(self, session):
        numbers, frames = count(), [units_of(0), units_of(1)]
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as udp:
            udp.bind(("127.0.0.1", 0))
            for frame in takewhile(lambda _: not self.is_over, count()):
                for unit in frames[frame % 2]:
                    if session <= self.server.spoilt:
                        unit = unit[:1] + b"\x80" * 9
                    head = struct.pack("!BBHII", 0x80, KIND, next(numbers), frame * 3000, 1)
                    self.send(head + unit, udp)
                time.sleep(1 / FPS)

    def send(self, packet, udp):
        if self.transport == "tcp":
            self.connection.sendall(struct.pack("!cBH", b"$", 0, len(packet)) + packet)
        else:
            udp.sendto(packet, ("127.0.0.1", int(re.search(r"client_port=(\d+)", self.asked)[1])))


@contextmanager
def rtsp_camera(offers, refusal):
    """It answers any other transport with the status `refusal`.

    `used` has each session's transport, and the first `spoilt` sessions send nonsense.
    """
    with ThreadingTCPServer(("127.0.0.1", 0), Session) as server:
        server.daemon_threads = True
        server.offers, server.refusal, server.used, server.spoilt = offers, refusal, [], 0
        server.url = f"rtsp://127.0.0.1:{server.server_address[1]}/table"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
