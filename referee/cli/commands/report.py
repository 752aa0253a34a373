"""`referee report` shows how good the referee is at your table."""

from argparse import Namespace
from collections.abc import Iterator, Sequence

from referee import console
from referee.games.registry import GAMES
from referee.review.report.figures import as_json, count, with_all
from referee.review.report.shares import interval
from referee.review.report.tally import Tally, recordings_in
from referee.storage.user_data import UserData
from referee.wording import spoken

_SMALL_PRINT = (
    "In brackets: the 95% interval of each share. A wrong call that nobody overruled counts\n"
    "as right, and a foul that nobody noticed is not here at all."
)


def run(arguments: Namespace) -> None:
    folder = arguments.folder or UserData(console.warn).recordings.folder
    if not arguments.folder and not recordings_in(folder):
        console.note(f"No game is recorded in {folder} yet. Play one: referee play tacocat")
        return
    tallies, skipped = count(GAMES, folder, console.warn)
    if arguments.json:
        for line in as_json(tallies, skipped):
            console.say_json(line)
        return
    parts = ["\n".join(_in_words(total, game)) for game, total in tallies.items()]
    parts += [f"Recordings that could not be counted: {skipped}."] * bool(skipped)
    console.say("\n\n".join([*parts, _SMALL_PRINT]))


def _in_words(total: Tally, game: str) -> Iterator[str]:
    games = "1 game" if total.games == 1 else f"{total.games} games"
    yield f"{GAMES[game].title}: {games}, {total.seconds / 60:.1f} minutes\n"
    calls = [
        (spoken(kind), n.made, _share(n.unsure, n.made), _share(n.overruled, n.decided), n.upheld)
        for kind, n in with_all(total.rulings).items()
    ]
    yield from _table(("Calls", "Made", "Unsure", "Overruled", "Called right"), calls)
    asked = [
        (spoken(kind), n.made, _share(n.confirmed, n.made), _share(n.dismissed, n.made))
        for kind, n in with_all(total.suggestions).items()
    ]
    yield from _table(("Suggestions", "Made", "Confirmed", "Dismissed"), asked)
    missed = total.missed.total()
    known = missed + sum(each.made for each in total.rulings.values())
    known += sum(each.confirmed for each in total.suggestions.values())
    kinds = ", ".join(f"{kind} {made}" for kind, made in sorted(total.missed.items()))
    which = f": {kinds}" if kinds else ""
    yield f"Calls that the table had to make itself: {_share(missed, known)}{which}."
    pressed = ", ".join(f"{spoken(name)} {given}" for name, given in total.commands.items())
    yield f"The table's commands: {pressed}."


def _share(part: int, total: int) -> str:
    if not total:
        return "0 of 0"
    low, high = interval(part, total)
    return f"{part} of {total}, {part / total:.0%} ({100 * low:.0f} to {100 * high:.0f})"


def _table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    if not rows:
        return
    cells = [list(map(str, row)) for row in (heads, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
    yield ""
