import threading

import numpy as np
import pytest

from referee.games.slapping import detectors
from referee.live import pace
from referee.live.pace import Pace, Strain
from tests.referee.films import CornerWatcher
from tests.referee.live.running import until


def strains(lateness, seconds, most=Strain.DEAF, skipped=lambda _: 0):
    """Returns each strain with the time that it began, and the warnings."""
    warnings, changes = [], [(Strain.NONE, 0)]
    own = Pace(most, warnings.append)
    for t in np.arange(0, seconds, 1 / 32).tolist():
        own.note(t, lateness(t), skipped(t))
        if own.strain != changes[-1][0]:
            changes.append((own.strain, t))
    return changes[1:], warnings


def test_slow_cards_are_no_strain_while_it_catches_up_between_them():
    assert strains(lambda t: max(1.0 - t % 1.5, 0.05), 60) == ([], [])


def test_luxuries_go_first_and_each_loss_is_told():
    changes, warnings = strains(lambda t: 0.2 * t, 30)
    assert changes == [(Strain.SPARING, 4), (Strain.THINNED, 6), (Strain.DEAF, 8)]
    losses = ("preview stops", "skips frames", "stopped listening")
    assert all(loss in warning for loss, warning in zip(losses, warnings, strict=True))


def test_nothing_more_is_given_up_while_the_backlog_shrinks():
    changes, _ = strains(lambda t: max(2 - 0.2 * t, 0) * (t > 0), 40)
    assert changes == [(Strain.SPARING, 2), (Strain.NONE, 24)]


def test_a_full_queue_is_a_strain_though_nothing_is_late():
    changes, warnings = strains(lambda _: 0, 10, skipped=lambda t: min(int(t), 4))
    assert (changes, len(warnings)) == ([(Strain.SPARING, 2), (Strain.THINNED, 4)], 2)


def test_a_relapse_is_waited_out_for_longer_and_not_told_again():
    changes, warnings = strains(lambda t: float(10 <= t % 40 <= 12.5), 100)
    assert [t for _, t in changes] == [12, 28, 52, 82, 92]
    assert len(warnings) == 1


def test_a_file_loses_no_frames():
    changes, _ = strains(lambda t: t, 30, most=Strain.SPARING)
    assert [strain for strain, _ in changes] == [Strain.SPARING]


@pytest.mark.parametrize(
    ("strain", "fps", "kept_fps"),
    [
        (Strain.SPARING, 60, 60),
        (Strain.THINNED, 60, 30),
        (Strain.THINNED, 30, 15),
        (Strain.THINNED, 15, 15),
        (Strain.DEAF, 60, 15),
    ],
)
def test_frames_are_thinned_evenly(strain, fps, kept_fps):
    own = Pace(Strain.DEAF, pytest.fail)
    own.strain = strain
    kept = [t for t in np.arange(120) / fps if own.keeps("camera-1", t, fps)]
    assert np.diff(kept) == pytest.approx(1 / kept_fps)


def test_a_slow_computer_sheds_says_so_and_recovers(room, monkeypatch):
    is_quick = threading.Event()

    class Slow(CornerWatcher):
        def process(self, frame):
            is_quick.wait(0.15)
            return super().process(frame)

    monkeypatch.setattr(detectors, "TableWatcher", lambda *_: Slow())
    for name, seconds in (("_STRETCH_S", 0.3), ("_CALM_S", 0.3), ("_LONGEST_CALM_S", 0.3)):
        monkeypatch.setattr(pace, name, seconds)
    with room.open():
        room.start()
        until(lambda: room.game()["strain"] == "deaf")
        assert room.session.is_pressed
        assert sum("cannot keep up" in warning for warning in room.warnings) == 3
        until(lambda: room.session.game.skipped_frames)
        is_quick.set()
        until(lambda: room.game()["strain"] is None)
        assert room.race()["player"] == "Ana"
