"""Every test that `referee dispute` cut into recordings/ is judged afresh, against its verdict."""

from pathlib import Path

import pytest

from referee.games.registry import GAMES
from referee.review.disputes.case import CASE_FILE
from referee.review.disputes.retrial import retry

FOLDERS = sorted(
    path.parent for path in Path(__file__).parents[1].glob(f"recordings/*/{CASE_FILE}")
)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_the_referee_agrees_with_the_table(folder):
    retrial = retry(GAMES, folder, print)
    assert retrial.agrees, f"The call was: {retrial.case.called}\n{retrial}"
