"""Does the referee hear itself, what does it miss while it talks, and how soon does it speak?"""

from collections import Counter
from pathlib import Path

from bench.common.shares import Rows, share
from bench.games.filmed import filmed_game
from bench.games.own_voice.games import calls_in, own_words, talked_over, words_in
from referee.games.registry import GAMES
from referee.pipeline.judging import judge
from referee.pipeline.source import open_source
from simulator.filming.film import film

_RECORDINGS = Path(__file__).parents[3] / "recordings"
_SHIPPED = {"demo": "en", "wrong-word": "vi", "six-fast": "pt", "taboo-en": "en", "taboo-pt": "pt"}


def shipped_rows() -> Rows:
    return game_rows({_RECORDINGS / name: language for name, language in _SHIPPED.items()})


def filmed_rows(seeds: range, keep: Path) -> Rows:
    return game_rows({filmed_game(seed, film, keep)[1] / "game.mkv": "en" for seed in seeds})


def game_rows(languages: dict[Path, str]) -> Rows:
    """Each game is judged three times, and the two with the voice are set against the quiet one."""
    totals = {True: Counter[str](), False: Counter[str]()}
    for path, language in languages.items():
        quiet = list(judge(open_source(GAMES, path, None, print), print))
        game, calls = talked_over(path, quiet, language), Counter(calls_in(quiet))
        for is_told, total in totals.items():
            lines = game.judged(is_told)
            made, own = Counter(calls_in(lines)), len(own_words(lines, quiet, game.spoken))
            total.update(own=own, extra=(made - calls).total(), lost=(calls - made).total())
            total.update(calls=calls.total(), sentences=len(game.spoken))
            total.update(words=len(words_in(quiet)), heard=len(words_in(lines)) - own)
    yield "Sentences", totals[True]["sentences"]
    for is_told, total in totals.items():
        yield "The referee knows when it talks" if is_told else "Control: it is not told", ""
        yield "  Its own words, heard as the table's", total["own"]
        yield "  Calls that the quiet game lacks", total["extra"]
        yield "  The quiet game's calls, lost", share(total["lost"], total["calls"])
        yield "  Other words heard, and in the quiet game", f"{total['heard']}, {total['words']}"
