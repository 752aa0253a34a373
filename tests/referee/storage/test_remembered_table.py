"""The page changes its own keys of a remembered table, and no other letter."""

import copy
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.storage.toml_edit import with_values
from tests.referee.live.taboo_toys import TEAMS
from tests.referee.parsers.strange import seeded
from tests.tables import read_table

PILE = [0.3, 0.3, 0.7, 0.7]
ADDED = """
# The camera on the shelf
[[camera]]
seats = { Ana = [0.3, 0.5], Ben = [0.7, 0.5] }

[calls]
flinch = "call"  # Grandma insists.
"""


@pytest.fixture
def file(data_folder):
    return data_folder / "table.toml"


def add_by_hand(file):
    file.write_text(f"# Our table\nslap_seconds = 2.5\n{file.read_text()}{ADDED}")


@pytest.mark.parametrize("starts_again", [False, True])
def test_keys_comments_and_seats_that_were_typed_in_stay(room, file, starts_again):
    with room.open():
        room.act("table", names=["Ana", "Ben"], pile=PILE)
        add_by_hand(file)
        if not starts_again:
            room.act("table", names=["Anna", "Ben", "Cleo"], deal=5, edition="portuguese")
    if starts_again:
        with room.open():
            room.act("table", names=["Anna", "Ben", "Cleo"], deal=5, edition="portuguese")
    table = read_table(file)
    assert (table.setup.players, table.setup.deal) == (("Anna", "Ben", "Cleo"), 5)
    assert (table.setup.house.slap_seconds, table.setup.house.calls["flinch"]) == (2.5, "call")
    assert table.cameras[1].seats == {"Anna": (0.3, 0.5), "Ben": (0.7, 0.5)}
    assert (file.read_text().count("#"), room.warnings) == (3, [])


def test_a_file_that_is_being_edited_is_left_alone_and_catches_up(room, file):
    with room.open():
        room.act("table", names=["Ana", "Ben"])
        whole = file.read_text()
        file.write_text(half := f"slap_seconds =\n{whole}")
        room.act("table", pile=PILE)
        assert file.read_text() == half
        file.write_text(f"slap_seconds = 2\n{whole}")
        room.act("table", deal=5)
    table = read_table(file)
    assert (table.cameras[0].pile, table.setup.house.slap_seconds) == (tuple(PILE), 2)


def test_two_referees_leave_a_table_that_can_be_played(room, file):
    other = copy.copy(room)
    with room.open():
        room.act("table", names=["Ana", "Ben"], pile=PILE)
        with other.open():
            other.act("table", names=["Cleo", "Dan"], edition="german")
            room.act("table", gestures=False)
            assert read_table(file).setup.players == ("Cleo", "Dan")
            room.act("table", seats=[[0, 0.2], [1, 0.2]])
    table = read_table(file)
    assert (table.language, table.checks_gestures, table.unseated) == ("de", False, ())


def test_resuming_an_old_game_does_not_undo_the_house_rules(room, file):
    with room.open(is_deaf=True):
        room.start()
        room.show(1)
    add_by_hand(file)
    text = file.read_text()
    with room.open(is_deaf=True):
        room.act("resume_game", name=room.view()["recordings"][0]["name"])
    assert file.read_text() == text


def test_taboo_keeps_them_too_and_its_teams_in_order(taboo, data_folder):
    file = data_folder / "taboo" / "table.toml"
    with taboo.open():
        taboo.act("table", teams=TEAMS)
        file.write_text(f'# Ours\nspeech = "whisper"  # Vosk mishears us.\n{file.read_text()}')
        taboo.act("table", teams=[TEAMS[0] | {"name": "Vermelho"}, TEAMS[1]], cards="printed")
    table = tomllib.loads(file.read_text())
    assert (list(table["teams"]), table["speech"]) == (["Vermelho", "Blue"], "whisper")
    assert (table["printed"], "side" in table, file.read_text().count("#")) == (True, False, 2)


LAYOUTS = [
    'edition = "classic"\nplayers = [ # who\n  "A",\n]\n[[camera]]\n[camera.seats]\nA = 1\n',
    "camera = [{ seats = { A = 1 } }, { seats = {} }]\ncalls.flinch = 1\nteams = { R = 1, B = 2 }",
    '[edition]\nname = "a"\n[teams]\nR = 1  # first\nB = 2\n[edition.specials]\nowl = 1\n',
]
NAMES = st.sampled_from(["A", "B", "R", "João Nguyễn", "a.b", '"'])
SECTIONS = st.dictionaries(NAMES, st.integers(0, 2) | st.lists(st.integers(0, 2), max_size=2))
CHANGES = st.fixed_dictionaries(
    {},
    optional={
        "deal": st.integers(1, 9),
        "players": st.lists(NAMES),
        "edition": NAMES | st.fixed_dictionaries({"name": NAMES, "specials": SECTIONS}),
        "teams": SECTIONS,
        "calls": SECTIONS,
        "camera": st.lists(st.fixed_dictionaries({"seats": SECTIONS}), min_size=1, max_size=3),
    },
)


@seeded(150)
@given(st.sampled_from(LAYOUTS), st.lists(CHANGES, min_size=1, max_size=3))
def test_any_layout_takes_any_change(text, changes):
    text = f"# The first line\nmine = 1\n{text}"
    for change in changes:
        wanted = tomllib.loads(text) | change
        text = with_values(text, wanted)
        assert tomllib.loads(text) == wanted
    assert text.startswith("# The first line\nmine = 1\n")
