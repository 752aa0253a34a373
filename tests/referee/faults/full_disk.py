"""Fills the disk, for native libraries too: the system refuses to let any file grow."""

import sys
from contextlib import contextmanager

import pytest


@contextmanager
def room_for(size):
    """Python reports it as "File too large"."""
    resource = pytest.importorskip("resource", reason="only Unix limits a file's size")
    limits, wrote_no_bytecode = resource.getrlimit(resource.RLIMIT_FSIZE), sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # The bytecode would be cut off.
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        sys.dont_write_bytecode = wrote_no_bytecode
