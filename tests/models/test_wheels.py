import errno
import hashlib
import os
import zipfile

import pytest

from models import Model, ModelError, ModelFile, WheelSource, fetch, wheels
from tests.local_server import local_server
from tests.models.conftest import contents

WEIGHTS = b"weights" * 1000


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """Returns the only wheel that pip can find."""
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    path = tmp_path / "toy-1.0-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as recordings:
        recordings.writestr("toy/net.onnx", WEIGHTS)
        recordings.writestr(
            "toy-1.0.dist-info/METADATA",
            "Metadata-Version: 2.1\nName: toy\nVersion: 1.0\nSummary: Toy № 1 of Nguyễn",
        )
        recordings.writestr("toy-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any")
    return path


def model_in(wheel):
    packed = wheel.read_bytes()
    source = WheelSource("toy", "1.0", len(packed), hashlib.sha256(packed).hexdigest())
    member = ModelFile("toy/net.onnx", len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest())
    return Model("toy", "does nothing", "CC0-1.0", source, (member,))


@pytest.mark.parametrize("code_page", ["utf-8", "cp1252"])
def test_only_the_models_files_are_kept(wheel, cache, monkeypatch, code_page):
    monkeypatch.setenv("PYTHONIOENCODING", code_page)
    assert contents(fetch(model_in(wheel))) == {"net.onnx": WEIGHTS}
    assert not list(cache.rglob("*.whl*"))


@pytest.mark.parametrize(
    ("hangs_up", "message"),
    [(True, "cannot reach its index.*Connect to the internet"), (False, "does not offer.*mirror")],
)
def test_an_index_out_of_reach_is_told_from_one_that_lacks_the_wheel(
    wheel, monkeypatch, hangs_up, message
):
    model = model_in(wheel)
    wheel.unlink()
    monkeypatch.delenv("PIP_NO_INDEX")
    monkeypatch.delenv("PIP_EXTRA_INDEX_URL", raising=False)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with local_server() as index:
        index.hangs_up = hangs_up
        monkeypatch.setenv("PIP_INDEX_URL", index.url)
        with pytest.raises(ModelError, match=message):
            fetch(model)


def test_a_fault_of_pips_own_is_not_blamed_on_the_network(wheel, monkeypatch):
    monkeypatch.setenv("PIP_CONSTRAINT", "gone.txt")
    with pytest.raises(ModelError, match=r"pip failed.*gone\.txt.*pip's settings"):
        fetch(model_in(wheel))


def test_a_full_disk_is_not_blamed_on_the_index(wheel, monkeypatch):
    failure = f"ERROR: Could not install packages due to an OSError: [Errno {errno.ENOSPC}] No room"
    monkeypatch.setattr(wheels, "_pip_program", lambda: ["-c", f"raise SystemExit({failure!r})"])
    with pytest.raises(ModelError, match=r"cannot write.*Make room"):
        fetch(model_in(wheel))
