"""Feeds made-up times to the parts of the phone's page that decide by time."""

import numpy as np
import pytest

from tests.referee.live.running import ROOT
from tests.referee.web.browsing import opened

PARTS = ROOT / "referee" / "web" / "static" / "phone"


@pytest.fixture(scope="module")
def parts(browser):
    with opened(browser) as page:
        page.route(
            "**/*.js", lambda route: route.fulfill(path=PARTS / route.request.url.split("/")[-1])
        )
        page.goto("http://127.0.0.1:8642/pace.js")
        yield page


def placed(parts, own, arrived, jump_s=0.03):
    times = parts.evaluate(
        """async ([own, arrived, jump]) => {
          const clock = new (await import("./clock.js")).DeviceClock(jump);
          return own.map((each, n) => clock.place(each, arrived[n]));
        }""",
        [own.tolist(), arrived.tolist(), jump_s],
    )
    return np.array(times, float)


def arrivals(true):
    """A busy page is some milliseconds late, and once stands still for 1.2 s."""
    late = true + np.random.default_rng(0).exponential(0.008, len(true))
    return np.maximum.accumulate(np.where((late > 20) & (late < 21.2), 21.2, late))


@pytest.mark.parametrize("drift", [-2e-4, 2e-4])
def test_a_busy_page_and_a_drifting_device_do_not_move_a_time(parts, drift):
    true = 5 + np.arange(3000) / 60
    error = (placed(parts, 900 + true * (1 + drift), arrivals(true)) - true)[60:]
    assert np.abs(error).max() < 0.001
    assert np.abs(error[30:] - error[:-30]).max() < 0.0006


def test_lost_samples_leave_a_hole_and_move_no_sound_for_long(parts):
    own = np.arange(3000) / 100
    true = own + 0.1 * (own >= 10)
    error = placed(parts, own, arrivals(true)) - true
    assert np.abs(error[100:1000]).max() < 0.001
    assert np.abs(error[1060:]).max() < 0.002


def test_stamps_that_begin_again_are_placed_afresh(parts):
    true = 5 + np.arange(300) / 100
    error = placed(parts, true - 0.7 * (true > 5.025), arrivals(true), jump_s=1) - true
    assert np.nanmax(np.abs(error)) < 0.002
    assert not np.isnan(error[50:]).any()


def test_strain_costs_bits_and_then_frames_evenly_and_passes(parts):
    kept = parts.evaluate("""async () => {
      const [pace, kept] = [new (await import("./pace.js")).Pace(), []];
      for (let n = 0; n < 2400; n++) {
        const t = n / 60 + 0.002 * Math.sin(n);
        if (n >= 60 && n < 270) pace.strain(t);
        if (pace.keeps(t)) kept.push([n, pace.step.bitrate]);
      }
      return kept;
    }""")
    numbers, bitrates = np.array(kept).T

    def during(start_s, end_s):
        inside = (numbers >= 60 * start_s) & (numbers < 60 * end_s)
        return set(np.diff(numbers[inside])), bitrates[inside].min()

    assert during(0, 1) == during(30, 40) == ({1}, 6e6)
    assert during(1, 3) == ({1}, 2.5e6)
    assert during(3.2, 4) == ({2}, 1.5e6)
    assert during(4.2, 9) == ({3}, 1e6)
