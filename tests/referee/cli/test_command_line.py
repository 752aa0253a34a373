"""Every command starts quickly, and prints what any system can take."""

import os
import subprocess
import sys
from importlib.metadata import version

from tests.referee.live.running import ROOT

REFEREE = [sys.executable, "-m", "referee"]


def test_the_help_loads_no_command_and_no_large_library():
    command = [sys.executable, "-X", "importtime", "-m", "referee", "--help"]
    notes = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in notes.splitlines()}
    assert "referee.cli.main" in loaded
    assert not loaded & {"referee.cli.commands", "numpy", "cv2", "av", "aiohttp", "onnxruntime"}


def test_the_version_is_the_packages():
    printed = subprocess.check_output([*REFEREE, "--version"], cwd=ROOT, encoding="utf-8")
    assert printed.split() == ["referee", version("table-referee")]


def test_vietnamese_reaches_a_pipe_whatever_the_systems_code_page(tmp_path):
    (deck := tmp_path / "deck.csv").write_text("phở,bò,gà,nước\n", encoding="utf-8")
    old = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    printed = subprocess.check_output([*REFEREE, "deck", deck], cwd=ROOT, env=os.environ | old)
    assert printed.decode().strip() == "phở: bò | gà | nước"


def test_a_reader_that_has_gone_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*REFEREE, "deck", "recordings/taboo-en/deck.json"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
