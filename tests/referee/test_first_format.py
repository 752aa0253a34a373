"""Every later referee must open format-1/ whole. Mend the reader, and never those files."""

import hashlib
import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest

from engine.events import Verdict
from referee.games.registry import GAMES
from referee.games.tacocat.live.editions import Editions
from referee.media.named_sounds import read_named_sounds, read_takes
from referee.media.pictures import read_taught
from referee.pipeline.source import open_source
from referee.review.calls import read_calls
from referee.review.disputes.case import Case
from referee.storage.entry import describe
from referee.storage.user_data import UserData
from tests.tables import read_table
from vision.frame import Camera

FROZEN = Path(__file__).with_name("format-1")
SHA_256 = "a0383f1f96fe57a20b0e06e7a124542633e488d2810c8af4d40a30bed4f31250"
CAMERA = Camera((0.3, 0.3, 0.7, 0.7), {"Đào": (0.0, 0.5), "João": (1.0, 0.5)})
DECK = [
    ("pão de queijo", "Minas", "forno"),
    ("praia", "areia", "mar"),
    ("phở", "Hà Nội", "sopa"),
    ("violão", "corda", "música"),
]


def pitch(samples):
    return abs(np.fft.rfft(samples, 16000)).argmax()


def heard(file):
    return np.concatenate([block.samples for block in file.sound()])


def test_no_byte_has_changed():
    files = {path.relative_to(FROZEN).as_posix(): path for path in FROZEN.rglob("[!.]*.*")}
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + files[name].read_bytes())
    assert digest.hexdigest() == SHA_256


@pytest.mark.parametrize("name", ["tacocat.toml", "tacocat/table.toml"])
def test_a_table_of_taco_cat(name):
    table = read_table(FROZEN / name)
    setup = table.setup
    assert (setup.players, setup.deal, table.language) == (("Đào", "João"), 5, "pt")
    assert (setup.house.slap_seconds, setup.house.calls["flinch"]) == (2.5, "call")
    assert table.cameras == (CAMERA,)


@pytest.mark.parametrize("name", ["taboo.toml", "taboo/table.toml"])
def test_a_table_of_taboo_and_its_deck(name):
    table = read_table(FROZEN / name, pytest.fail)
    setup = table.setup
    assert setup.teams == {"Đỏ": ("Ana", "João"), "Blue": ("Cleo", "Dan")}
    assert (table.language, setup.seed, setup.house.turn_seconds) == ("pt", 7, 30)
    assert [tuple(card.entries) for card in setup.deck] == DECK


def test_the_picture_and_sound_of_taco_cat():
    source = open_source(GAMES, FROZEN / "tacocat", None, pytest.fail)
    frames = list(source.picture.frames())
    assert [frame.t for frame in frames] == pytest.approx(np.arange(20) / 20)
    assert [frame.image.mean() for frame in frames] == pytest.approx(range(0, 200, 10), abs=3)
    assert [frame.image.shape[0] for frame in frames] == [48] * 10 + [96] * 10
    assert (len(sound := heard(source.sound)), pitch(sound)) == (16000, 440)
    commands = [command.type for command in source.events]
    assert (commands, source.end) == (["pause", "resume", "verdict", "set_players"], 4)


def test_its_edition_taught_cards_and_enrolled_chant():
    table = read_table(FROZEN / "tacocat/table.toml")
    edition = table.setup.edition
    assert (edition.cards, edition.specials["owl"]) == (("taco", "cow", "cheese"), "knock")
    assert [face.label for face in read_taught(table.taught, pytest.fail)] == ["cow"]
    takes = read_takes(table.enrolled, edition.chant, pytest.fail)
    pitches = {word: pitch(take) for word, (take,) in takes.items()}
    assert pitches == {"taco": 400, "vaca": 800, "pho mai": 1200}


def test_its_date_calls_and_dispute():
    folder = FROZEN / "tacocat"
    started = datetime.fromisoformat(describe(folder).started)
    assert started == datetime(2026, 1, 10, 12, 30, tzinfo=UTC)
    (race,) = (calls := read_calls(GAMES, folder, pytest.fail)).races
    assert (race.called, race.stands) == ("Đào", "João")
    assert Case.of(calls.game, folder) == Case(
        "Đào slapped last.", 0.6, Verdict(0.0, 0.9, "race", "João")
    )


def test_the_sound_and_voices_of_taboo():
    source = open_source(GAMES, FROZEN / "taboo", None, pytest.fail)
    assert (len(sound := heard(source.sound)), pitch(sound)) == (16000, 400)
    voices = read_named_sounds(source.table.voices, source.table.setup.players, 30, pytest.fail)
    assert {player: pitch(take) for player, (take,) in voices.items()} == {"Ana": 200}


@pytest.mark.parametrize("game", ["tacocat", "taboo"])
def test_a_log_gives_all_that_it_holds_again(referee, game):
    """A later referee may add fields."""
    log = FROZEN / game / "events.jsonl"
    run = referee("judge", log, "--json")
    assert run.err == ""
    for stored, line in zip(map(json.loads, log.read_bytes().splitlines()), run.lines, strict=True):
        assert {key: line[key] for key in stored} == stored


def test_what_a_session_remembered(data_folder):
    shutil.copytree(FROZEN / "data", data_folder)
    settings = (user_data := UserData(pytest.fail)).settings()
    assert (settings.language, settings.quota_gb, settings.cameras) == ("vi", 3, ("0", "1"))
    assert Editions(user_data).own["Ours"].chant == ("taco", "vaca", "pho mai")


@pytest.mark.parametrize("game", ["tacocat", "taboo"])
@pytest.mark.parametrize(
    "command", ["judge new", "judge new/events.jsonl", "observe new", "replay new", "dispute new"]
)
def test_a_newer_recording_is_refused_for_that_alone(referee, game, command):
    shutil.copytree(FROZEN / game, "new")
    Path("new/recording.toml").write_text("format_version = 2")
    Path("new/table.toml").write_text(f'game = "{game}"\nkey_of_the_future = 1')
    run = referee(*command.split())
    assert (run.status, "format 2" in run.err, "Update the referee" in run.err) == (2, True, True)


@pytest.mark.parametrize("game", ["tacocat", "taboo"])
@pytest.mark.parametrize(
    ("version", "said"), [(1, ""), (2, "Update the referee"), ('"1"', "format_version = 1")]
)
def test_a_table_file_may_state_its_version(referee, game, version, said):
    shutil.copytree(FROZEN / game, "game")
    table = Path("game/table.toml")
    table.write_bytes(f"format_version = {version}\n".encode() + table.read_bytes())
    run = referee("judge", "game/events.jsonl")
    assert (run.status, said in run.err) == (2 if said else 0, True)
