"""Plays a game in real time, which a stand-in phone sends over HTTPS."""

import asyncio
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.phone_link.network import Network, send
from bench.phone_link.stand_in import Captured, StandInPhone
from bench.speed.browser import scratch_home
from engine.lines import as_json
from referee.devices.clock import now
from referee.devices.phones import device_id
from referee.games.registry import GAMES, shelf
from referee.live.options import Options
from referee.storage.game_files import TABLE_FILE
from referee.web.front.lobby import Lobby
from referee.web.front.site import FrontSite
from referee.web.sockets import Sockets, serving
from simulator.scripts.acts import JsonEvent

_LAN = "127.0.0.2"  # Only Linux has this second loopback address.
_STARTS_BEFORE_S = 2.0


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
        closing(Sockets(0, _LAN)) as sockets,
        closing(Lobby(GAMES, lambda _, line: told.append((now(), line)), print)) as lobby,
        serving(FrontSite(sockets.guard, lobby, shelf), sockets),
        ThreadPoolExecutor() as threads,
    ):
        zero, phone = now() - captured[0].t, StandInPhone(captured, drift)
        sending = threads.submit(
            asyncio.run, send(phone, str(sockets.guard.invitation), network, zero)
        )
        while not (paired := sockets.guard.pairing.pairings.phones):
            time.sleep(0.05)
        device = device_id(paired[0].id)
        session = lobby.open_game("tacocat", Options([device], {device: table.microphones[0]}))
        session.change_settings({"sounds": False})
        time.sleep(max(zero - _STARTS_BEFORE_S - now(), 0))
        session.start(table)
        assert session.game
        late_s = session.game.time_of(zero)
        sending.result()
        session.game.end()
    lines = [as_json(line) for _, line in told]
    lines = [line | {"t": line.get("t", 0) - late_s} for line in lines]
    return Played(lines, [at - zero for at, _ in told])
