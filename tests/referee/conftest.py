import json
from dataclasses import dataclass

import pytest

from referee.cli import main as cli
from referee.games.slapping import detectors
from referee.games.tacocat import detectors as tacocat_detectors
from tests.referee.films import TABLE, CornerWatcher, ToneListener

RULINGS = ("takes_pile", "unsure", "suggestion", "wins", "cancelled", "redeal")


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def of(self, *types):
        return [line for line in self.lines if line["type"] in types]

    @property
    def rulings(self):
        return self.of(*RULINGS)


@pytest.fixture
def referee(capfd, tmp_path, monkeypatch):
    """Runs the command in an empty folder. What native libraries print is caught too."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = cli.main([str(argument) for argument in arguments])
        return Run(status, *capfd.readouterr())

    return run


@pytest.fixture
def table(tmp_path):
    """Writes a table file for two, where the commands look for it."""
    path = tmp_path / "table.toml"
    path.write_text(TABLE)
    return path


@pytest.fixture
def toy_detectors(monkeypatch):
    monkeypatch.setattr(detectors, "CardReader", lambda *_: None)
    monkeypatch.setattr(detectors, "TableWatcher", lambda *_: CornerWatcher())
    monkeypatch.setattr(tacocat_detectors, "CardReader", lambda *_: None)
    monkeypatch.setattr(tacocat_detectors, "ChantListener", lambda *_: ToneListener())


@pytest.fixture
def no_models(monkeypatch):
    """Fails the test if the command gets as far as a detector, which would fetch its model."""
    for module, name in (
        (detectors, "CardReader"),
        (detectors, "TableWatcher"),
        (tacocat_detectors, "CardReader"),
        (tacocat_detectors, "ChantListener"),
    ):
        monkeypatch.setattr(module, name, lambda *_: pytest.fail("a model was asked for"))
