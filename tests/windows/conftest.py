"""These tests run in Windows' Python. On Linux, `python -m tests.windows` starts it."""

import os
import sys
from pathlib import Path

import pytest

from tests.windows.commands import referee
from tests.windows.wine import USER

collect_ignore_glob = [] if sys.platform == "win32" else ["test_*.py"]


@pytest.fixture(scope="session", autouse=True)
def fetched_models():
    """The command fetches them, as it does for a new user. Returns what it said meanwhile."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REFEREE_VOSK_SITE", "nowhere")
        return referee("models").notes


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path / USER))
    return tmp_path / USER


@pytest.fixture
def linux_results(real_data):
    if not (folder := os.environ.get("REFEREE_LINUX_RESULTS")):
        pytest.skip("only python -m tests.windows, on Linux, has Linux's results to compare")
    return Path(folder)
