"""These tests play Taboo live, with one toy microphone in the room and one with the speaker."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from referee.errors import BadInput
from referee.games.registry import GAMES
from referee.games.taboo.live.call_sounds import CallSounds
from referee.live.options import read_options
from referee.media.file import SoundBlock
from referee.review.replay.footage_reader import FootageReader
from referee.storage.entry import describe
from tests.referee.films import write_sound
from tests.referee.live.running import until
from tests.referee.live.taboo_toys import DECK, TABLE

BOTH = {"laptop": "room", "phone": "speaker"}


def hears(room, *microphones):
    """Waits until the ear's latest blocks are from just these."""
    count = len(room.heard) + 6
    until(lambda: len(room.heard) > count)
    until(lambda: {block.microphone for block in room.heard[-6:]} == set(microphones))


def begin(room):
    room.start()
    room.act("start_turn")


def table_listing(folder, places):
    (folder / "cards.csv").write_bytes(DECK)
    (folder / "table.toml").write_text(TABLE + (f"microphones = {places}" if places else ""))
    return GAMES.read(folder / "table.toml", pytest.fail).table


def test_the_speakers_microphone_joins_late_drops_out_and_comes_back(taboo, tmp_path):
    taboo.faults["phone"] = "missing"
    with taboo.open(microphones=BOTH, out=tmp_path / "game"):
        until(lambda: taboo.session.devices.microphone.has_delivered)
        begin(taboo)
        hears(taboo, 0)
        del taboo.faults["phone"]
        hears(taboo, 0, 1)
        taboo.faults["phone"] = "lost"
        until(lambda: taboo.view()["faults"])
        hears(taboo, 0)
        assert taboo.game()["awaited"] is None
        assert "The microphone (phone) has stopped." in taboo.warnings[-1]
        del taboo.faults["phone"]
        hears(taboo, 0, 1)
    assert taboo.tables[0].microphones == ("room", "speaker")
    assert [line["sound"] for line in taboo.of("senses")] == [True]
    assert len(taboo.of("pause")) == 1  # Closing the session pauses the turn.
    for number, file in FootageReader(tmp_path / "game", pytest.fail).sounds.items():
        heard = [block.t for block in taboo.heard if block.microphone == number]
        recorded = np.array([block.t for block in file.sound()])
        assert max(np.abs(recorded - t).min() for t in heard) < 0.005
    stored = sum(path.stat().st_size for path in (tmp_path / "game").iterdir())
    assert (number, describe(tmp_path / "game").bytes) == (1, stored)


def test_only_the_loss_of_both_pauses_the_turn(taboo):
    with taboo.open(microphones=BOTH):
        begin(taboo)
        hears(taboo, 0, 1)
        taboo.faults |= {"laptop": "lost", "phone": "lost"}
        until(lambda: taboo.of("pause"))
        del taboo.faults["phone"]
        until(lambda: taboo.of("resume"))
        hears(taboo, 1)


def test_a_resumed_game_keeps_each_microphone_in_its_place(taboo, tmp_path):
    with taboo.open(microphones=BOTH, out=(folder := tmp_path / "game")):
        begin(taboo)
        hears(taboo, 0, 1)
    with taboo.open(microphones={"headset": "speaker", "spare": "speaker"}):
        taboo.session.resume(folder)
        hears(taboo, 1)
    names = {path.stem for path in folder.glob("*.mkv")}
    assert names == {"sound-1", "sound-2", "sound-2-part-2"}
    assert "no place for the microphone (spare)" in taboo.warnings[0]
    assert "only 1 of its 2 microphones" in taboo.warnings[1]


@pytest.mark.parametrize(
    ("chosen", "listed"),
    [("", None), ("phone", ["room", "speaker"]), ("laptop", ["speaker"])],
)
def test_the_recording_lists_the_microphones_of_the_settings(taboo, tmp_path, chosen, listed):
    with taboo.open(out=tmp_path / "game"):
        taboo.session.change_settings({"microphone": "laptop", "speaker_microphone": chosen})
        taboo.start()
    table = tomllib.loads((tmp_path / "game" / "table.toml").read_text())
    assert table.get("microphones") == listed


def test_taco_cat_does_not_open_the_speakers_microphone(room):
    with room.open():
        room.session.change_settings({"microphone": "laptop", "speaker_microphone": "phone"})
        assert [feed.choice.id for feed in room.session.devices.microphones] == ["laptop"]


@pytest.mark.parametrize(
    ("listed", "mics", "near", "places"),
    [
        (None, ["a"], [], {"a": "room"}),
        (None, [], ["b"], {"b": "speaker"}),
        (None, ["a", "c"], ["b"], {"a": "room", "c": "room", "b": "speaker"}),
        (["speaker"], ["a"], [], {"a": "speaker"}),
        (["speaker", "room"], ["a", "b"], [], {"a": "speaker", "b": "room"}),
        (["speaker", "room"], ["a"], ["b"], {"a": "room", "b": "speaker"}),
        (["speaker", "room"], ["a"], [], {"a": "room"}),
        (["room", "room"], ["a"], ["b"], "do not fit"),
        (["speaker"], ["a", "b"], [], "do not fit"),
        (None, ["a"], ["a"], "each microphone once"),
    ],
)
def test_the_options_and_the_table_say_where_each_is(tmp_path, listed, mics, near, places):
    table = table_listing(tmp_path, listed)
    if isinstance(places, str):
        with pytest.raises(BadInput, match=places):
            read_options([], mics, table, None, near)
    else:
        assert read_options([], mics, table, None, near).microphones == places


def test_the_channels_of_a_file_play_as_the_tables_microphones(taboo, tmp_path):
    table = table_listing(tmp_path, ["speaker", "room"])
    file = write_sound(tmp_path / "both.wav", np.full((2, SAMPLE_RATE // 2), [[0.5], [0.125]]))
    with taboo.open(microphones=read_options([], [str(file)], table, None).microphones):
        taboo.session.start(table)
        until(lambda: taboo.session.game.is_over)
    levels = {(block.microphone, float(block.samples.mean())) for block in taboo.heard}
    assert levels == {(0, 0.5), (1, 0.125)}


@pytest.mark.parametrize("more", [["--mic", "b"], ["--speaker-mic", "b"]])
def test_taco_cat_refuses_a_second_microphone(referee, more):
    run = referee("play", "tacocat", "--mic", "a", *more, "--out", "game")
    assert (run.status, Path("game").exists()) == (2, False)
    assert "listens to one microphone" in run.err


def test_a_clip_has_both_microphones_at_their_times_and_no_clicks():
    sounds, jitter = CallSounds(), np.random.default_rng(0).uniform(0, 0.002, 40)
    for number, late_s in enumerate(jitter):
        sounds.add(SoundBlock(number / 40 + late_s, np.full(400, 0.05, np.float32)))
        if number >= 20:
            sounds.add(SoundBlock(number / 40, np.full(400, 0.9, np.float32), 1))
    sounds.keep((0.0, 1.0))
    clip = sounds.clip((0.0, 1.0))
    assert len(clip) / SAMPLE_RATE == pytest.approx(1, abs=0.003)
    assert clip[:7900] == pytest.approx(0.4)
    assert clip[8100:15900] == pytest.approx(0.8)
