import gc
import os
from contextlib import suppress
from pathlib import Path

import pytest

from models import CATALOGUE, ModelError, fetch

# The command does the same. Spinning threads would slow the other test worker.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
gc.set_threshold(10_000)  # The command does this too.


def pytest_collection_finish():
    """The libraries and the tests' own objects stay to the end, so no search need visit them."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def fetched_models():
    """Otherwise the first test would have a download in its output and its waits."""
    with suppress(ModelError):  # Offline, the tests that need no model still run.
        for model in CATALOGUE:
            fetch(model)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's own recordings."""
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def no_vosk_site(monkeypatch):
    """No test calls Vosk's makers. This is no address at all."""
    monkeypatch.setenv("REFEREE_VOSK_SITE", "nowhere")


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("REFEREE_REAL_DATA")
    if not folder:
        pytest.skip("set REFEREE_REAL_DATA to the folder of real footage and speech")
    return Path(folder)
