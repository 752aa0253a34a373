"""Sets games that a stand-in phone sends against the same films judged as files."""

import json
import random
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bench.common.scoring import of_type
from bench.common.shares import Rows, share, spread
from bench.damaged_films import firm_calls, is_right
from bench.games.filmed import filmed_game, run_referee
from bench.games.live import compare
from bench.phone_link.live import played
from bench.phone_link.network import Network, carried
from bench.phone_link.stand_in import Captured, StandInPhone, captured_film
from bench.phone_link.unhurried import judged
from referee.devices.phones.link import PhoneLink
from simulator.filming.film import film
from simulator.scripts.acts import JsonEvent

JITTER_S, DRIFTS = 0.2, (1e-4, -2e-4, 5e-4)
_LEAD_IN_S, _SAME_SLAP_S, _WITHIN_S = 8.0, 0.1, 0.003
_DROPOUTS_S, _BETWEEN_DROPOUTS_S, _ROUNDS = (3.0, 0.5), (5.0, 12.0), 2
_CALLS = ("takes_pile", "wins", "unsure")


@dataclass(frozen=True)
class _Game:
    seed: int
    folder: Path
    captured: Sequence[Captured]

    @property
    def drift(self) -> float:
        return DRIFTS[self.seed % len(DRIFTS)]

    @property
    def truth(self) -> list[JsonEvent]:
        return list(map(json.loads, (self.folder / "truth.jsonl").read_bytes().splitlines()))

    def network(self, dropout_s: float = 0.0, round_number: int = 0) -> Network:
        """The dropouts fall anywhere, with a few seconds of play between them."""
        chance, t, dropouts = random.Random(f"{self.seed} {round_number}"), 0.0, []
        while dropout_s and (t := t + chance.uniform(*_BETWEEN_DROPOUTS_S)) < self.captured[-1].t:
            dropouts.append((t, t := t + dropout_s))
        return Network(JITTER_S, dropouts, chance)


def link_rows(options: Namespace) -> Rows:
    """It needs no real time."""
    games = _games(options)
    errors = []
    for game in games:
        phone, link = StandInPhone([], game.drift), PhoneLink()
        for t in carried(phone, link, game.network(), 0, 120):
            errors += [abs(link.clock.ours(phone.clock(t)) - t)] if t > _LEAD_IN_S else []
    yield f"The clock's error after {_LEAD_IN_S:.0f} s", _in_ms(errors)
    yield from _against_files(
        games, [judged(g.folder, g.captured, g.network(), g.drift) for g in games]
    )
    for seconds in _DROPOUTS_S:
        runs = [(game, game.network(seconds, n)) for game in games for n in range(_ROUNDS)]
        logs = [judged(g.folder, g.captured, network, g.drift) for g, network in runs]
        yield from _with_dropouts(runs, logs, seconds)


def live_rows(options: Namespace) -> Rows:
    games = _games(options)
    plays = [played(g.folder, g.captured, g.network(), g.drift) for g in games]
    yield from _against_files(games, [each.lines for each in plays])
    yield "From the last hand to its call", spread([s for each in plays for s in each.delays()])
    runs = [(game, game.network(_DROPOUTS_S[0], _ROUNDS)) for game in games]
    logs = [played(g.folder, g.captured, network, g.drift).lines for g, network in runs]
    yield from _with_dropouts(runs, logs, _DROPOUTS_S[0])


def slap_differences(lines: list[JsonEvent], from_file: list[JsonEvent]) -> list[float]:
    """A slap that is missing differs by `_SAME_SLAP_S`."""
    slaps = of_type(lines, "slap")
    return [
        min(
            [_SAME_SLAP_S, *(abs(s["t"] - own["t"]) for s in slaps if s["player"] == own["player"])]
        )
        for own in of_type(from_file, "slap")
    ]


def _games(options: Namespace) -> list[_Game]:
    folders = {seed: filmed_game(seed, film, options.films / "3d")[1] for seed in options.seeds}
    return [_Game(s, at, captured_film(at / "game.mkv", _LEAD_IN_S)) for s, at in folders.items()]


def _against_files(games: Sequence[_Game], logs: Sequence[list[JsonEvent]]) -> Rows:
    differences, counts = [], Counter[str]()
    for game, lines in zip(games, logs, strict=True):
        from_file = run_referee("judge", game.folder / "game.mkv")
        differences += slap_differences(lines, from_file)
        counts += compare(of_type(lines, *_CALLS), [], of_type(from_file, *_CALLS))
        counts["of the file"] += len(of_type(from_file, *_CALLS))
    near = sum(each <= _WITHIN_S for each in differences)
    yield "Slaps differ from the file's by", _in_ms(differences)
    yield "Slaps within 3 ms of the file's", share(near, len(differences))
    same, calls = counts["same clear"] + counts["same close"], counts["clear"] + counts["close"]
    yield "Calls that the file has too", f"{same} of {calls}; it has {counts['of the file']}"


def _with_dropouts(
    runs: Sequence[tuple[_Game, Network]], logs: Sequence[list[JsonEvent]], seconds: float
) -> Rows:
    made, wrong, true = 0, [], 0
    for (game, _), lines in zip(runs, logs, strict=True):
        calls, truth = firm_calls(lines), firm_calls(game.truth)
        wrong += [(game.seed, call) for call in calls if not is_right(call, truth)]
        made, true = made + len(calls), true + len(truth)
    count = sum(len(network.dropouts) for _, network in runs)
    yield f"{count} dropouts of {seconds} s: firm calls", f"{made} of {true}, {len(wrong)} wrong"
    for seed, call in wrong:
        yield f"  seed {seed}", {key: call.get(key) for key in ("t", "type", "player", "reason")}


def _in_ms(seconds: Sequence[float]) -> str:
    median, most = 1000 * np.quantile(seconds, (0.5, 1.0))
    return f"median {median:.1f} ms, at most {most:.1f} ms"
