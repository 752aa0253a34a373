"""A Python that will not do is told so, and told which will."""

import ast
import os
import platform
import shutil
import struct
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

from launcher import pythons
from launcher.environment import ROOT

READ_BY_ANY = ("run.py", "launcher/__init__.py", "launcher/pythons.py")
LINUX = {"platform": "linux", "machine": "x86_64", "kind": "linux-x86_64", "glibc": "glibc 2.36"}
WINDOWS = {"platform": "win32", "machine": "AMD64", "kind": "win-amd64"}
MAC = {"platform": "darwin", "machine": "arm64", "kind": "macosx-10.9-universal2"}
on_unix = pytest.mark.skipif(os.name == "nt", reason="its stand-ins are shell scripts")


@pytest.fixture
def refusal(monkeypatch):
    """`says` has what other programs print, by their last word or their first two."""

    def on(computer, typed="run.py play", says=(), **facts):
        facts = {"version": (3, 12), "bytes": 8, "name": "CPython", "free": 0} | computer | facts
        answers = {"hw.optional.arm64": "1", "-productVersion": "14.5"} | dict(says)

        def output(command):
            return answers.get(command[-1]) or answers.get(" ".join(command[:2]))

        with monkeypatch.context() as pretend:
            pretend.setenv("PATH", facts.get("path", ""))
            pretend.setattr(sys, "platform", facts["platform"])
            pretend.setattr(sys, "version_info", facts["version"])
            pretend.setattr(os, "confstr", lambda _: facts.get("glibc"), raising=False)
            pretend.setattr(platform, "machine", lambda: facts["machine"])
            pretend.setattr(platform, "python_implementation", lambda: facts["name"])
            pretend.setattr(struct, "calcsize", lambda _: facts["bytes"])
            pretend.setattr(sysconfig, "get_platform", lambda: facts["kind"])
            pretend.setattr(sysconfig, "get_config_var", lambda _: facts["free"])
            pretend.setattr(pythons, "_output", output)
            return pythons.refusal(typed.replace(" ", "|").replace("_", " ").split("|"))

    return on


@pytest.mark.parametrize("computer", [LINUX, LINUX | {"machine": "aarch64"}, WINDOWS, MAC])
def test_each_version_that_the_package_names_will_do(refusal, computer):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    named = [int(each.split(".")[-1]) for each in project["classifiers"] if ":: 3." in each]
    assert [n for n in range(6, 20) if not refusal(computer, version=(3, n))] == named


@pytest.mark.parametrize(
    ("computer", "facts", "cause", "command"),
    [
        (LINUX, {"version": (2, 7)}, "2.7 is too old", "python3.14"),
        (WINDOWS, {"version": (3, 15)}, "3.15 is too new", "py -3.14"),
        (WINDOWS, {"bytes": 4, "kind": "win32"}, "32-bit", "py -3.14"),
        (WINDOWS, {"kind": "win-arm64"}, "x64 Windows", "py -3.14"),
        (LINUX, {"free": 1}, "free-threaded", "python3.14"),
        (LINUX, {"name": "PyPy"}, "PyPy", "python3.14"),
        (MAC, {"machine": "x86_64"}, "made for Intel", "python3.14"),
    ],
)
def test_with_no_other_python_it_says_where_to_get_one(refusal, computer, facts, cause, command):
    said = refusal(computer, **facts)
    assert (cause in said, "python.org" in said) == (True, True)
    assert f"    {command} run.py play\n" in said


@pytest.mark.parametrize(
    ("computer", "facts", "need"),
    [
        (MAC, {"machine": "x86_64", "says": {"hw.optional.arm64": "0"}}, "Apple silicon"),
        (MAC, {"version": (3, 9), "says": {"-productVersion": "13.6.1"}}, "macOS 14"),
        (LINUX, {"glibc": "glibc 2.17"}, "glibc 2.28"),
        (LINUX, {"glibc": None}, "glibc 2.28"),
        (LINUX, {"machine": "armv7l"}, "64-bit"),
        (LINUX, {"platform": "freebsd14"}, "Windows, macOS or Linux"),
    ],
)
def test_where_no_python_would_do_none_is_suggested(refusal, computer, facts, need):
    said = refusal(computer, **facts)
    assert (need in said, "run.py" in said) == (True, False)


@pytest.mark.parametrize(
    ("listing", "option"),
    [
        (" -V:3.15 *        Python 3.15 (64-bit)\n -V:3.13   Python 3.13 (64-bit)", "-3.13"),
        ("Installed Pythons found by py Launcher for Windows\n -3.12-64 *\n -3.8-32", "-3.12"),
        (" -V:3.15[-64] *   Python 3.15.0\n -V:3.14[-64]     Python 3.14.2", "-3.14"),
        (" -V:3.13-arm64 *  Python 3.13 (ARM64)\n -V:3.13   Python 3.13 (64-bit)", "-V:3.13"),
    ],
)
def test_windows_launcher_is_asked(refusal, listing, option):
    says = {"py -0": listing, f"py {option}": "fit"}
    said = refusal(WINDOWS, "run.py judge João_1.mp4", says, version=(3, 15))
    assert f'    py {option} run.py judge "João 1.mp4"\n' in said


@on_unix
@pytest.mark.parametrize("is_hidden", [False, True])
def test_one_on_the_path_is_tried_and_named(monkeypatch, tmp_path, is_hidden):
    first, second = tmp_path / "first", tmp_path / "João Nguyễn"
    for folder in (first, second):
        folder.mkdir()
    for broken in ("python3.14", "python3" if is_hidden else "python"):
        (first / broken).write_text("#!/bin/sh\nexit 127\n")
        (first / broken).chmod(0o755)
    (second / "python3").symlink_to(sys.executable)
    monkeypatch.setenv("PATH", f"{first}:{second}")
    assert pythons.find_python() == (f"'{second}/python3'" if is_hidden else "python3")


@pytest.mark.parametrize("name", READ_BY_ANY)
def test_what_runs_first_has_no_syntax_that_python_2_lacks(name):
    nodes = list(ast.walk(ast.parse((ROOT / name).read_text("ascii"), feature_version=(3, 4))))
    in_calls = {id(word) for node in nodes if isinstance(node, ast.Call) for word in node.args[-1:]}
    assert not [
        node.lineno
        for node in nodes
        if isinstance(node, ast.JoinedStr | ast.Nonlocal | ast.YieldFrom)
        or (isinstance(node, ast.Starred) and id(node) not in in_calls)
        or getattr(node, "annotation", None)
        or getattr(node, "returns", None)
    ]


def test_the_refusal_comes_before_anything_is_made_or_imported(tmp_path):
    (tmp_path / "launcher").mkdir()
    for name in READ_BY_ANY:
        shutil.copy(ROOT / name, tmp_path / name)
    before = sorted(tmp_path.rglob("*"))
    script = (
        "import runpy, sys; sys.version_info = (3, 15); runpy.run_path('run.py', {}, '__main__')"
    )
    env = {"PATH": str(Path(sys.executable).parent), "SYSTEMROOT": os.getenv("SYSTEMROOT", "")}
    options = {"cwd": tmp_path, "env": env, "capture_output": True, "text": True}
    done = subprocess.run([sys.executable, "-c", script, "play"], **options)
    assert (done.returncode, "3.15 is too new" in done.stderr) == (1, True)
    assert "has one that will do" in done.stderr
    assert sorted(tmp_path.rglob("*")) == before
