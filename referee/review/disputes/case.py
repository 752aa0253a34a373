"""The file that makes a recording a test. Judging never reads it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w

from engine.codec import TABOO, TACOCAT, to_json
from engine.errors import EventError, SetupError, hint
from engine.ledger import Verdict
from engine.taboo.events import ABOUTS
from engine.tacocat.house import FOULS
from engine.tacocat.state import RACE
from referee.games.taboo.source import is_taboo
from referee.recording.log import HOW_TO_TIME, is_time
from referee.table_keys import check_keys, get, read_as

CASE_FILE = "dispute.toml"


@dataclass(frozen=True)
class Case:
    """What was `called` at the table, in words. No call before `since` is the `verdict`'s."""

    called: str
    since: float
    verdict: Verdict

    def as_toml(self) -> str:
        fields = to_json(self.verdict).items()
        said = {
            key: value for key, value in fields if key not in ("type", "t") and value is not None
        }
        return tomli_w.dumps({"called": self.called, "since": self.since, "verdict": said})

    @staticmethod
    def of(folder: Path) -> "Case":
        """Raises BadInput."""
        return read_as(folder / CASE_FILE, _case_from)


def _case_from(path: Path, keys: Mapping[str, Any]) -> Case:
    check_keys(keys, ("called", "since", "verdict"))
    said = get(keys, "verdict", dict, "a [verdict] section", default={})
    dialect, abouts = (TABOO, ABOUTS) if is_taboo(path.parent, None) else (TACOCAT, (RACE, *FOULS))
    check_keys(said, dialect.events["verdict"].__dataclass_fields__, " in [verdict]")
    try:
        verdict = dialect.read(said | {"type": "verdict", "t": 0})
    except EventError as error:
        raise SetupError(str(error)) from None
    since = keys.get("since", 0.0)
    for key, t in (("since", since), ("at", verdict.at)):
        if not is_time(t):
            raise SetupError(f'"{key}" cannot be {t!r}. {HOW_TO_TIME}')
    if verdict.about not in (None, *abouts):
        raise SetupError(f'No call is about "{verdict.about}". {hint(verdict.about, abouts)}')
    return Case(get(keys, "called", str, '"Ben slapped last."', default=""), since, verdict)
