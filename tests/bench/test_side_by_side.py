import argparse
import json

import pytest

from bench import side_by_side

RULING = {"type": "takes_pile", "t": 4.1, "player": "Ana", "cards": 2, "reason": "last_slap"}
FLIP = {"type": "flip", "t": 2.0, "player": "Ana", "card": "cat"}


def checkout(folder, log, status=0):
    """Its `referee` command prints `log`, whatever it is asked."""
    (folder / "referee").mkdir(parents=True)
    (folder / "referee" / "__init__.py").touch()
    text = "\n".join(map(json.dumps, log))
    (folder / "referee" / "__main__.py").write_text(f"print({text!r})\nraise SystemExit({status})")
    return folder


@pytest.mark.parametrize(
    ("log", "is_same"),
    [
        ([FLIP | {"t": 2.1}, RULING | {"call": 1, "at": 3.8, "evidence": []}], True),
        ([FLIP, RULING | {"player": "Ben"}], False),
        ([FLIP, RULING, RULING], False),
        ([FLIP], False),
    ],
    ids=["new keys", "another player", "one more", "one fewer"],
)
def test_only_the_rulings_must_be_the_same(log, is_same, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(side_by_side, "THIS_CHECKOUT", checkout(tmp_path / "this", log))
    other = checkout(tmp_path / "other", [FLIP, RULING])
    assert side_by_side.compare_checkouts(other, [tmp_path], rounds=1) is is_same
    assert ("DIFFERENT" in capsys.readouterr().out) is not is_same
    assert not list(other.rglob("*.pyc"))


def test_a_checkout_that_fails_is_named(tmp_path):
    broken = checkout(tmp_path / "broken", [], status=2)
    with pytest.raises(SystemExit, match="broken could not judge"):
        side_by_side.judge(broken, tmp_path, tmp_path / "bytecode")


def test_a_folder_without_the_referee_is_refused(tmp_path, capsys):
    side_by_side.add_arguments(parser := argparse.ArgumentParser())
    with pytest.raises(SystemExit):
        parser.parse_args(["--other", str(tmp_path)])
    assert "is not a checkout" in capsys.readouterr().err
