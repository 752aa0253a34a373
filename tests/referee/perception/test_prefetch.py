"""Working ahead on other cores must change nothing that is seen or heard."""

import subprocess
import sys
import threading
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path

import pytest

from engine.codec import to_json
from referee.games.registry import GAMES
from referee.games.slapping import detectors
from referee.games.slapping.perceiver import SlapPerceiver
from referee.games.tacocat.detectors import chant_ear
from referee.media.file import arrival, in_time_order
from referee.perception import prefetch
from referee.perception.prefetch import prefetched
from referee.pipeline.source import open_source
from tests.referee.live.running import until
from vision.batch_worker import BatchWorker
from vision.frame import Frame, shrunk

DEMO = Path(__file__).parents[3] / "recordings" / "demo"


def test_it_reads_ahead_within_its_room_and_never_past_what_was_declined(monkeypatch):
    monkeypatch.setattr(prefetch, "_BATCH_ITEMS", 2)
    monkeypatch.setattr(prefetch, "_BATCHES_AHEAD", 1)
    offered, sent, taken = [], [], []

    def begin(number):
        offered.append(number)
        return None if number == 6 else -number

    read_to = [3, 3, 5, 5, 6, 6, 6, 9, 9, 9]
    for number in prefetched(range(10), begin, lambda: sent.append(offered[-1])):
        until(lambda: offered[-1] >= read_to[len(taken)])
        assert (offered[-1], sent[-1] >= abs(number)) == (read_to[len(taken)], True)
        taken.append(number)
    assert taken == [0, -1, -2, -3, -4, -5, 6, -7, -8, -9]


def test_a_failure_comes_after_all_that_was_read_before_it():
    taken = prefetched((1 / number for number in (2, 1, 0)), abs, lambda: None)
    assert (next(taken), next(taken)) == (0.5, 1)
    with pytest.raises(ZeroDivisionError):
        next(taken)


@pytest.mark.parametrize("prefetch", [abs, lambda _: None])
def test_the_reading_ends_when_no_more_is_wanted(prefetch):
    before, taken = set(threading.enumerate()), prefetched(count(), prefetch, lambda: None)
    assert next(taken) == 0
    (reader,) = (each for each in set(threading.enumerate()) - before if each.name == "prefetch")
    taken.close()
    until(lambda: not reader.is_alive())


def test_a_program_may_end_in_mid_game():
    code = f"from referee import api; lines = api.judge({str(DEMO)!r}); next(lines), next(lines)"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")


ENDS_INSIDE_OPENCV = """
import itertools, cv2, numpy
from referee.perception.prefetch import prefetched
picture = numpy.zeros((720, 1280), "uint8")
taken = prefetched(itertools.count(), lambda _: cv2.blur(picture, (9, 9)).size, lambda: None)
next(taken)
"""


def test_a_program_may_end_while_the_reader_is_inside_opencv():
    ended = subprocess.run([sys.executable, "-c", ENDS_INSIDE_OPENCV], capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_lane_works_beside_its_owner_and_hands_over_a_failure_in_its_turn():
    worker = BatchWorker(
        lambda numbers: [(1 / each, threading.current_thread()) for each in numbers]
    )
    for number in (2, 0):
        worker.add(number)
        worker.send()
    half, thread = worker.result(pytest.fail)
    assert (half, thread is threading.current_thread()) == (0.5, False)
    with pytest.raises(ZeroDivisionError):
        worker.result(pytest.fail)
    assert worker.result(lambda: 4) == (0.25, threading.current_thread())


def test_reports_are_the_same_through_gaps_and_a_change_of_size():
    source = open_source(GAMES, DEMO, None, pytest.fail)

    def troubled():
        items = in_time_order(source.picture.frames(), source.sound.sound())
        for item in takewhile(lambda item: arrival(item) < 9, items):
            if not isinstance(item, Frame):
                yield from [item] * (not 2.5 < item.t < 4)
            elif not 4.5 < item.t < 6:
                yield replace(item, image=shrunk(item.image, 640)) if item.t > 8 else item

    def reports(looks_ahead):
        parts = (make(source.table, pytest.fail) for make in (detectors.watcher, chant_ear))
        perceiver = SlapPerceiver(source.table, *parts)
        ahead = prefetched(troubled(), perceiver.prefetch, perceiver.send_ahead)
        told = [*map(perceiver.take, ahead if looks_ahead else troubled()), perceiver.close(9)]
        return [(round(each.settled, 2), [*map(to_json, each.events)]) for each in told]

    in_turn = reports(looks_ahead=False)
    kinds = {event["type"] for _, events in in_turn for event in events}
    assert kinds >= {"flip", "word", "senses"}
    assert reports(looks_ahead=True) == in_turn
