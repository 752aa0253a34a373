"""Runs the real command with toy detectors, and signals it as it reaches a given function.

python -m tests.referee.faults.interrupted SIGINT@module:Class.method,SIGTERM@... COMMAND...
"""

import pkgutil
import signal
import sys
import threading

import pytest

from referee.__main__ import main
from tests.referee.conftest import toy_detectors


def signal_at(number, place):
    module, _, name = place.rpartition("." if "." in place.partition(":")[2] else ":")
    real = getattr(owner := pkgutil.resolve_name(module), name)

    def signalled(*arguments, **options):
        setattr(owner, name, real)
        signal.pthread_kill(threading.main_thread().ident, number)
        return real(*arguments, **options)

    setattr(owner, name, signalled)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    toy_detectors.__wrapped__(pytest.MonkeyPatch())
    for target in sys.argv.pop(1).split(","):
        name, _, place = target.partition("@")
        signal_at(getattr(signal, name), place)
    sys.exit(main())
