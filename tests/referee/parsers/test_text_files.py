"""A table file is read as any editor saves Unicode, and is never guessed at."""

import pytest

from referee.errors import BadInput
from referee.files.toml_file import read_toml
from tests.tables import read_table
from tests.tables import read_table as read_taboo_table

NAMES = ("João", "Мама👨‍👩‍👧", "李é№")
TABLE = 'game = "tacocat"\r\nplayers = ["{}", "{}", "{}"]\r\n'.format(*NAMES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read(tmp_path, encoding):
    (path := tmp_path / "table.toml").write_bytes(TABLE.encode(encoding))
    assert read_table(path).setup.players == NAMES


@pytest.mark.parametrize(("name", "encoding"), [("João", "cp1252"), ("Jiří", "cp1250")])
def test_an_old_code_page_is_refused_by_its_line(tmp_path, name, encoding):
    (path := tmp_path / "table.toml").write_bytes(f'deal = 3\nname = "{name}"\n'.encode(encoding))
    with pytest.raises(BadInput, match="line 2 is not UTF-8"):
        read_toml(path)


def test_a_path_keeps_an_accent_that_is_stored_apart(tmp_path):
    (path := tmp_path / "recording.toml").write_bytes('source = "Joa\u0303o.mov"'.encode())
    assert read_toml(path) == {"source": "Joa\u0303o.mov"}


def test_a_choice_may_have_capitals(tmp_path):
    text = 'game = "taboo"\nside = "Green"\nteams = { A = ["a", "b"], B = ["c", "d"] }'
    (path := tmp_path / "table.toml").write_bytes(text.encode())
    document = read_taboo_table(path, pytest.fail).document
    assert (document["game"], document["side"]) == ("taboo", "green")
