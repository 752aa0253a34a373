"""Makes recordings from a written log, with a sound that tells its own time."""

import json

import av
import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from referee.cli import main as cli
from referee.games.registry import GAMES
from referee.review.calls import read_calls
from referee.review.disputes.case import Case
from referee.review.disputes.retrial import compare

TACOCAT = 'game = "tacocat"\nplayers = ["Ana", "Ben", "Cleo"]\ndeal = 5\n'
TABOO = """\
game = "taboo"
teams = { Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }
deck = "cards.json"
shuffle = false
reshuffle = false
turn_seconds = 40
"""
DECK = [
    {"target": "snowman", "forbidden": ["winter"]},
    {"target": "piano", "forbidden": ["keys"]},
    {"target": "tiger", "forbidden": ["stripes"]},
    {"target": "moon", "forbidden": ["night"]},
    {"target": "island", "forbidden": ["sea"]},
]
LEVEL_A_SECOND = 0.01


def event(kind, t, **fields):
    return {"type": kind, "t": t, **fields}


def turn(t, player, card, word):
    return [event("flip", t, player=player, card=card), event("word", t + 0.1, word=word)]


def slaps(t, *players, gap=0.1):
    return [event("slap", t + n * gap, player=p, error=0.01) for n, p in enumerate(players)]


def said(t, word, voice="speaker"):
    return event("word", t, word=word, voice=voice, taken_at=t + 0.5)


def recorded(folder, table, log, with_sound=True):
    source = folder.with_name(f"{folder.name}-source")
    source.mkdir(parents=True)
    (source / "table.toml").write_text(table)
    (source / "cards.json").write_text(json.dumps(DECK))
    (source / "log.jsonl").write_text("".join(json.dumps(line) + "\n" for line in log))
    assert cli.main(["judge", str(source / "log.jsonl"), "--out", str(folder), "--json"]) == 0
    (source / "table.toml").unlink()
    if with_sound:
        _write_ramp(folder / "sound-1.mkv", log[-1]["t"])
    return folder


def _write_ramp(path, seconds):
    ramp = np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE * LEVEL_A_SECOND
    with av.open(str(path), "w") as output:
        stream = output.add_stream("flac", rate=SAMPLE_RATE, layout="mono")
        samples = np.ceil(ramp * 2**15).astype(np.int16)[None]
        sound = av.AudioFrame.from_ndarray(samples, format="s16", layout="mono")
        sound.sample_rate, sound.pts = SAMPLE_RATE, 0
        output.mux([*stream.encode(sound), *stream.encode(None)])


# Call 1 is a race that Cleo loses, 2 a flinch that is only suggested, 3 a race that is too close,
# 4 a false slap that is undone, 5 a pile that the table gives by itself.
TACOCAT_LOG = [
    *turn(1, "Ana", "goat", "taco"),
    *turn(2, "Ben", "cat", "cat"),
    *slaps(2.4, "Ana", "Ben", "Cleo"),
    *turn(6, "Cleo", "pizza", "taco"),
    *turn(7, "Ana", "taco", "cat"),
    event("flinch", 7.4, player="Ben"),
    *turn(8, "Ben", "cat", "goat"),
    *turn(9, "Cleo", "goat", "cheese"),
    *turn(10, "Ana", "pizza", "pizza"),
    *slaps(10.4, "Cleo"),
    *slaps(10.6, "Ana", "Ben", gap=0.005),
    event("give_pile", 12, player="Ben"),
    *turn(15, "Ben", "cat", "taco"),
    *slaps(15.5, "Ana"),
    event("undo", 17),
    *turn(19, "Cleo", "goat", "cat"),
    *turn(20, "Ana", "pizza", "goat"),
    event("give_pile", 22, player="Cleo"),
    event("end", 24),
]
# Call 1 is a guess, 2 a dismissed doubt and 3 a pass. In Blue's turn 4 is a guess, 5 a buzz late
# in the turn, and 6 a buzz that an opponent presses.
TABOO_LOG = [
    event("senses", 0, picture=False, sound=True),
    event("start_turn", 0),
    said(1, "cold"),
    said(3, "snowman", "other"),
    said(5, "keys", None),
    event("undo", 7),
    event("pass", 9),
    event("start_turn", 45),
    *(said(46 + n / 2, "well") for n in range(8)),
    said(51, "moon", "other"),
    *(said(53 + n, "well") for n in range(20)),
    said(75, "sea"),
    event("buzz_in", 82),
    event("end", 90),
]


def by_its_log(fixture):
    """Retries a test with no detector."""
    calls = read_calls(GAMES, fixture, pytest.fail)
    return compare(calls.game, Case.of(calls.game, fixture), calls.all)
