"""Is a call that is cut out of its recording made again from the cut alone?"""

import time
from argparse import Namespace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.common.shares import Rows, share
from engine.ledger import TABLE
from referee import console
from referee.games.registry import GAMES
from referee.review.calls import read_calls
from referee.review.disputes import fixtures, verdicts
from referee.review.disputes.retrial import retry

RECORDINGS = Path(__file__).parents[2] / "recordings"


def rows(options: Namespace) -> Rows:
    """Every call that names someone is upheld, cut and judged afresh."""
    passed, sure, megabytes, seconds = [], [], [], []
    for folder in sorted(RECORDINGS.iterdir()):
        calls = read_calls(GAMES, folder, console.warn)
        for call in calls.all:
            if call.kind == TABLE or call.ruling is None or call.is_unsure:
                continue
            with TemporaryDirectory() as scratch:
                began, out = time.process_time(), Path(scratch) / "test"
                fixtures.cut(calls, call, verdicts.upholding(calls, call), console.warn, out)
                seconds.append(time.process_time() - began)
                megabytes.append(sum(path.stat().st_size for path in out.rglob("*")) / 1e6)
                retrial = retry(GAMES, out, console.warn)
            passed.append(retrial.agrees)
            sure.append(any(each.ruling.type == call.ruling.type for each in retrial.calls))
            if options.misses and not retrial.agrees:
                yield f"{folder.name}, call {call.number}", str(retrial).replace("\n", " ")
    yield "Right calls whose test passes", share(sum(passed), len(passed))
    yield "...and that are made as surely as before", share(sum(sure), len(sure))
    yield "A test's size, median and most", f"{median(megabytes):.1f}, {max(megabytes):.1f} MB"
    yield "CPU to cut one, median", f"{median(seconds):.1f} s"
