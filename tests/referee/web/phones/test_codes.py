"""Codes run out, and guessing gets nowhere."""

from referee.limits import MOST_WRONG_CODES_A_MINUTE
from referee.web.phones.codes import LASTS_S, PRINTED_LASTS_S, SHOWN_S, Codes


class Clock:
    now = 6000.0

    def __call__(self):
        return self.now


def test_a_code_outlasts_its_time_on_the_page_and_then_runs_out():
    codes = Codes(clock := Clock())
    first, printed = codes.shown(), codes.printed()
    clock.now += SHOWN_S - 1
    assert codes.shown() == first
    clock.now += 2
    assert codes.shown() != first
    assert codes.accepts(first, "a")
    clock.now += LASTS_S - SHOWN_S
    assert [codes.accepts(code, "a") for code in (first, printed)] == [False, True]
    clock.now += PRINTED_LASTS_S
    assert not codes.accepts(printed, "a")


def test_a_device_that_guesses_must_wait_and_no_other():
    codes = Codes(clock := Clock())
    assert not any(codes.accepts(str(n), "a") for n in range(MOST_WRONG_CODES_A_MINUTE))
    assert not codes.accepts(codes.shown(), "a")
    assert codes.accepts(codes.shown(), "b")
    clock.now += 60
    assert codes.accepts(codes.shown(), "a")
