"""These tests say when a player has made the gesture, and when they are taken on trust."""

from types import SimpleNamespace

import numpy as np
import pytest

from engine.events import Evidence, Flip, Gesture, Slap, Watching
from vision.frame import Camera, Frame
from vision.players.gesture_check import GestureCheck
from vision.players.gesture_reader import DueGesture, GestureReader
from vision.players.gesture_spotter import GESTURES
from vision.players.motion import CELLS, PLANES

FLIP, STEP_S = Flip(1.0, "Ana", "gorilla"), 1 / 30


class ScriptedSpotter:
    """Each of `bursts` is a gesture, its start, its end and its chance. "stir" is any movement."""

    def __init__(self, bursts):
        self.bursts, self.settled, self.frames = bursts, 0.0, 0

    def process(self, frame):
        self.settled, self.frames = frame.t, self.frames + 1
        on = {name: chance for name, start, end, chance in self.bursts if start <= frame.t < end}
        if self.space:
            self.space.add(
                frame.t, np.full((CELLS, CELLS, PLANES), 0.6 * (max(on.values(), default=0) > 0.5))
            )
        yield frame.t, dict.fromkeys(GESTURES, 0.0) | on


class ScriptedCamera:
    def __init__(self, bursts, gestures=GESTURES):
        self.camera, self.frames = Camera(None, {"Ana": (0.5, 0.5)}), []
        self.own, self.gestures = ScriptedSpotter(bursts), gestures

    def since(self, t):
        return [frame for frame in self.frames if frame.t >= t]

    def find(self, *_):
        pass

    def checkable(self, _):
        return self.gestures

    def due(self, _, gesture):
        cells = np.ones((CELLS, CELLS), bool)
        return DueGesture(gesture, ("knock",), cells, 0.001) if gesture in self.gestures else None

    def spotter(self, *_):
        return self.own


def race(view, slap=None, is_filmed=lambda t: True):
    """The card is read at 1.4 s, and a slap is reported 0.3 s after it."""
    check, events = None, []
    for t in np.arange(0, 4.5, STEP_S).tolist():
        view.frames += [Frame(t, None)] * is_filmed(t)
        check = check or (t > 1.4 and GestureCheck(FLIP, "chest_beat", 3.0, [view]))
        if check and slap and t > slap.t + 0.9:
            events, slap = events + check.slapped(slap), None
        events += check.catch_up(t) if check else []
    return events


def watched(events):
    return [event.players for event in events if isinstance(event, Watching)]


def test_a_gesture_before_the_slap_ends_the_watch():
    view = ScriptedCamera([("chest_beat", 1.8, 2.2, 0.9)])
    events = race(view, Slap(2.4, "Ana"))
    assert [type(event) for event in events] == [Watching, Gesture]
    assert events[1].t == pytest.approx(1.8, abs=0.04)
    assert view.own.frames < 30


def test_a_wrong_gesture_is_reported_and_the_watch_goes_on():
    events = race(ScriptedCamera([("knock", 1.6, 1.9, 0.9), ("chest_beat", 2.3, 2.6, 0.9)]))
    assert [event.gesture for event in events[1:]] == ["knock", "chest_beat"]


@pytest.mark.parametrize("bursts", [[], [("knock", 1.6, 1.9, 0.9)], [("chest_beat", 3, 3.3, 0.9)]])
def test_a_slap_without_the_gesture_leaves_no_doubt(bursts):
    assert watched(race(ScriptedCamera(bursts), Slap(2.2, "Ana"))) == [("Ana",)]


@pytest.mark.parametrize(
    "bursts",
    [
        [("stir", 1.4, 2.0, 1)],
        [("chest_beat", 1.6, 1.9, 0.005)],
        [("knock", 1.6, 1.9, 0.7)],
        [("belly_rub", 1.6, 1.9, 0.99)],
        [("knock", 1.2, 1.5, 0.99)],
        [("stir", 1.4, 2.0, 1), ("knock", 2.3, 2.6, 0.99)],
        [("chest_beat", 1.6, 1.9, 0.005), ("knock", 1.6, 1.9, 0.9)],
    ],
    ids=[
        "unnamed",
        "a trace",
        "unsure",
        "look-alike",
        "time to correct it",
        "after the slap",
        "too little likelier",
    ],
)
def test_a_gesture_that_was_only_not_seen_is_taken_on_trust(bursts):
    assert watched(race(ScriptedCamera(bursts), Slap(2.2, "Ana"))) == [("Ana",), ()]


def test_someone_who_moved_but_never_slapped_is_not_said_to_have_made_no_gesture():
    assert watched(race(ScriptedCamera([("stir", 1.4, 2.0, 1)]))) == [("Ana",), ()]


@pytest.mark.parametrize(
    "burst",
    [("chest_beat", 1.8, 2.0, 0.04), ("chest_beat", 2.45, 2.8, 0.9)],
    ids=["faint", "from a camera that lags"],
)
def test_a_gesture_that_may_have_come_first_is_taken_on_trust(burst):
    assert watched(race(ScriptedCamera([burst]), Slap(2.2, "Ana"))) == [("Ana",), ()]


def test_the_table_camera_cannot_lag_behind_itself():
    view = ScriptedCamera([("chest_beat", 2.45, 2.8, 0.9)])
    view.camera = Camera((0.4, 0.4, 0.6, 0.6), view.camera.seats)
    assert watched(race(view, Slap(2.2, "Ana"))) == [("Ana",)]


@pytest.mark.parametrize("is_filmed", [lambda t: t < 1.6, lambda t: not 1.6 < t < 2.1])
def test_a_camera_that_stops_or_stalls_accuses_nobody(is_filmed):
    assert watched(race(ScriptedCamera([]), Slap(2.4, "Ana"), is_filmed)) == [("Ana",), ()]


@pytest.mark.parametrize("bursts", [[], [("chest_beat", 1.8, 2.2, 0.9)]])
def test_a_hidden_player_is_taken_on_trust_unless_the_gesture_shows(bursts, monkeypatch):
    monkeypatch.setattr("vision.players.gesture_check.BodySpotter", ScriptedSpotter)
    view = ScriptedCamera(bursts)
    view.own.poses = [SimpleNamespace(presence=0.1)] * 3
    assert watched(race(view, Slap(2.4, "Ana")))[-1] == (("Ana",) if bursts else ())


def test_less_is_asked_of_the_gesture_that_is_due_than_of_a_wrong_one():
    view = ScriptedCamera([("knock", 1.5, 1.7, 0.3), ("chest_beat", 1.8, 2.0, 0.3)])
    assert [event.gesture for event in race(view, Slap(2.4, "Ana"))[1:]] == ["chest_beat"]


@pytest.mark.parametrize("made", [None, "chest_beat", "knock"])
def test_a_player_who_is_not_found_again_is_judged_only_by_a_gesture_that_is_seen(made):
    view = ScriptedCamera([(made, 1.8, 2.2, 0.9)] * bool(made))
    view.find = lambda *_: setattr(view, "gestures", ())
    events = race(view, Slap(2.4, "Ana"))
    assert [event.gesture for event in events if isinstance(event, Gesture)] == [made] * bool(made)
    assert watched(events)[-1] == (("Ana",) if made else ())


def test_the_latest_list_is_the_shortest_though_an_earlier_slap_is_reported_last():
    view = ScriptedCamera([])
    view.camera = Camera(None, {"Ana": (0.3, 0.5), "Ben": (0.7, 0.5)})
    view.spotter = lambda *_: ScriptedSpotter([("stir", 1.2, 2.0, 1)])
    view.frames = [Frame(t, None) for t in np.arange(0, 2.6, STEP_S).tolist()]
    check, events = GestureCheck(FLIP, "chest_beat", 3.0, [view]), []
    for slap in (Slap(2.3, "Ben"), Slap(2.0, "Ana")):
        events += [*check.slapped(slap), *check.catch_up(2.6)]
    assert watched(sorted(events, key=lambda event: event.t)) == [("Ana", "Ben"), ("Ana",), ()]


def test_a_camera_that_missed_the_start_accuses_nobody():
    assert race(ScriptedCamera([]), Slap(2.4, "Ana"), lambda t: t > 1.35) == []


def test_a_seat_that_cannot_be_checked_costs_nothing():
    view = ScriptedCamera([], gestures=("knock",))
    assert (race(view, Slap(2.4, "Ana")), view.own.frames) == ([], 0)


def test_the_same_arm_landing_again_after_the_gesture_is_a_second_slap():
    slap = Slap(1.5, "Ana", 0.01, evidence=Evidence(0, 1.5, 0.01, 0.5, 0.0, again=2.35))
    events = race(ScriptedCamera([("chest_beat", 2.05, 2.2, 0.9)]), slap)
    assert [event.t for event in events if isinstance(event, Slap)] == [2.35]


def test_one_long_gesture_is_one_and_a_second_is_another():
    bursts = [("knock", 1, 1.5, 0.9), ("knock", 1.7, 2.5, 0.9), ("knock", 3.5, 4, 0.9)]
    reader = GestureReader("Ana", ScriptedSpotter(bursts))
    made = [each for t in np.arange(0, 5, STEP_S) for each in reader.process(Frame(t, None))]
    assert [round(each.t, 1) for each in made] == [1.0, 3.5]
