"""Sets games that a stand-in phone sends over HTTPS against the same films judged as files."""

import asyncio
import json
import random
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from bench.common.scoring import of_type
from bench.common.shares import Rows, share, spread
from bench.damaged_films import firm_calls, is_right
from bench.games.filmed import filmed_game, run_referee
from bench.games.live import compare
from bench.phone_link.network import Network, carried, send
from bench.phone_link.stand_in import Captured, StandInPhone, captured_film
from bench.speed.browser import scratch_home
from engine.lines import as_json
from referee.devices.clock import now
from referee.devices.phones import device_id
from referee.devices.phones.link import PhoneLink
from referee.games.registry import GAMES, shelf
from referee.live.options import Options
from referee.storage.game_files import TABLE_FILE
from referee.web.front.lobby import Lobby
from referee.web.front.site import FrontSite
from referee.web.sockets import Sockets, serving
from simulator.filming.film import film
from simulator.scripts.acts import JsonEvent

JITTER_S, DRIFTS, DROPOUT_S = 0.2, (1e-4, -2e-4, 5e-4), 3.0
LAN = "127.0.0.2"  # Only Linux has this second loopback address.
_LEAD_IN_S, _SAME_SLAP_S, _WITHIN_S = 8.0, 0.1, 0.003
_CALLS = ("takes_pile", "wins", "unsure")


@dataclass(frozen=True)
class Played:
    """Each line's `t` is in the film's time, and so is the time when it was `told`."""

    lines: list[JsonEvent]
    told: list[float]

    def delays(self) -> list[float]:
        delays, landed = [], 0.0
        for told, line in zip(self.told, self.lines, strict=True):
            landed = line["t"] if line["type"] == "slap" else landed
            if line["type"] == "takes_pile" and line.get("margin"):
                delays.append(told - landed)
        return delays


def played(folder: Path, captured: Sequence[Captured], network: Network, drift: float) -> Played:
    """The phone is the camera and the microphone, and the game is recorded."""
    told: list[tuple[float, Any]] = []
    table = GAMES.read(folder / TABLE_FILE, print).table
    with (
        scratch_home(folder.parent),
        closing(Sockets(0, LAN)) as sockets,
        closing(Lobby(GAMES, lambda _, line: told.append((now(), line)), print)) as lobby,
        serving(FrontSite(sockets.guard, lobby, shelf), sockets),
        ThreadPoolExecutor() as threads,
    ):
        zero, phone = now() + _LEAD_IN_S, StandInPhone(captured, drift)
        sending = threads.submit(
            asyncio.run, send(phone, str(sockets.guard.invitation), network, zero)
        )
        while not (paired := sockets.guard.pairing.pairings.phones):
            time.sleep(0.05)
        device = device_id(paired[0].id)
        session = lobby.open_game("tacocat", Options([device], {device: table.microphones[0]}))
        session.change_settings({"sounds": False})
        time.sleep(max(zero - 2 - now(), 0))
        session.start(table)
        assert session.game
        late_s = session.game.time_of(zero)
        sending.result()
        session.game.end()
    lines = [as_json(line) for _, line in told]
    lines = [line | {"t": line.get("t", 0) - late_s} for line in lines]
    return Played(lines, [at - zero for at, _ in told])


def slap_differences(lines: list[JsonEvent], from_file: list[JsonEvent]) -> list[float]:
    """A slap that is missing differs by `_SAME_SLAP_S`."""
    slaps = of_type(lines, "slap")
    return [
        min(
            [_SAME_SLAP_S, *(abs(s["t"] - own["t"]) for s in slaps if s["player"] == own["player"])]
        )
        for own in of_type(from_file, "slap")
    ]


def clock_rows(seeds: Sequence[int]) -> Rows:
    errors = []
    for seed in seeds:
        phone, link = StandInPhone([], DRIFTS[seed % len(DRIFTS)]), PhoneLink()
        for t in carried(phone, link, Network(JITTER_S, chance=random.Random(seed)), 0, 120):
            errors += [abs(link.clock.ours(phone.clock(t)) - t)] if t > _LEAD_IN_S else []
    yield f"The clock's error after {_LEAD_IN_S:.0f} s", _in_ms(errors)


def link_rows(options: Namespace) -> Rows:
    yield from clock_rows(options.seeds)
    folders = [filmed_game(seed, film, options.films / "3d")[1] for seed in options.seeds]
    from_files = [run_referee("judge", folder / "game.mkv") for folder in folders]
    captures = [captured_film(folder / "game.mkv", _LEAD_IN_S) for folder in folders]
    games = list(zip(options.seeds, folders, from_files, captures, strict=True))
    for jitter_s in (0.0, JITTER_S):
        differences, delays, counts = [], [], Counter[str]()
        for seed, folder, from_file, captured in games:
            network = Network(jitter_s, chance=random.Random(seed))
            game = played(folder, captured, network, DRIFTS[seed % len(DRIFTS)] * bool(jitter_s))
            differences += slap_differences(game.lines, from_file)
            delays += game.delays()
            counts += compare(of_type(game.lines, *_CALLS), [], of_type(from_file, *_CALLS))
        near = sum(each <= _WITHIN_S for each in differences)
        yield f"Jitter of up to {1000 * jitter_s:.0f} ms: slaps differ by", _in_ms(differences)
        yield "  slaps within 3 ms of the file's", share(near, len(differences))
        same, calls = counts["same clear"] + counts["same close"], counts["clear"] + counts["close"]
        yield "  calls that the file has too", share(same, calls)
        yield "  clear calls that only the file has", counts["only afresh"]
        yield "  from the last hand to its call", spread(delays)
    wrong = made = true = 0
    for seed, folder, _, captured in games:
        truth = list(map(json.loads, (folder / "truth.jsonl").read_bytes().splitlines()))
        chance = random.Random(seed)
        since = chance.choice(of_type(truth, "slap"))["t"] - chance.uniform(0, DROPOUT_S)
        network = Network(JITTER_S, (since, since + DROPOUT_S), chance)
        firm = firm_calls(played(folder, captured, network, DRIFTS[0]).lines)
        wrong += sum(not is_right(call, firm_calls(truth)) for call in firm)
        made, true = made + len(firm), true + len(firm_calls(truth))
    yield "A dropout of 3 s over a slap: firm calls", f"{made} of {true}, {wrong} wrong"


def _in_ms(seconds: Sequence[float]) -> str:
    median, most = 1000 * np.quantile(seconds, (0.5, 1.0))
    return f"median {median:.1f} ms, at most {most:.1f} ms"
