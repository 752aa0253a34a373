"""`referee judge`: makes every call of a recorded game."""

from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from engine.tacocat import Setup
from referee import console
from referee.cli.printing import tell, tell_taboo
from referee.games.taboo.source import Source as TabooSource
from referee.games.taboo.source import is_taboo
from referee.games.taboo.source import open_source as open_taboo
from referee.pipeline.judging import judge
from referee.pipeline.progress import saving_progress, with_progress
from referee.pipeline.reading import perceive
from referee.pipeline.source import Source, open_source
from referee.recording.folder import Recorder, check_destination, record


def run(arguments: Namespace) -> None:
    out, rate = arguments.out, arguments.slow_motion
    is_judged = judge_input(arguments.input, arguments.table, out, arguments.json, rate)
    if out:
        console.note(f"The recording is in {out}" if is_judged else "No recording was saved.")


def judge_input(
    path: Path, table: Path | None, out: Path | None, in_json: bool, rate: float | None = None
) -> bool:
    """Returns False for a slow motion that needs its `rate`, of which nothing is saved."""
    judge_game = _judge_taboo if is_taboo(path, table) else _judge_tacocat
    return judge_game(path, table, out, in_json, rate)


def _judge_taboo(
    path: Path, table: Path | None, out: Path | None, in_json: bool, rate: float | None
) -> bool:
    from referee.games.taboo import pipeline as taboo_pipeline  # its ear and eyes are slow to load

    source = open_taboo(path, table, console.warn, rate)
    if out := None if source.is_slowed else out:
        check_destination(out, source.table)
    lines = taboo_pipeline.judge(source, console.warn)
    with _recording(out, source) as recorder:
        tell_taboo(lines, in_json, recorder)
    return not source.is_slowed


def _judge_tacocat(
    path: Path, table: Path | None, out: Path | None, in_json: bool, rate: float | None
) -> bool:
    source = open_source(path, table, console.warn, rate)
    if out := None if source.is_slowed else out:
        check_destination(out, source.table)
    reports = with_progress(perceive(source, console.warn), source.duration)
    with _recording(out, source) as recorder:
        if not in_json:
            console.say(f"{_outset(source.table.setup)}\n")
        tell(judge(reports, source.table.setup), in_json, recorder)
    return not source.is_slowed


def _recording(
    out: Path | None, source: Source | TabooSource
) -> AbstractContextManager[Recorder | None]:
    if out is None:
        return nullcontext()
    return record(out, source.table, source.tracks, saving_progress(source.duration))


def _outset(setup: Setup) -> str:
    if (start := setup.start) is None:
        return f"{', '.join(setup.players)}: {setup.cards_each} cards each."
    hands = zip(setup.players, start.cards, strict=True)
    counts = ", ".join(f"{player} {cards}" for player, cards in hands)
    turn = f'From {start.after:.1f} s on, {start.turn} is to say "{start.word}".'
    return f"Cards: {counts}. On the pile: {start.pile}. {turn}"
