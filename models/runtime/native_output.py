"""This module hides a native library's chatter, where the library has no switch for it."""

import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

# Whoever writes to standard error holds this, as does whoever points it elsewhere (PortAudio does).
standard_error = threading.RLock()
_STANDARD_ERROR = 2


@contextmanager
def without_lines(beginning: bytes) -> Iterator[None]:
    """Drop the lines of standard error that begin so, and pass on the others afterwards."""
    with standard_error, ExitStack() as undo:
        with suppress(OSError):  # the lines are then shown after all
            caught = undo.enter_context(tempfile.TemporaryFile())
            real = undo.enter_context(os.fdopen(os.dup(_STANDARD_ERROR), "wb"))

            @undo.callback
            def pass_on() -> None:
                os.dup2(real.fileno(), _STANDARD_ERROR)
                caught.seek(0)
                real.writelines(line for line in caught if not line.startswith(beginning))

            os.dup2(caught.fileno(), _STANDARD_ERROR)
        yield
