"""These tests fetch and take in toy Vosk models. tests/audio/test_vosk.py has a real one."""

import hashlib
import io
import socket
import zipfile

import pytest

from models import ModelError, ModelFile, vosk
from tests.local_server import local_server
from tests.models.conftest import contents

PRESENT = ("am/final.mdl", "graph/HCLr.fst", "conf/mfcc.conf")
OLDER = ("final.mdl", "HCLr.fst", "mfcc.conf")


def zipped(names, inside="vosk-model-small-en-us-0.15/"):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as recordings:
        for name in names:
            recordings.writestr(inside + name, name)
    return content.getvalue()


def files_of(language):
    return set(contents(vosk.vosk_folder(language)))


def accept(_):
    pass


@pytest.fixture
def site(monkeypatch):
    content = zipped(PRESENT)
    file = ModelFile("en.zip", len(content), hashlib.sha256(content).hexdigest())
    monkeypatch.setattr(vosk, "ARCHIVES", {"en": file})
    with local_server(content) as server:
        monkeypatch.setenv("REFEREE_VOSK_SITE", server.url)
        yield server


def test_a_model_is_fetched_once_and_its_zip_is_not_kept(site, cache):
    for _ in range(2):
        vosk.fetch_vosk("en", accept)
    assert files_of("en") == set(PRESENT)
    assert site.requests == [("/en.zip", None)]
    assert list(cache.rglob("*.zip")) == []


def test_a_tampered_download_is_refused(site):
    site.content = site.content.replace(b"final", b"fatal")
    with pytest.raises(ModelError, match="checksum"):
        vosk.fetch_vosk("en", accept)
    assert not vosk.vosk_folder("en").exists()


def test_a_silent_site_is_given_up_on(monkeypatch):
    monkeypatch.setattr(vosk, "TIMEOUT_SECONDS", 0.05)
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "3600")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("REFEREE_VOSK_SITE", f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(ModelError, match="timed out"):
            vosk.fetch_vosk("en", accept)


@pytest.mark.parametrize("names", [PRESENT, OLDER])
@pytest.mark.parametrize("inside", ["", "model/", "Tải về/model/"])
@pytest.mark.parametrize("is_unpacked", [False, True])
def test_a_folder_or_zip_of_any_layout_is_taken_in(tmp_path, names, inside, is_unpacked):
    (source := tmp_path / "own.zip").write_bytes(zipped(names, inside))
    if is_unpacked:
        with zipfile.ZipFile(source) as recordings:
            recordings.extractall(source := tmp_path / "own")
    vosk.adopt(source, "pt", accept)
    assert files_of("pt") == set(names)
    assert source.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<html>", "no zip"),
        (zipped(PRESENT)[:-30], "no zip"),
        (zipped(["README"]), "no Vosk model"),
        (zipped(["am/final.mdl", "graph/HCLG.fst"]), "takes no grammar"),
        (zipped([f"{each}/{name}" for each in "ab" for name in OLDER]), "2 Vosk models"),
        (zipped([*OLDER, 200 * "x"]), "too much"),
    ],
    ids=range(6),
)
def test_what_is_no_model_is_refused_and_the_old_one_stays(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(vosk, "MOST_BYTES", 100)
    (source := tmp_path / "own.zip").write_bytes(zipped(PRESENT))
    vosk.adopt(source, "en", accept)
    source.write_bytes(content)
    with pytest.raises(vosk.NotAModel, match=cause):
        vosk.adopt(source, "en", accept)
    assert files_of("en") == set(PRESENT)


def test_a_zip_writes_nothing_outside_the_cache(tmp_path):
    (source := tmp_path / "own.zip").write_bytes(zipped([*OLDER, "../../../../out"], "m/"))
    vosk.adopt(source, "en", accept)
    assert all(vosk.vosk_folder("en") in path.parents for path in tmp_path.rglob("out"))
    assert files_of("en") >= set(OLDER)


@pytest.mark.parametrize(
    ("name", "language"),
    [("vosk-model-small-en-us-0.15.zip", "en"), ("vosk-model-small-pt-0.3", "pt"), ("mine", None)],
)
def test_the_language_is_read_from_the_makers_names(tmp_path, name, language):
    assert vosk.language_by_name(tmp_path / name) == language
