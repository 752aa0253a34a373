"""The case file makes a recording a test. Judging never reads it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import tomli_w

from engine.codec import to_json
from engine.errors import EventError, SetupError, hint
from referee.files.section import Section, key, read_as
from referee.game import AnyGame
from referee.pipeline.log import HOW_TO_TIME, is_time

CASE_FILE = "dispute.toml"


class _CaseKeys(Section):
    called: str = key('"Ben slapped last."', "")
    since: Any = 0.0
    verdict: dict[str, Any] = key("a [verdict] section", {})


@dataclass(frozen=True)
class Case:
    """It says in words what was `called` at the table. No call before `since` is the verdict's."""

    called: str
    since: float
    verdict: Any

    def as_toml(self) -> str:
        written = to_json(self.verdict).items()
        said = {k: value for k, value in written if k not in ("type", "t") and value is not None}
        return tomli_w.dumps({"called": self.called, "since": self.since, "verdict": said})

    @staticmethod
    def of(game: AnyGame, folder: Path) -> "Case":
        """Raises BadInput."""
        return read_as(folder / CASE_FILE, lambda document: _case_from(game, document))


def _case_from(game: AnyGame, document: Mapping[str, Any]) -> Case:
    keys = _CaseKeys.read(document)
    known = [field.name for field in fields(game.codec.events["verdict"])]
    if (name := next((name for name in keys.verdict if name not in known), None)) is not None:
        raise SetupError(f'Unknown key "{name}" in [verdict]. {hint(name, known)}')
    try:
        verdict = game.codec.read(keys.verdict | {"type": "verdict", "t": 0})
        # Its names are not checked, since players may have joined after the table was written.
        game.checker()(game.codec.read(to_json(verdict) | {"loser": None, "winner": None}))
    except EventError as error:
        raise SetupError(str(error)) from None
    for name, t in (("since", keys.since), ("at", verdict.at)):
        if not is_time(t):
            raise SetupError(f'"{name}" cannot be {t!r}. {HOW_TO_TIME}')
    return Case(keys.called, keys.since, verdict)
