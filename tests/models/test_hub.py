import errno
import hashlib
import random
import ssl
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.client import HTTPConnection, HTTPResponse

import pytest

from models import HubSource, Model, ModelError, ModelFile, fetch, files, is_cached
from models.cache import locked
from tests.local_server import local_server
from tests.referee.faults.full_disk import room_for
from tests.referee.live.running import until

WEIGHTS = random.Random(0).randbytes(300_000)
FILE = ModelFile("onnx/toy.bin", len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest())
TOY = Model("toy", "does nothing", "CC0-1.0", HubSource("us/toy", "abc"), (FILE,))
DRAFT = "toy-toy.bin.part"


@pytest.fixture
def hub(monkeypatch):
    with local_server(WEIGHTS) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


def fetched():
    return (fetch(TOY) / "toy.bin").read_bytes()


def test_a_model_is_fetched_once_with_a_progress_bar(hub, capsys):
    assert not is_cached(TOY)
    assert fetched() == fetched() == WEIGHTS
    assert hub.requests == [("/us/toy/resolve/abc/onnx/toy.bin", None)]
    printed = capsys.readouterr()
    assert "100%" in printed.err
    assert not printed.out


def test_a_line_that_keeps_breaking_still_brings_the_file(hub):
    hub.bytes_a_request = 100_000
    assert fetched() == WEIGHTS
    assert [wanted for _, wanted in hub.requests] == [None, "bytes=100000-", "bytes=200000-"]


@pytest.mark.parametrize("resumes", [True, False])
def test_the_next_run_carries_on(hub, resumes):
    hub.stops_at = 120_000
    with pytest.raises(ModelError, match="after 120000 of the 300000 bytes"):
        fetch(TOY)
    hub.stops_at, hub.resumes = None, resumes
    assert fetched() == WEIGHTS
    assert hub.requests[-1][1] == "bytes=120000-"


def test_a_damaged_file_is_fetched_again(hub):
    (fetch(TOY) / "toy.bin").write_bytes(b"rubbish")
    assert fetched() == WEIGHTS


def test_a_damaged_draft_is_begun_again(hub):
    files.writable(DRAFT).write_bytes(b"rubbish")
    assert fetched() == WEIGHTS
    assert [wanted for _, wanted in hub.requests] == ["bytes=7-", None]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"content": WEIGHTS[::-1]}, "wrong checksum"),
        ({"content": None}, "answered 404"),
        ({"hangs_up": True}, "cannot reach 127.0.0.1.*Connect to the internet"),
    ],
)
def test_a_failure_names_the_model_and_the_cause_and_keeps_no_bad_file(hub, cache, fault, cause):
    vars(hub).update(fault)
    with pytest.raises(ModelError, match=f"model toy.*{cause}"):
        fetch(TOY)
    assert not list(cache.rglob("*toy.bin*"))


def test_a_cache_that_cannot_be_written(hub, cache):
    cache.write_text("a file, not a folder")
    with pytest.raises(ModelError, match="REFEREE_CACHE"):
        fetch(TOY)


def test_a_login_page_is_named_and_costs_nothing_that_has_arrived(hub, cache):
    hub.stops_at = 120_000
    with pytest.raises(ModelError):
        fetch(TOY)
    hub.content, hub.resumes = b"<html>Welcome to our caf\xc3\xa9</html>", False
    with pytest.raises(ModelError, match=r"something other than toy\.bin.*login"):
        fetch(TOY)
    assert files.own(DRAFT).read_bytes() == WEIGHTS[:120_000]


def test_a_full_disk_is_named_and_the_next_run_carries_on(hub):
    with room_for(100_000), pytest.raises(ModelError, match=r"cannot write.*Make room"):
        fetch(TOY)
    assert fetched() == WEIGHTS
    assert hub.requests[-1][1] == "bytes=100000-"


def test_a_network_that_goes_down_is_not_blamed_on_the_disk(hub, monkeypatch):
    def read(*_):
        raise OSError(errno.ENETUNREACH, "Network is unreachable")

    monkeypatch.setattr(HTTPResponse, "read", read)
    with pytest.raises(ModelError, match=r"cannot reach.*Connect to the internet"):
        fetch(TOY)


def test_two_referees_fetch_a_model_once(hub, cache, capsys):
    cache.mkdir()
    with ThreadPoolExecutor() as pool:
        with locked(TOY.name):
            copies, notes = [pool.submit(fetched) for _ in range(2)], []
            until(lambda: notes.append(capsys.readouterr().err) or "Waiting" in "".join(notes))
        assert [copy.result() for copy in copies] == [WEIGHTS] * 2
    assert len(hub.requests) == 1


def test_the_first_fetch_tells_the_size_of_all_that_is_missing(hub, cache, capsys, monkeypatch):
    large = replace(TOY, name="large", files=(replace(FILE, size=40_000_000),), built_size=9e6)
    later, here = replace(TOY, name="later"), replace(large, name="here")
    (cache / "here").mkdir(parents=True)
    (cache / "here" / "toy.bin").touch()
    monkeypatch.setattr("models.cache.CATALOGUE", (large, TOY, here, later))
    fetch(TOY)
    told = capsys.readouterr().err.partition("Fetching")[0]
    assert "toy, large, later." in told
    assert f"41 MB to fetch, and 50 MB to store in {cache}" in told
    fetch(later)
    assert "MB to fetch" not in capsys.readouterr().err


def test_a_certificate_that_is_not_trusted_is_not_blamed_on_the_line(hub, monkeypatch):
    def connect(_):
        error = ssl.SSLCertVerificationError()
        error.verify_message = "certificate has expired"
        raise error

    monkeypatch.setattr(HTTPConnection, "connect", connect)
    with pytest.raises(ModelError, match=r"not trusted \(certificate has expired.*date"):
        fetch(TOY)


def test_a_damaged_file_of_certificates_is_named(hub, tmp_path, monkeypatch):
    (bundle := tmp_path / "office.pem").write_bytes(b"rubbish")
    monkeypatch.setenv("CURL_CA_BUNDLE", str(bundle))
    with pytest.raises(ModelError, match=r"office\.pem\. Correct CURL_CA_BUNDLE"):
        fetch(TOY)
