"""The referee is installed as a user gets it, far from the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from models import CATALOGUE, fetch
from tests.local_server import local_server

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(
        [str(part) for part in command], capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def built_wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def install(requirement, home):
    """Installs into a new environment, which borrows this one's libraries but not its referee."""
    venv.create(home)
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    scripts = Path(paths["scripts"])
    run(sys.executable, "-m", "pip", "--python", home, "install", "--no-deps", requirement)
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return scripts / "referee"


def test_an_install_from_git_holds_every_file_of_the_product(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    command = install(f"git+{ROOT.as_uri()}", tmp_path)
    (site,) = (file.parent for file in tmp_path.rglob("libraries.pth") if "lib64" not in file.parts)
    packages = ("referee", "vision", "audio", "engine", "models")
    files = run("git", "ls-tree", "-r", "--name-only", "HEAD", *packages, cwd=ROOT).splitlines()
    assert "audio/dictation/voices/timbre.onnx" in files
    assert [name for name in files if not (site / name).is_file()] == []
    assert (site / "referee" / "demo_game" / "camera-1.mkv").is_file()
    assert "whisper-base" in run(command, "models", "--list", cwd=tmp_path)


def test_the_installed_demo_runs_offline_beside_other_peoples_packages(tmp_path):
    command = install(built_wheel(tmp_path), tmp_path / "home")
    for model in CATALOGUE:
        fetch(model)
    project = tmp_path / "project"
    for name in ("models", "vision", "audio", "engine"):
        (project / name).mkdir(parents=True)
        (project / name / "__init__.py").write_text("raise SystemExit('the wrong package')")
    with local_server() as network:
        ways_out = ("http_proxy", "https_proxy", "HF_ENDPOINT", "PIP_INDEX_URL")
        environment = os.environ | dict.fromkeys(ways_out, network.url) | {"PYTHONPATH": "."}
        printed = run(command, "demo", "--json", cwd=project, env=environment)
    assert network.requests == []
    lines = [json.loads(line) for line in printed.splitlines()]
    assert [line["type"] for line in lines if "cards" in line or line["type"] == "wins"] == [
        *["takes_pile"] * 3,
        "wins",
        "state",
    ]
