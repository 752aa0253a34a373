import pytest

from engine.events import Flip, Senses, Slap
from referee.games.registry import GAMES
from referee.perception.report import Report
from referee.pipeline.umpire import Umpire
from tests.referee.films import TABLE


@pytest.mark.parametrize(
    ("slappers", "taken"),
    [(["Ben", "Ana"], ["Ben", "Ana"]), (["Ben"], [])],
)
def test_only_a_race_that_everybody_has_slapped_goes_through_before_its_word(
    tmp_path, slappers, taken
):
    (tmp_path / "table.toml").write_text(TABLE)
    umpire = Umpire(GAMES.read(tmp_path / "table.toml", print))
    umpire.take(Report([Senses(0.0)], 0.0, 0.0, 0.0))
    slaps = [Slap(1.4 + 0.05 * place, player) for place, player in enumerate(slappers)]
    lines = umpire.take(Report([Flip(1.0, "Ana", "taco"), *slaps], 1.1, 0.9, 1.7))
    assert [line.player for line in lines if isinstance(line, Slap)] == taken
