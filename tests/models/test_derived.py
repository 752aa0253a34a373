import hashlib
import os

import pytest

from models import HubSource, Model, ModelFile, files, is_cached, seems_cached
from models.derived import derived

WEIGHTS = b"weights"
FILE = ModelFile("toy.bin", len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest())
TOY = Model("toy", "does nothing", "CC0-1.0", HubSource("us/toy", "abc"), (FILE,))


@pytest.fixture
def weights(cache):
    (path := cache / "toy" / "toy.bin").parent.mkdir(parents=True)
    path.write_bytes(WEIGHTS)
    os.utime(path, (1e9, 1e9))
    return path


def test_untouched_weights_are_read_once(weights, monkeypatch):
    assert seems_cached(TOY)
    with monkeypatch.context() as patch:
        patch.setattr(ModelFile, "matches", pytest.fail)
        assert seems_cached(TOY)
    weights.write_bytes(WEIGHTS.upper())
    assert not seems_cached(TOY)


def test_a_whole_check_finds_damage_that_left_no_trace(weights):
    assert seems_cached(TOY)
    weights.write_bytes(WEIGHTS.upper())
    os.utime(weights, (1e9, 1e9))
    assert not is_cached(TOY)
    assert not seems_cached(TOY)


@pytest.mark.parametrize("damage", [lambda _: b"", lambda kept: kept[:-1], bytes.swapcase])
def test_a_network_is_built_once_and_again_if_damaged(weights, damage):
    builds = []

    def build(folder):
        builds.append(folder)
        return (folder / "toy.bin").read_bytes()[::-1]

    assert derived(TOY, "turned", build) == derived(TOY, "turned", build) == b"sthgiew"
    assert builds == [weights.parent]
    kept = files.own("toy-turned.built")
    kept.write_bytes(damage(kept.read_bytes()))
    assert (derived(TOY, "turned", build), len(builds)) == (b"sthgiew", 2)


def test_a_network_that_cannot_be_kept_is_still_built(weights):
    files.writable("toy-blocked.built").mkdir()
    assert derived(TOY, "blocked", lambda _: b"network") == b"network"
    assert not list(files.own("").glob("tmp*"))
