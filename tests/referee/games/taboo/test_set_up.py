"""A table of Taboo is set up, and is remembered."""

import tomllib

import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from referee.games.taboo.live import enrolment
from referee.games.taboo.live.call_sounds import CallSounds
from referee.games.taboo.web.actions import take_deck
from referee.media.file import SoundBlock
from referee.web.requests import Refusal
from tests.referee.live.running import until
from tests.referee.live.taboo_toys import DECK, TABLE, TEAMS
from tests.tables import read_table


def teams(red=("Ana", "Ben"), name="Red"):
    return [{"name": name, "players": list(red)}, TEAMS[1]]


def test_the_table_and_its_own_deck_are_there_in_the_next_session(taboo, data_folder):
    with taboo.open():
        take_deck(taboo.session, DECK, "Café: 1.csv")
        taboo.act("table", teams=TEAMS, language="pt", turn_seconds=45, calls={"part": "off"})
        table = taboo.view()["table"]
    assert read_table(data_folder / "taboo" / "table.toml", print).setup.deck[0].target == "snowman"
    with taboo.open():
        assert taboo.view()["table"] == table
        taboo.act("table", cards="green")
    with taboo.open():
        assert taboo.view()["table"] == table | {"cards": "green"}
    assert (table["own_deck"]["count"], table["calls"]["part"], taboo.warnings) == (4, "off", [])


def test_only_the_rules_that_were_chosen_are_remembered(taboo, data_folder):
    def remembered_rules():
        document = tomllib.loads((data_folder / "taboo" / "table.toml").read_text())
        return {
            key: document[key] for key in document.keys() - {"game", "language", "teams", "side"}
        }

    with taboo.open():
        taboo.act("table", teams=TEAMS)
        assert remembered_rules() == {}
        taboo.act("table", calls={"part": "off"})
    with taboo.open():
        taboo.act("table", rounds=1, calls={"sound": "call"})
    assert remembered_rules() == {"rounds": 1, "calls": {"part": "off", "sound": "call"}}


def test_a_bad_deck_is_named_and_costs_nothing(taboo):
    with taboo.open():
        take_deck(taboo.session, DECK, "good.csv")
        with pytest.raises(Refusal, match=r"bad\.json"):
            take_deck(taboo.session, b"[]", "bad.json")
        assert taboo.view()["table"]["own_deck"]["name"] == "good"


def test_a_damaged_table_is_set_aside(taboo, data_folder):
    (data_folder / "taboo").mkdir(parents=True)
    (data_folder / "taboo" / "table.toml").write_text('game = "taboo"\nteams = { Red = 3 }')
    with taboo.open():
        assert taboo.view()["table"]["teams"][0]["players"] == ("", "")
    assert "table.damaged" in taboo.warnings[0]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"teams": teams(["Ana", ""])}, "names"),
        ({"teams": teams(["Ana", "Cleo"])}, "names"),
        ({"teams": teams(name="Blue")}, "team_names"),
        ({"teams": teams(name=" ")}, "team_names"),
        ({"teams": TEAMS, "cards": "own"}, "no_deck"),
        ({"teams": TEAMS[:1]}, "bad_input"),
        ({"teams": teams([1, 2])}, "bad_input"),
        ({"turn_seconds": 0}, "bad_input"),
        ({"calls": {"word": "never"}}, "bad_input"),
        ({"cards": "orange"}, "bad_input"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(taboo, changes, code):
    with taboo.open(), pytest.raises(Refusal) as refused:
        taboo.act("table", **changes)
        taboo.act("start")
    assert refused.value.code == code


def test_a_spare_place_is_dropped(taboo):
    with taboo.open():
        taboo.start(deck=None, teams=teams(["Ana", "", "Ben"]))
        assert taboo.game()["teams"][0]["players"] == ("Ana", "Ben")


def test_a_table_file_keeps_its_deck_for_the_rematch_and_is_not_remembered(
    taboo, tmp_path, data_folder
):
    (tmp_path / "cards.csv").write_bytes(DECK)
    (tmp_path / "table.toml").write_text(TABLE)
    table = read_table(tmp_path / "table.toml", print)
    with taboo.open(table=table, cameras=[]):
        taboo.session.start(table)
        taboo.act("end")
        taboo.act("rematch")
        taboo.act("start_turn")
        assert (taboo.card()["target"], taboo.view()["cameras"]) == ("snowman", [])
    assert not (data_folder / "taboo").exists()


def test_a_voice_is_enrolled_used_and_forgotten(taboo, data_folder, monkeypatch):
    monkeypatch.setattr(enrolment, "TAKE_SECONDS", 0.4)
    monkeypatch.setattr(enrolment, "_LEAST_TALK_S", 0.2)
    voices = data_folder / "taboo" / "voices"

    def enrol(player):
        taboo.act("enrol", player=player)
        until(lambda: taboo.view()["voices"]["take"] is None)
        return taboo.view()["voices"]

    with taboo.open():
        taboo.act("table", teams=teams(["Ana", "../Ben"]))
        assert (enrol("Ana")["unheard"], voices.exists()) == ("Ana", False)
        taboo.is_talking = True
        enrol("Ana")
        assert enrol("../Ben")["known"] == ["Ana", "../Ben"]
        taboo.act("forget_voice", player="../Ben")
        assert list(voices.rglob("*.*")) == [voices / "Ana" / "1.wav"]
        taboo.act("start")
        assert taboo.tables[0].voices == voices
        taboo.act("new_group")
    assert not voices.exists()


def test_a_clip_reaches_back_and_is_filled_as_the_sound_comes():
    tape, ramp = CallSounds(), np.linspace(0, 0.4, 40 * SAMPLE_RATE, dtype=np.float32)
    for tenth, samples in enumerate(np.split(ramp, 400)):
        tape.add(SoundBlock(tenth / 10, samples))
        if tenth == 305:
            tape.keep((28.5, 32.0))
            tape.keep((1.0, 2.0))
    clip = tape.clip((28.5, 32.0))
    assert len(clip) / SAMPLE_RATE == pytest.approx(3.5, abs=0.11)
    assert clip[0] / clip[-1] == pytest.approx(28.5 / 32, abs=0.01)
    assert tape.clip((1.0, 2.0)) is None
