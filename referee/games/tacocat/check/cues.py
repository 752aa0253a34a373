"""The cues say who is to flip and slap when. Their file makes a recording a test."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, ClassVar

import tomli_w

from engine.errors import SetupError, hint
from referee.files.section import Section, key, read_as
from referee.games.tacocat.check import thresholds as tuned
from referee.pipeline.log import HOW_TO_TIME, is_time

READY, FLIP, OTHERS, LAST, HANDS_OFF, DONE = "ready", "flip", "others", "last", "hands_off", "done"


@dataclass(frozen=True)
class Round:
    """At these times the `player` is told to flip, the others to slap, and the player to slap."""

    player: str
    flip: float
    others: float
    last: float

    @property
    def hands_off(self) -> float:
        return self.last + tuned.HANDS_OFF_AFTER_LAST_S

    @property
    def end(self) -> float:
        return self.flip + tuned.ROUND_S


@dataclass(frozen=True)
class Cue:
    """It shows from `t` on. Between two rounds, the `player` is the one who is next."""

    t: float
    kind: str
    player: str | None
    round: int


def plan(players: Sequence[str]) -> tuple[Round, ...]:
    def round_of(number: int) -> Round:
        flip = tuned.LEAD_IN_S + number * tuned.ROUND_S
        others = flip + tuned.OTHERS_AFTER_S
        times = (round(t, 3) for t in (flip, others, others + tuned.LAST_AFTER_OTHERS_S))
        return Round(players[number % len(players)], *times)

    return tuple(map(round_of, range(max(len(players), tuned.FEWEST_ROUNDS))))


def length_of(rounds: Sequence[Round]) -> float:
    return rounds[-1].end + tuned.RUN_OUT_S


def cues_of(rounds: Sequence[Round]) -> Iterator[Cue]:
    yield Cue(0.0, READY, rounds[0].player, 0)
    following = [*(each.player for each in rounds[1:]), None]
    for number, (each, next_player) in enumerate(zip(rounds, following, strict=True), start=1):
        yield Cue(each.flip, FLIP, each.player, number)
        yield Cue(each.others, OTHERS, each.player, number)
        yield Cue(each.last, LAST, each.player, number)
        yield Cue(each.hands_off, HANDS_OFF, next_player, number)
    yield Cue(rounds[-1].end, DONE, None, len(rounds))


class _RoundKeys(Section):
    where: ClassVar[str] = " in [[round]]"

    player: str = key('"Ana"')
    flip: Any = key("4.0")
    others: Any = key("6.0")
    last: Any = key("6.6")


class _CueKeys(Section):
    round: list[_RoundKeys] = key("one or more [[round]] sections", min_length=1)


def as_toml(rounds: Sequence[Round]) -> str:
    return "\n".join(f"[[round]]\n{tomli_w.dumps(asdict(each))}" for each in rounds)


def read_rounds(path: Path, players: Sequence[str]) -> tuple[Round, ...]:
    """Raises BadInput."""
    return read_as(path, lambda document: _rounds_in(document, players))


def _rounds_in(document: Mapping[str, Any], players: Sequence[str]) -> tuple[Round, ...]:
    rounds, latest = [], -1.0
    for keys in _CueKeys.read(document).round:
        if keys.player not in players:
            raise SetupError(f'"{keys.player}" is not at this table. {hint(keys.player, players)}')
        for name in ("flip", "others", "last"):
            if not is_time(t := getattr(keys, name)):
                raise SetupError(f'"{name}" cannot be {t!r}. {HOW_TO_TIME}')
            if t <= latest:
                raise SetupError(
                    f'"{name}" = {t} is out of order. Each cue follows the one before.'
                )
            latest = t
        rounds.append(Round(keys.player, keys.flip, keys.others, keys.last))
    return tuple(rounds)
