"""`REFEREE_CACHE` may name a folder with the user's own files and links, which must stay."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from models import ModelError, fetch, files, is_cached, vosk
from models.derived import derived
from tests.models.conftest import contents
from tests.models.test_hub import DRAFT, TOY, WEIGHTS, fetched, hub
from tests.models.test_vosk import OLDER, PRESENT, accept, files_of, site, zipped

__all__ = ["hub", "site"]
ROOT = Path(__file__).parents[2]
MINE = b"the user's own"
IN_THE_WAY = "is in the way, and the referee did not make it. Move it away"
needs_symlinks = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")


def put(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(MINE)
    return path


def link_folder(link, target):
    link.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":  # anyone may make a junction there
        subprocess.run(["cmd", "/c", "mklink", "/J", link, target], capture_output=True)
    else:
        link.symlink_to(target)
    if not link.is_dir() or link.resolve() != target.resolve():
        pytest.skip("this system makes no junctions")


def adopt(folder, names):
    (source := folder / "own.zip").write_bytes(zipped(names))
    vosk.adopt(source, "en", accept)


def test_files_with_names_like_the_referees_stay(hub, site, cache):
    names = ["toy.lock", "toy.checked", "toy/toy.bin.part", "toy/net.built", "en.zip", "toy/notes"]
    for name in names:
        put(cache / name)
    assert not is_cached(TOY)
    assert derived(TOY, "net", lambda _: b"network") == b"network"
    vosk.fetch_vosk("en", accept)
    assert {name for name, content in contents(cache).items() if content == MINE} == set(names)


def test_a_users_file_in_a_models_place_stops_the_fetch_before_it_begins(hub, cache):
    mine = put(cache / "toy" / "toy.bin")
    with pytest.raises(ModelError, match=rf"toy\.bin {IN_THE_WAY}"):
        fetch(TOY)
    assert (mine.read_bytes(), hub.requests) == (MINE, [])


def test_a_users_own_copy_of_a_model_is_used(hub, cache):
    put(cache / "toy" / "toy.bin").write_bytes(WEIGHTS)
    assert (fetched(), hub.requests) == (WEIGHTS, [])


def test_in_the_default_cache_a_damaged_copy_is_mended_whoever_put_it_there(
    hub, cache, monkeypatch
):
    monkeypatch.delenv("REFEREE_CACHE")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: cache)
    put(cache / "toy" / "toy.bin")
    assert fetched() == WEIGHTS


@pytest.mark.parametrize("name", ["toy", ".table-referee"])
def test_nothing_is_written_through_a_linked_folder(hub, cache, tmp_path, name):
    elsewhere = put(tmp_path / "elsewhere" / DRAFT).parent
    link_folder(cache / name, elsewhere)
    with pytest.raises(ModelError, match=IN_THE_WAY):
        fetch(TOY)
    assert [path.read_bytes() for path in elsewhere.iterdir()] == [MINE]


def test_the_cache_itself_may_be_a_link(hub, cache, tmp_path):
    link_folder(cache, put(tmp_path / "elsewhere" / "notes").parent)
    assert fetched() == WEIGHTS


@needs_symlinks
@pytest.mark.parametrize("name", [DRAFT, "toy.lock", "toy-net.built"])
def test_a_link_among_the_referees_own_files_is_not_followed(hub, tmp_path, name):
    files.writable(name).symlink_to(mine := put(tmp_path / "letter"))
    assert derived(TOY, "net", lambda _: b"network") == b"network"
    assert mine.read_bytes() == MINE


@needs_symlinks
def test_a_link_in_place_of_a_fetched_file_stays(hub, tmp_path):
    (link := fetch(TOY) / "toy.bin").unlink()
    link.symlink_to(put(tmp_path / "letter"))
    with pytest.raises(ModelError, match=IN_THE_WAY):
        fetch(TOY)
    assert link.read_bytes() == MINE


def test_what_a_crash_left_is_cleared_but_not_what_it_links_to(tmp_path):
    mine = put(tmp_path / "elsewhere" / "letter")
    link_folder(files.writable("toy.scratch") / "link", mine.parent)
    with files.scratch("toy") as folder:
        assert list(folder.iterdir()) == []
    assert (folder.exists(), mine.read_bytes()) == (False, MINE)


def test_a_vosk_model_replaces_one_that_the_referee_took_in(tmp_path):
    adopt(tmp_path, PRESENT)
    adopt(tmp_path, OLDER)
    assert files_of("en") == set(OLDER)


@pytest.mark.parametrize("is_whole_folder", [False, True])
def test_a_vosk_model_replaces_nothing_of_the_users(tmp_path, is_whole_folder):
    adopt(tmp_path, PRESENT)
    if is_whole_folder:
        shutil.rmtree(vosk.vosk_folder("en"))
    put(vosk.vosk_folder("en") / (PRESENT[0] if is_whole_folder else "am/notes.txt"))
    before = contents(vosk.vosk_folder("en"))
    with pytest.raises(ModelError, match=IN_THE_WAY):
        adopt(tmp_path, OLDER)
    assert contents(vosk.vosk_folder("en")) == before


def test_a_linked_vosk_model_is_not_replaced(tmp_path):
    mine = put(tmp_path / "elsewhere" / "final.mdl")
    link_folder(vosk.vosk_folder("en"), mine.parent)
    with pytest.raises(ModelError, match=IN_THE_WAY):
        adopt(tmp_path, OLDER)
    assert contents(vosk.vosk_folder("en")) == {"final.mdl": MINE}


def removals(source):
    """A path's `replace` takes one argument, and a string's takes two."""
    return [
        call.func.attr
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute)
        if call.func.attr in ("unlink", "rmdir", "rmtree", "rename", "move", "TemporaryDirectory")
        or (call.func.attr == "replace" and len(call.args) == 1 and not call.keywords)
    ]


def test_no_other_module_deletes_or_replaces():
    sources = [path for name in ("models", "audio") for path in (ROOT / name).rglob("*.py")]
    assert [path.name for path in sources if removals(path.read_bytes())] == ["files.py"]
