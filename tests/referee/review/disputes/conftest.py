import shutil
from pathlib import Path

import pytest

from referee.review.disputes import fixtures

RECORDINGS = Path(__file__).parents[4] / "recordings"


@pytest.fixture
def copy_of(tmp_path):
    """Copies a committed recording to where it may be changed."""

    def copy(name, under=tmp_path, with_media=True):
        left_out = ("truth.jsonl", *(() if with_media else ("*.mkv",)))
        ignore = shutil.ignore_patterns(*left_out)
        return shutil.copytree(RECORDINGS / name, under / name, ignore=ignore)

    return copy


@pytest.fixture(autouse=True)
def no_checkout(tmp_path, monkeypatch):
    """No test cuts a fixture into the real recordings/."""
    monkeypatch.setattr(fixtures, "_CHECKOUT", tmp_path)
