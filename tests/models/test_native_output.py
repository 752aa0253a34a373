import os

import pytest

from models.runtime.native_output import without_lines


def test_only_the_chatter_is_dropped_even_if_the_library_fails(capfd):
    with pytest.raises(ValueError), without_lines(b"INFO: "):
        os.write(2, b"INFO: all is well\nERROR: it is not\n")
        raise ValueError
    os.write(2, b"INFO: later\n")
    assert capfd.readouterr().err == "ERROR: it is not\nINFO: later\n"
