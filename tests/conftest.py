import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's own recordings."""
    monkeypatch.setenv("REFEREE_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("REFEREE_REAL_DATA")
    if not folder:
        pytest.skip("set REFEREE_REAL_DATA to the folder of real footage and speech")
    return Path(folder)
