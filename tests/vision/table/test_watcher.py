from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import cv2
import pytest

from bench.sight.real_footage import (
    TABLETOP_FLIPS,
    RealPile,
    TabletopClip,
    measure_real_pile,
    measure_tabletop,
)
from engine.events import Flip, Slap
from referee.games.registry import GAMES
from referee.games.slapping import detectors
from referee.pipeline.source import open_source
from vision.frame import Frame
from vision.table.spotting.moves import Kind
from vision.table.spotting.spotter import HandSpotter, MoveSpotter

DEMO = Path(__file__).parents[3] / "recordings" / "demo"


def doubled(frames):
    return (Frame(frame.t + later, frame.image) for frame in frames for later in (0, 1 / 60))


def halved(frames):
    return (frame for number, frame in enumerate(frames) if number % 2)


def resized_midway(frames):
    for frame in frames:
        yield frame if frame.t < 2.1 else Frame(frame.t, cv2.resize(frame.image, (1920, 1080)))


def dimmed(frames):
    return (Frame(frame.t, frame.image // 3) for frame in frames)


@pytest.mark.parametrize("camera", [doubled, halved, resized_midway, dimmed])
def test_the_demos_first_pile_through_another_camera(camera):
    source = open_source(GAMES, DEMO, None, pytest.fail)
    watcher, seen = detectors.watcher(source.table, pytest.fail), []
    for frame in camera(takewhile(lambda frame: frame.t < 5.5, source.picture.frames())):
        settled = watcher.settled
        events = watcher.process(frame)
        assert all(event.t >= settled for event in events)
        seen += events
    seen = sorted(seen + watcher.finish(), key=lambda event: event.t)
    assert [event.card for event in seen if isinstance(event, Flip)] == ["pizza", "cheese", "goat"]
    assert [event.player for event in seen if isinstance(event, Slap)] == ["Ana", "Cleo", "Ben"]


def test_slaps_that_look_like_flips_count_on_a_special_card(monkeypatch):
    moves_in = MoveSpotter.process

    def as_flips(*arguments):
        return [
            spotted._replace(found=[replace(move, kind=Kind.FLIP) for move in spotted.found])
            for spotted in moves_in(*arguments)
        ]

    hands_in = HandSpotter.process
    monkeypatch.setattr(
        HandSpotter,
        "process",
        lambda *given: [each._replace(found=[]) for each in hands_in(*given)],
    )
    monkeypatch.setattr(MoveSpotter, "process", as_flips)
    source = open_source(GAMES, DEMO.with_name("every-special"), None, pytest.fail)
    watcher = detectors.watcher(source.table, pytest.fail)
    frames = takewhile(lambda frame: frame.t < 3, source.pictures[0].frames())
    seen = [event for frame in frames for event in watcher.process(frame)] + watcher.finish()
    assert [event.card for event in seen if isinstance(event, Flip)] == ["gorilla"]
    assert len({event.player for event in seen if isinstance(event, Slap)}) >= 2


def test_real_playing_cards(real_data):
    assert measure_real_pile(real_data) == RealPile(flips=10, found=10, extra=0, slaps=0, named=0)


@pytest.mark.parametrize("clip", TABLETOP_FLIPS)
def test_real_things_on_a_table_are_seen_as_labelled(real_data, clip):
    flips = len(TABLETOP_FLIPS[clip])
    assert measure_tabletop(real_data, clip) == TabletopClip(flips, found=flips, extra=0)
