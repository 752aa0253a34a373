"""A short film is watched once, and the rules judge it again with witnesses switched off."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from audio.chant.listener import ChantListener
from engine.events import Din, End, Event, Senses, SetCards, Slap, Word
from engine.lines import as_json
from engine.tacocat import Setup
from referee.console import warn
from referee.game import AnyGame
from referee.games.registry import GAMES
from referee.games.slapping import detectors
from referee.games.slapping.perceiver import SlapPerceiver
from referee.games.slapping.photo_finish import COVERED_USUALLY, PhotoFinish
from referee.games.slapping.race_buffer import weigh_races
from referee.games.tacocat import detectors as tacocat
from referee.perception.report import Report
from referee.pipeline.judging import ruled
from referee.pipeline.reading import detect
from referee.pipeline.source import open_source
from referee.pipeline.umpire import Umpire
from simulator.scripts.acts import JsonEvent
from vision.table.spotting.moves import STEP_S

# After the film the clock runs on, so that a hand that was missed is ruled on as in a game.
RUNS_ON_S = 3.5

# Loading the models takes longer than judging a race.
card_reader = functools.cache(tacocat.card_reader)


@dataclass(frozen=True)
class Witnesses:
    approach: bool = True
    top_hand: bool = True
    thuds: bool = True
    sound: bool = True


@dataclass(frozen=True)
class WatchedFilm:
    game: AnyGame
    reports: Sequence[Report]

    @property
    def setup(self) -> Setup:
        setup: Setup = self.game.table.setup
        return setup

    def weighed(self, witnesses: Witnesses) -> "WatchedFilm":
        reports = self.reports if witnesses.sound else map(_silenced, self.reports)
        left = (_without(witnesses, report) for report in reports)
        weighed = weigh_races(left, PhotoFinish(), lambda: self.setup.players)
        return WatchedFilm(self.game, list(_running_on(weighed)))

    def log(self) -> list[JsonEvent]:
        return [as_json(line) for line in ruled(Umpire(self.game), self.reports)]

    def log_for_a_win(self) -> list[JsonEvent]:
        """The first flip is the last card of all, so that the first hand wins."""
        counts = [
            SetCards(0.0, name, int(not seat)) for seat, name in enumerate(self.setup.players)
        ]
        return WatchedFilm(self.game, [Report(counts, 0.0, 0.0, 0.0), *self.reports]).log()


def watch(folder: Path, reads_cards: bool = True) -> WatchedFilm:
    source = open_source(GAMES, folder / "game.mkv", None, warn, slow_motion=1)
    setup, (camera,) = source.table.setup, source.table.cameras
    cameras = (replace(camera, reads_cards=reads_cards),)
    watcher = detectors.watcher(replace(source.table, cameras=cameras), warn)
    listener = ChantListener(setup.edition.chant)
    perceiver = SlapPerceiver(source.table, watcher, tacocat.ChantEar(listener))
    return WatchedFilm(source.game, list(detect(source, perceiver, warn)))


def _without(witnesses: Witnesses, report: Report) -> Report:
    events = [_blinded(witnesses, event) for event in report.events]
    return replace(report, events=events, thuds=report.thuds if witnesses.thuds else ())


def _blinded(witnesses: Witnesses, event: Event) -> Event:
    if not isinstance(event, Slap) or event.evidence is None:
        return event
    evidence = event.evidence
    if not witnesses.top_hand:
        evidence = replace(evidence, covered=COVERED_USUALLY)
    if not witnesses.approach:  # a hand must still be seen, so its nearest frame is left
        frame, error = round(evidence.seen / STEP_S) * STEP_S, max(evidence.seen_error, STEP_S)
        evidence = replace(evidence, seen=frame, seen_error=error)
    return replace(event, t=evidence.seen, evidence=evidence)


def _silenced(report: Report) -> Report:
    """As it would be from the same film with no sound track."""
    seen = (event for event in report.events if not isinstance(event, Word | Din))
    events = [replace(each, sound=False) if isinstance(each, Senses) else each for each in seen]
    return Report(events, report.picture_settled, report.read_to or 0.0, report.read_to)


def _running_on(reports: Iterable[Report]) -> Iterator[Report]:
    for report in reports:
        yield replace(report, events=[each for each in report.events if not isinstance(each, End)])
    end = report.settled + RUNS_ON_S
    yield Report([End(end)], end, end, end)
