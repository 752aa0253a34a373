import sys

import pytest

from bench.speed.long_sessions import peak_mb


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no resource module")
def test_a_commands_memory_is_its_own_and_not_the_benchmarks():
    ballast = b"x" * 200_000_000
    assert 50 < peak_mb("-c", "b'x' * 50_000_000") < len(ballast) / 2e6
