"""What does a live game shed on a computer that other programs have all but taken, at what cost?"""

import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from bench.common.scoring import of_type, score_film
from bench.common.shares import Rows, share, spread
from bench.speed.browser import chromium, played_live, scratch_home
from engine.lines import as_json
from referee.files.log_file import readable_lines
from referee.games.registry import GAMES
from referee.live.pace import Strain
from referee.storage.game_files import TABLE_FILE

RIVALS_A_CORE = (0, 2, 5)
_LOOK_EVERY_S = 0.2


def overload_rows(film: Path) -> Rows:
    truth = list(readable_lines(film.with_name("truth.jsonl")))
    for rivals in RIVALS_A_CORE:
        strains = Counter[Strain]()
        with (
            scratch_home(film.parent),
            chromium() as page,
            played_live(page, film, GAMES.read(film.with_name(TABLE_FILE), print).table) as showing,
            _busy(rivals * (os.cpu_count() or 1)),
        ):
            while not showing.game.is_over:
                time.sleep(_LOOK_EVERY_S)
                strains[showing.game.pace.strain] += 1
        said = [as_json(line) for _, line in showing.lines]
        score, errors = score_film(truth, said), [slap["error"] for slap in of_type(said, "slap")]
        shares = (f"{each.name.lower()} {strains[each] / strains.total():.0%}" for each in Strain)
        yield f"With {rivals} busy programs for each core", ", ".join(shares)
        yield "  frames not judged", showing.game.skipped_frames
        yield "  from the last hand to its call", spread(showing.delays())
        yield "  median stated error", f"{1000 * median(errors or [0]):.0f} ms"
        races, right, wrong = (
            getattr(score, f"clear_races{part}") + getattr(score, f"close_races{part}")
            for part in ("", "_right", "_wrong")
        )
        found = len(score.slap_errors_s)
        yield "  slaps within their stated error", share(score.slaps_within_error, found)
        yield "  cards read right", share(score.cards_right, score.flips)
        yield "  races right", f"{share(right, races)}, {wrong} wrong"
        yield "  false fouls", score.false_fouls


@contextmanager
def _busy(programs: int) -> Iterator[None]:
    with ExitStack() as running:
        for _ in range(programs):
            spinner = subprocess.Popen([sys.executable, "-c", "while True: pass"])
            running.callback(running.enter_context(spinner).kill)
        yield
