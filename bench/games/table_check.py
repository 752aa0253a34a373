"""Does Check my table pass a table that is right, and name the fault of one that is not?"""

import random
import shutil
import sys
import tomllib
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomli_w

from bench.common.shares import Rows, share
from engine.lines import Standing
from referee import console
from referee.games.registry import GAMES
from referee.games.tacocat.check import cues
from referee.games.tacocat.check.cues import Round
from referee.pipeline.judging import judge
from referee.pipeline.source import open_source
from referee.storage.game_files import CHECK_FILE, TABLE_FILE
from simulator.filming.film import film
from simulator.scripts import games as timing
from simulator.scripts.acts import CARD_NAMES, Act, Script, ScriptedFlip, ScriptedSlap

TABLE_SIZES = (2, 8, 3, 6, 4, 7, 5)
REACTION_S, CARD_RESTS_AFTER_S = (0.25, 0.5), (0.8, 1.5)
Json = dict[str, Any]


def following(
    seed: int, players: Sequence[str], rounds: Sequence[Round], careless: int = -1
) -> Script:
    """The table follows the cues, but in the round of that number the flipper slaps too soon."""
    rng = random.Random(f"check {seed}")
    acts: list[Act] = []
    for number, each in enumerate(rounds):
        rest = each.flip + rng.uniform(*CARD_RESTS_AFTER_S)
        shown = rest - rng.uniform(*timing.SHOWN_BEFORE_REST_S)
        acts.append(ScriptedFlip(rest, each.player, rng.choice(CARD_NAMES), shown))
        for player in players:
            cue = each.last if player == each.player and number != careless else each.others
            t, lifted = (at + rng.uniform(*REACTION_S) for at in (cue, each.hands_off))
            # Some do not wait to be told to take their hand away.
            lifted = min(lifted, t + rng.uniform(0.5, 2.0))
            acts.append(ScriptedSlap(t, player, lifted, steepness=rng.random()))
    acts.sort(key=lambda act: act.t)
    return Script(seed, tuple(players), 8, cues.length_of(rounds), tuple(acts), ())


def rows(options: Namespace) -> Rows:
    marks, codes, tables = Counter[str](), Counter[str](), len(options.seeds)
    for seed in options.seeds:
        folder, careless = _filmed(seed, options.films / "checks")
        result = _result(folder, lambda _: None)
        for number, each in enumerate(result["rounds"]):
            race = "careless" if number == careless else "race"
            marks.update([f"flip {each['flip']['outcome']}", f"{race} {each['race']['outcome']}"])
        codes["clean"] += not result["findings"]
        faults = {"swapped": _result(folder, _swap), "pile_box": _result(folder, _move_the_box)}
        for code, faulty in faults.items():
            codes[code] += any(each["code"] == code for each in faulty["findings"])
        if options.misses:
            for name, each in {"right": result, **faults}.items():
                found = [(f["code"], f["measured"], *f["players"]) for f in each["findings"]]
                yield f"Seed {seed}, {name}", f"{each['right']} of {each['counted']}, {found}"

    def of(kind: str, outcome: str) -> str:
        total = sum(count for mark, count in marks.items() if mark.startswith(kind))
        return share(marks[f"{kind} {outcome}"], total)

    yield "Flips right, at a table that is marked well", of("flip", "right")
    yield "Races right", of("race", "right")
    yield "  given to another", of("race", "wrong")
    yield "  put down to the players, who kept the cue", of("race", "not_followed")
    yield "A hand that came too soon is not counted", of("careless", "not_followed")
    yield "Such tables with nothing to change", share(codes["clean"], tables)
    yield "Two swapped seats are named", share(codes["swapped"], tables)
    yield "A box beside the pile is named", share(codes["pile_box"], tables)


def _filmed(seed: int, keep: Path) -> tuple[Path, int]:
    """Returns the recording, and the number of its careless round."""
    players = timing.NAMES[: TABLE_SIZES[seed % len(TABLE_SIZES)]]
    rounds, folder = cues.plan(players), keep / str(seed)
    careless = len(rounds) - 1
    if not (folder / CHECK_FILE).exists():
        print(f"Filming {folder}", file=sys.stderr)
        film(following(seed, players, rounds, careless), folder)
        shutil.move(folder / "game.mkv", folder / "camera-1.mkv")
        (folder / CHECK_FILE).write_text(cues.as_toml(rounds), encoding="utf-8")
    return folder, careless


def _result(folder: Path, spoil: Callable[[Json], None]) -> Json:
    document = tomllib.loads((folder / TABLE_FILE).read_text(encoding="utf-8"))
    spoil(document["camera"][0])
    with TemporaryDirectory() as scratch:
        (table := Path(scratch) / TABLE_FILE).write_text(tomli_w.dumps(document), encoding="utf-8")
        source = open_source(GAMES, folder, table, console.warn)
        *_, standing = judge(source, console.warn, follow=lambda reports: reports)
    assert isinstance(standing, Standing)
    return dict(standing.figures["check"])


def _swap(camera: Json) -> None:
    seats = camera["seats"]
    first, second, *_ = seats
    seats[first], seats[second] = seats[second], seats[first]


def _move_the_box(camera: Json) -> None:
    """It moves by its own width, towards the side that has more room."""
    left, top, right, bottom = camera["pile"]
    shift = (right - left) * (1 if left + right < 1 else -1)
    camera["pile"] = [left + shift, top, right + shift, bottom]
