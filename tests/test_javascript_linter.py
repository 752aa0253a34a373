"""CI's linter fails on a fault in a new file, and knows the globals of worklets and workers."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOUND = {
    "parts.js": "export const part = 1;",
    "sound-worklet.js": 'registerProcessor("sound", class extends AudioWorkletProcessor {});',
    "picture-worker.js": 'importScripts("encoder.js");',
}
FAULTY = {
    "undeclared.js": "missing();",
    "of-the-window.js": "export const greeting = `Hello ${name}`;",
    "imported.js": 'import { other } from "./parts.js";\nother();',
    "markup.js": "export const show = (text) => (document.body.innerHTML = text);",
    "page-worklet.js": 'document.title = "A worklet has no page";',
    "syntax.js": "const = 1;",
}


def test_each_fault_in_a_new_file_fails_and_nothing_else_does(tmp_path):
    if not shutil.which("npx"):
        pytest.skip("install Node.js")
    shutil.copytree(ROOT / ".ci", tmp_path / ".ci")
    shutil.copy(ROOT / ".oxlintrc.json", tmp_path)
    (folder := tmp_path / "referee/web/static/new").mkdir(parents=True)
    for name, code in (SOUND | FAULTY).items():
        (folder / name).write_text(code)
    command = [tmp_path / ".ci/lint-javascript", "--format=unix"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, {*re.findall(r"new/(\S+?):", done.stdout)}) == (1, {*FAULTY})


def test_every_file_that_is_left_out_still_exists():
    """Otherwise a new file of that name would never be linted."""
    left_out = re.findall(r'^ *"/(.+)"', (ROOT / ".oxlintrc.json").read_text(), re.MULTILINE)
    assert left_out
    assert [name for name in left_out if not (ROOT / name).exists()] == []
