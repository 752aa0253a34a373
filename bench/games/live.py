"""This benchmark plays filmed games live, and sets each against its own log and recording."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from bench.common.scoring import of_type
from bench.common.shares import Rows, share
from bench.games.filmed import filmed_game, run_referee
from engine.events import Ruling
from simulator.filming.film import film
from simulator.scripts.acts import JsonEvent

CLOSE_S = 0.033
SAME_CALL_S = 1.5
RULINGS = [kind.type for kind in get_args(Ruling)]


def live_rows(seeds: Iterable[int], keep: Path) -> Rows:
    total, seconds = Counter[str](), 0.0
    for seed in seeds:
        script, folder = filmed_game(seed, film, keep)
        with tempfile.TemporaryDirectory() as home:
            out = Path(home, "game")
            os.environ["REFEREE_DATA"] = home  # or the user's own settings and quota would apply
            files = (
                "--table",
                folder / "table.toml",
                "--camera",
                folder / "game.mkv",
                "--out",
                out,
            )
            live = _rulings(run_referee("play", "tacocat", *files, "--no-browser", "--port", "0"))
            folded = _rulings(run_referee("judge", out / "events.jsonl"))
            total += compare(live, folded, _rulings(run_referee("judge", out)))
            total["bytes"] += sum(path.stat().st_size for path in out.iterdir())
        seconds += script.duration
    yield "Logs that fold to exactly their rulings", share(total["folded"], total["games"])
    yield "Clear calls that judging afresh repeats", share(total["same clear"], total["clear"])
    yield "Close or unsure calls that it repeats", share(total["same close"], total["close"])
    yield "Clear calls that only it makes", total["only afresh"]
    yield "Size of 20 minutes", f"{total['bytes'] / seconds * 1200 / 1e9:.2f} GB"


def compare(
    live: Sequence[JsonEvent], folded: Sequence[JsonEvent], afresh: Sequence[JsonEvent]
) -> Counter[str]:
    untimed = [[{**line, "t": None, "evidence": None} for line in log] for log in (live, folded)]
    counts = Counter(games=1, folded=int(untimed[0] == untimed[1]))
    for call in live:
        kind = "close" if _is_close(call) else "clear"
        counts[kind] += 1
        counts[f"same {kind}"] += any(_is_same(call, other) for other in afresh)
    clear = (call for call in afresh if not _is_close(call))
    counts["only afresh"] = sum(not any(_is_same(call, own) for own in live) for call in clear)
    return counts


def _rulings(lines: list[JsonEvent]) -> list[JsonEvent]:
    return of_type(lines, *RULINGS)


def _is_close(call: JsonEvent) -> bool:
    return bool(call["type"] == "unsure" or call.get("margin", CLOSE_S) < CLOSE_S)


def _is_same(one: JsonEvent, other: JsonEvent) -> bool:
    is_alike = all(one.get(key) == other.get(key) for key in ("type", "player", "reason", "cards"))
    return is_alike and abs(one["t"] - other["t"]) < SAME_CALL_S
