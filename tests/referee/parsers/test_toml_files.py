"""Any table file, dispute or remembered file is read, or refused as bad input."""

from contextlib import suppress
from dataclasses import replace

import pytest
import tomli_w
from hypothesis import example, given
from hypothesis import strategies as st

from engine.errors import SetupError
from engine.events import Verdict
from referee.errors import BadInput
from referee.games.registry import GAMES
from referee.games.taboo.live.draft import TabooDraft
from referee.games.tacocat.live.draft import TacoCatDraft
from referee.games.tacocat.live.editions import Editions
from referee.pipeline.umpire import Umpire
from referee.recording.folder import lay_out
from referee.review.disputes.case import CASE_FILE, Case
from referee.storage.user_data import UserData
from tests.referee.parsers.strange import NAMES, TOML_VALUES, altered, mangled, seeded
from tests.tables import read_table, tacocat

EDITION = {"name": "ours", "chant": ["bò", "gà"], "cards": ["a", "b"], "specials": {"c": "knock"}}
TACOCAT = {
    "game": "tacocat",
    "language": "pt",
    "players": ["Ana", "Ben"],
    "deal": 3,
    "slap_seconds": 2.5,
    "gestures": False,
    "speech": "vosk",
    "taught": "cards",
    "calls": {"flinch": "call"},
    "edition": EDITION | {"deck_size": 20},
    "start": {"after": 1, "cards": {"Ana": 2}, "pile": 1, "turn": "Ben", "in_doubt": ["Ana"]},
    "camera": [{"pile": [0.3, 0.3, 0.7, 0.7], "seats": {"Ana": [0, 0.5]}, "cards": True}],
}
TABOO = {
    "game": "taboo",
    "language": "en",
    "teams": {"Red": ["Ana", "Ben"], "Đỏ": ["Cleo", "Dan"]},
    "deck": "cards.csv",
    "shuffle": True,
    "seed": 4,
    "rounds": 2,
    "turn_seconds": 30,
    "voices": "cards",
    "calls": {"gesture": "off"},
    "camera": [{"seats": {"Ana": [0, 0.5]}}],
}
CASE = {"called": "Ben was last.", "since": 1.5, "verdict": {"at": 4.3, "loser": "Ana"}}
SETTINGS = {"language": "vi", "quota_gb": 3, "cameras": ["0", "1"], "microphone": "USB"}


def files_like(*documents):
    whole = [tomli_w.dumps(document).encode() for document in documents]
    written = altered(documents, TOML_VALUES).map(lambda each: tomli_w.dumps(each).encode())
    return st.one_of(written, written, mangled(whole))


@pytest.fixture
def path(tmp_path):
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards.csv").write_text("apple,red,fruit\ndog,bark,pet\n")
    return tmp_path / "table.toml"


@pytest.mark.parametrize("document", [TACOCAT, TABOO], ids=["tacocat", "taboo"])
def test_a_table_that_is_read_can_begin_and_is_saved_as_it_is(path, tmp_path_factory, document):
    @seeded(80)
    @given(files_like(document))
    @example(tomli_w.dumps(document).encode())
    def check(data):
        path.write_bytes(data)
        try:
            table = (game := GAMES.read(path, lambda _: None)).table
        except BadInput as error:
            assert str(error).startswith(str(path.parent)) and "\n" not in str(error)
            return
        Umpire(game)
        if set(table.folders.values()) <= {path.with_name("cards")}:  # Nothing else is copied.
            lay_out(saved := tmp_path_factory.mktemp("saved"), table)
            again = read_table(saved / "table.toml")
            assert (again.setup, again.cameras) == (table.setup, table.cameras)
            copies.append(saved)

    copies = []
    check()
    assert copies


@seeded(80)
@given(files_like(CASE))
def test_a_dispute_is_read_or_refused(path, data):
    path.with_name(CASE_FILE).write_bytes(data)
    with suppress(BadInput):
        case = Case.of(tacocat("Ana", "Ben"), path.parent)
        assert 0 <= case.since <= 1e7 and isinstance(case.called, str)


@seeded(30)
@given(NAMES, st.integers(0, 10**7), st.none() | NAMES, st.sampled_from([None, "race", "peek"]))
def test_a_dispute_reads_back(path, called, ticks, loser, about):
    case = Case(called, ticks / 100, replace(Verdict(0.0, ticks / 100), about=about, loser=loser))
    path.with_name(CASE_FILE).write_text(case.as_toml(), encoding="utf-8")
    assert Case.of(tacocat("Ana", "Ben"), path.parent) == case


@seeded(80)
@given(files_like(SETTINGS, {"edition": [EDITION]}, TACOCAT | {"players": ["Ana"]}, TABOO))
def test_what_a_session_remembers_is_used_or_set_aside_whole(path, data_folder, data):
    data_folder.mkdir(exist_ok=True)
    (data_folder / "cards").mkdir(exist_ok=True)
    user_data = UserData(lambda _: None)
    table = user_data.file("table.toml")
    for file, recall in (
        (data_folder / "settings.toml", user_data.settings),
        (data_folder / "editions.toml", lambda: Editions(user_data).own),
        (table.path, lambda: table.recall(lambda keys: TacoCatDraft.recalled(table.path, keys))),
        (table.path, lambda: table.recall(TabooDraft.recalled)),
    ):
        file.write_bytes(data)
        recall()
        (kept,) = data_folder.glob(f"{file.stem}.*")
        assert kept.read_bytes() == data
        kept.unlink()


@seeded(60)
@given(altered([EDITION | {"language": "vi"}], TOML_VALUES))
def test_an_edition_that_the_page_saves_reads_back(data_folder, request_):
    (data_folder / "editions.toml").unlink(missing_ok=True)
    editions = Editions(UserData(pytest.fail))
    with suppress(SetupError):
        editions.save(request_)
    assert Editions(UserData(pytest.fail)).saved == editions.saved


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (CASE | {"since": float("nan")}, '"since" cannot be nan'),
        (CASE | {"verdict": {"at": 1e308}}, '"at" cannot be'),
        (CASE | {"verdict": {"at": 1, "about": "Race"}}, 'Did you mean "race"'),
    ],
)
def test_a_dispute_about_no_possible_call_is_refused(path, document, cause):
    path.with_name(CASE_FILE).write_text(tomli_w.dumps(document))
    with pytest.raises(BadInput, match=cause):
        Case.of(tacocat("Ana", "Ben"), path.parent)
