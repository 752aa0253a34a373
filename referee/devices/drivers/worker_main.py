"""A Worker starts this program. It takes jobs on standard input, and sends what they yield."""

import os
import pickle
import queue
import struct
import threading
from collections.abc import Iterator
from typing import BinaryIO

from referee.devices.faults import DeviceError

HEAD = struct.Struct("<QQ")  # It holds the sizes of an array's bytes and of the pickled rest.


def main() -> None:
    jobs, results = os.fdopen(_take_over(0), "rb"), os.fdopen(_take_over(1), "wb")
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(jobs, requests), daemon=True).start()
    while True:
        for message in _messages(requests.get()):
            _send(message, results)


def _take_over(standard: int) -> int:
    """A library may print to the standard output, and on Windows it waits on the input to load."""
    own, nowhere = os.dup(standard), os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, standard)
    os.close(nowhere)
    return own


def _listen(jobs: BinaryIO, requests: queue.SimpleQueue[bytes]) -> None:
    """The input ends when the referee does, even if it was killed. The device is then let go."""
    try:
        while True:
            requests.put(pickle.load(jobs))
    finally:
        os._exit(1)


def _send(message: object, results: BinaryIO) -> None:
    """The message may hold one array, which is not copied on the way."""
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(message, pickle.HIGHEST_PROTOCOL, buffer_callback=arrays.append)
    (array,) = [each.raw() for each in arrays] or [memoryview(b"")]
    results.writelines([HEAD.pack(len(array), len(rest)), array, rest])
    results.flush()


def _messages(request: bytes) -> Iterator[object]:
    """Yields the job's items, and then an exception."""
    try:
        job, arguments = pickle.loads(request)  # This imports the driver, on the main thread.
        yield from job(*arguments)
        yield StopIteration()
    except DeviceError as error:
        yield error
    except Exception as error:  # A library's own kind may not survive the journey.
        yield RuntimeError(repr(error))


if __name__ == "__main__":
    main()
