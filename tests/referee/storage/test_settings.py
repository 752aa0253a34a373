"""Settings that are damaged, stale or edited by hand cost no game."""

import copy

import pytest

from referee.storage.user_data import UserData
from tests.referee.faults.full_disk import room_for
from tests.referee.storage.stored_games import games, link

UNREADABLE = ["", "\0" * 40, "# nothing\n", "quota_gb = 100\nrecord = fals", "format_version = 2\n"]
DOUBTFUL = [
    'quota_gb = "100"\nrecord = "no"',
    "quota = 100\nrecords = false",
    "[mine]\nquota_gb=100",
]


@pytest.fixture
def twenty(data_folder):
    return games(data_folder, 20)


def kept(folders):
    return sum(folder.exists() for folder in folders)


def films(data_folder):
    return [path for path in data_folder.rglob("*.mkv") if "2020-" not in path.parent.name]


def test_with_no_settings_the_usual_quota_holds(room, twenty):
    with room.open():
        assert kept(twenty) == 9


@pytest.mark.parametrize("text", [*UNREADABLE, *DOUBTFUL])
def test_while_the_choices_are_unknown_nothing_is_deleted_or_filmed(
    room, twenty, data_folder, text
):
    (data_folder / "settings.toml").write_text(text)
    for language in ("pt", "vi"):
        room.number = 0
        with room.open():
            room.act("settings", language=language)
            room.start()
            room.show(1)
            settings = room.view()["settings"]
    assert (settings["quota_gb"], settings["record"], settings["language"]) == (None, None, "vi")
    assert (kept(twenty), films(data_folder)) == (20, [])
    assert "no game is filmed and no game is deleted" in room.warnings[0]
    stored = "".join(path.read_text() for path in data_folder.glob("settings.*"))
    assert all(line in stored for line in text.splitlines())


@pytest.mark.parametrize("text", ["", DOUBTFUL[0]])
def test_choosing_on_the_page_ends_the_doubt(room, twenty, data_folder, text):
    (data_folder / "settings.toml").write_text(text)
    with room.open():
        room.act("settings", quota_gb=15)
        assert (kept(twenty), room.view()["settings"]["record"]) == (14, None)
        room.act("settings", record=True)
    assert UserData(pytest.fail).settings().record


def test_one_bad_value_costs_no_other(room, twenty, data_folder):
    (data_folder / "settings.toml").write_text("quota_gb = 100\nrecord = false\nsounds = 3\n")
    with room.open():
        settings = room.view()["settings"]
    assert (settings["quota_gb"], settings["record"], kept(twenty)) == (100, False, 20)
    assert '"sounds"' in room.warnings[0]


def test_settings_that_were_set_aside_are_not_taken_for_the_usual_ones(room, twenty, data_folder):
    (data_folder / "settings.damaged").write_text("quota_gb = 100\nsounds = 3\n")
    with room.open():
        room.act("settings", sounds=False)
    with room.open():
        assert kept(twenty) == 20


def test_a_later_format_is_never_written(room, data_folder):
    data_folder.mkdir()
    for name in ("settings", "table", "editions"):
        (data_folder / f"{name}.toml").write_text("format_version = 2\n")
    with room.open():
        room.act("settings", language="pt")
        room.start()
    stored = [path.read_text() for path in data_folder.glob("*.*") if path.name != ".lock"]
    assert stored == ["format_version = 2\n"] * 3


def test_a_second_referee_neither_deletes_by_nor_writes_back_what_is_stale(room, data_folder):
    other = copy.copy(room)
    with room.open(), other.open():
        other.act("settings", quota_gb=100, record=False)
        twenty = games(data_folder, 20)
        room.act("settings", language="pt")
        room.start()
        room.show(1)
    settings = UserData(pytest.fail).settings()
    assert (settings.quota_gb, settings.record, settings.language) == (100, False, "pt")
    assert (kept(twenty), films(data_folder)) == (20, [])


def test_a_higher_quota_that_could_not_be_saved_still_counts(room, data_folder):
    with room.open():
        with room_for(5):
            room.act("settings", quota_gb=100)
        twenty = games(data_folder, 20)
        room.session.tidy()
        room.act("settings", sounds=False)
    assert (kept(twenty), UserData(pytest.fail).settings().quota_gb) == (20, 100)


def test_comments_and_layout_stay(room, data_folder):
    text = "# The café's laptop\nformat_version = 1\n\nquota_gb = 50  # The disk is big.\n"
    data_folder.mkdir()
    (file := data_folder / "settings.toml").write_text(text, encoding="utf-8-sig")
    with room.open():
        room.act("settings", quota_gb=60, sounds=False)
    assert file.read_text("utf-8") == f"{text.replace('50', '60')}sounds = false\n"


def test_linked_settings_are_read_and_never_written(room, data_folder, tmp_path):
    (mine := tmp_path / "mine.toml").write_text("quota_gb = 50\n")
    data_folder.mkdir()
    linked = link(data_folder / "settings.toml", mine)
    with room.open():
        room.act("settings", sounds=False)
        assert room.view()["settings"]["quota_gb"] == 50
    assert (linked.is_symlink(), mine.read_text()) == (True, "quota_gb = 50\n")
    assert "is a link" in room.warnings[0]


def test_settings_that_vanish_for_a_moment_cost_no_game(room, twenty, data_folder):
    (file := data_folder / "settings.toml").write_text("quota_gb = 100\n")
    with room.open():
        file.unlink()
        room.session.tidy()
    assert kept(twenty) == 20
