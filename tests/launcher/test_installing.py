"""These tests show what becomes of a real `.venv`. A small program stands in for pip."""

import io
import os
import shutil
import subprocess
import sys
import venv
from types import SimpleNamespace

import pytest

from launcher import environment, packages, steps
from launcher.environment import Environment
from models import CATALOGUE

PIP = """
import pathlib, sys, sysconfig
checkout, folder = pathlib.Path.cwd(), pathlib.Path(sysconfig.get_path("purelib"))
(folder / "numpy").mkdir(exist_ok=True)
(folder / "pip").mkdir(exist_ok=True)
if (checkout / "offline").exists():
    sys.exit("No connection")
(folder / "_editable_impl_table_referee.pth").write_text(str(checkout), "utf-8")
"""
on_unix = pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make links")


@pytest.fixture
def place(monkeypatch, tmp_path):
    """Gives a checkout, with the number of times that pip has run."""
    place = Environment(tmp_path / "João Nguyễn" / "table referee")
    place.checkout.mkdir(parents=True)
    for name in ("run.py", "pyproject.toml", "constraints.txt", "ours.py"):
        (place.checkout / name).touch()
    place.pips = 0

    def pip(purpose, command, *rest):
        place.pips += "install" in command
        steps.step(purpose, [command[0], "-c", PIP], *rest or [place.checkout])

    def without_pip(purpose, command):
        steps.step(purpose, [*command, "--without-pip"])

    monkeypatch.setattr(packages, "step", pip)
    monkeypatch.setattr(environment, "step", without_pip)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    return place


def install(place, for_tests=False):
    packages.install_packages(place, for_tests)


def by_hand(place, *names, folder=None):
    venv.create(folder or place.folder, symlinks=os.name != "nt")
    for name in names:
        (place.packages / name).mkdir()


def with_another_python(monkeypatch):
    monkeypatch.setattr(packages, "THIS_PYTHON", "another")


def test_it_says_the_sizes_first_and_installs_once(place, capfd):
    install(place, for_tests=True)
    said = capfd.readouterr().err
    assert said.index("fetches about") < said.index("stores about") < said.index("Making")
    install(place, for_tests=True)
    install(place)
    assert (place.pips, capfd.readouterr().err) == (1, "")


def test_the_stated_sizes_of_the_models_are_the_catalogues():
    fetched = sum(model.fetched_size for model in CATALOGUE) / 1e6
    stored = sum(model.size + model.built_size for model in CATALOGUE) / 1e6
    assert pytest.approx((fetched, stored), abs=10) == packages.MODELS


def test_the_checkout_is_found_whatever_the_code_page_and_after_a_move(place):
    install(place)
    assert all(file.read_bytes().isascii() for file in place.packages.glob("*.pth"))
    moved = Environment(place.checkout.rename(place.checkout.with_name("moved")))
    assert subprocess.call([moved.python, "-I", "-c", "import ours"]) == 0


def test_one_that_this_python_made_by_hand_is_kept_as_in_ci(place):
    by_hand(place, "torch")
    install(place, for_tests=True)
    assert ((place.packages / "torch").exists(), place.pips) == (True, 1)


def test_an_update_that_fails_removes_nothing(place):
    install(place)
    (place.checkout / "offline").touch()
    with pytest.raises(SystemExit, match="This step failed"):
        install(place, for_tests=True)
    install(place)
    assert place.pips == 2


def test_a_half_made_one_is_made_anew(place):
    (place.checkout / "offline").touch()
    with pytest.raises(SystemExit, match="This step failed"):
        install(place)
    (place.checkout / "offline").unlink()
    (place.packages / "half").touch()
    install(place)
    assert ((place.packages / "half").exists(), place.maker()) == (False, environment.THIS_PYTHON)


@pytest.mark.parametrize("is_finished", [True, False])
def test_another_pythons_is_made_anew(place, monkeypatch, is_finished):
    install(place) if is_finished else by_hand(place)
    (place.packages / "pip-1.dist-info").mkdir()
    with_another_python(monkeypatch)
    install(place)
    assert {each.name for each in place.packages.glob("[a-z]*")} == {"numpy", "pip"}


@pytest.mark.parametrize(("answer", "pips"), [("\n", 1), ("yes\n", 2)])
def test_one_that_works_is_replaced_only_if_the_user_agrees(place, monkeypatch, answer, pips):
    install(place)
    with_another_python(monkeypatch)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True, readline=lambda: answer))
    install(place)
    assert place.pips == pips


@pytest.mark.parametrize(
    "kind",
    ["file", "folder", "user's packages", "user's file", pytest.param("link", marks=on_unix)],
)
def test_what_is_not_of_its_making_is_left_alone(place, monkeypatch, tmp_path, kind):
    if kind == "file":
        place.folder.write_text("my-environment")
    elif kind == "folder":
        (place.folder / "lib").mkdir(parents=True)
    elif kind == "user's packages":
        by_hand(place, "torch")
    else:
        install(place)
        if kind == "link":
            place.folder.symlink_to(place.folder.rename(tmp_path / "elsewhere"))
        else:
            (place.folder / "game.mp4").touch()
    before = sorted(tmp_path.rglob("*"))
    with_another_python(monkeypatch)
    with pytest.raises(SystemExit, match="left alone"):
        install(place)
    assert sorted(tmp_path.rglob("*")) == before


@on_unix
def test_a_link_inside_it_is_not_followed(place, monkeypatch, tmp_path):
    install(place)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "game.mp4").touch()
    for link in (place.folder / "share", place.packages / "mine"):
        link.symlink_to(tmp_path / "mine")
    with_another_python(monkeypatch)
    install(place)
    assert ((tmp_path / "mine/game.mp4").exists(), (place.folder / "share").exists()) == (
        True,
        False,
    )


def test_a_second_start_leaves_the_first_to_its_work(place):
    with place.locked(), pytest.raises(SystemExit, match="Another window"):
        install(place)
    assert not place.folder.exists()


def test_a_full_disk_is_found_before_anything_is_made(place, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=90 * 10**6))
    with pytest.raises(SystemExit, match="Only 90 MB are free"):
        install(place)
    assert not place.folder.exists()


def test_progress_is_shown_while_pip_fetches_and_stores(place, monkeypatch, capfd):
    script = """
import pathlib, sys, tempfile, time
for file in (pathlib.Path(tempfile.mkdtemp(), "big.whl"), pathlib.Path(sys.prefix, "etc")):
    file.write_bytes(bytes(3_000_000))
    began = time.monotonic()
    while not pathlib.Path(f"seen {file.name}").exists() and time.monotonic() - began < 60:
        time.sleep(0.01)
"""
    awaited = {"fetched 3": "big.whl", "stored 3": "etc"}

    def pip(purpose, command, folder, env, progress):
        def watched():
            line = progress()
            (folder / f"seen {awaited.get(line.partition(' of')[0])}").touch()
            return line

        steps.step(purpose, [command[0], "-c", script], folder, env, watched)

    monkeypatch.setattr(packages, "step", pip)
    monkeypatch.setattr(steps, "_LOG_EVERY_S", 0.02)
    install(place)
    said = capfd.readouterr().err
    assert said.index("fetched 3 of about") < said.index("stored 3 of about")
