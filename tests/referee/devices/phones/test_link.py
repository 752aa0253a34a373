"""These tests send a stand-in phone's requests to the link, on a clock that is only counted."""

import json
import random
from itertools import pairwise

import cv2
import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from bench.phone_link.network import Network, carried
from bench.phone_link.stand_in import Captured, StandInPhone, captured_frames
from bench.phone_link.unhurried import received
from referee.devices.feed import CAMERA
from referee.devices.phones.batch import BadBatch, read_batch
from referee.devices.phones.link import PhoneLink
from vision.frame import Frame


def numbered(seconds):
    """A frame's brightness tells its number, so a wrong or misplaced picture shows."""
    images = (np.full((48, 64, 3), 20 + 8 * (n % 25), np.uint8) for n in range(30 * seconds))
    return list(captured_frames(Frame(n / 30, image) for n, image in enumerate(images)))


def misplaced_ms(frames):
    numbers = [round(frame.t * 30) for frame in frames]
    assert [round((frame.image.mean() - 19) / 8) for frame in frames] == [n % 25 for n in numbers]
    return 1000 * max(abs(frame.t - n / 30) for frame, n in zip(frames, numbers, strict=True))


def clock_errors(phone, link, network, start, end):
    times = carried(phone, link, network, start, end)
    return {t: link.clock.ours(phone.clock(t)) - t for t in times if link.clock.is_known}


@pytest.mark.parametrize("drift", [0, 1e-4, -3e-4])
def test_jitter_and_drift_move_no_frame_by_3_ms_and_lose_none(drift):
    frames = [f for f in received(numbered(20), Network(0.2), drift) if f.t > 7.99]
    assert len(frames) == 12 * 30
    assert misplaced_ms(frames) < 3


def test_a_race_is_not_stretched_while_the_clock_is_still_being_found():
    errors = clock_errors(StandInPhone([], 1e-4), PhoneLink(), Network(0.2), 0, 10)
    over_a_race = np.diff(np.interp(np.arange(3, 10, 0.2), *np.transpose(list(errors.items()))))
    assert np.abs(over_a_race).max() < 0.001


@pytest.mark.parametrize("jump_s", [-300, -0.4, 0.4, 9000])
def test_a_clock_that_stood_still_or_began_anew_is_found_again(jump_s):
    phone, link = StandInPhone([], 1e-4), PhoneLink()
    clock_errors(phone, link, Network(0.02), 0, 5)
    phone.offset += jump_s
    phone.failed()
    errors = clock_errors(phone, link, Network(0.02), 6, 9)
    assert max(abs(error) for t, error in errors.items() if t > 7) < 0.003


@pytest.mark.parametrize("away_s", [20, 70, 300, 3600])
def test_a_phone_whose_clock_ran_on_while_it_was_away_is_timed_rightly_at_once(away_s):
    phone, link = StandInPhone([], 1e-4), PhoneLink()
    clock_errors(phone, link, Network(0.02), 0, 5)
    phone.failed()
    errors = clock_errors(phone, link, Network(0.02), 5 + away_s, 8 + away_s)
    assert max(abs(error) for t, error in errors.items() if t > 5.5 + away_s) < 0.003


def test_a_dropout_leaves_a_hole_and_no_broken_picture():
    frames = [f for f in received(numbered(16), Network(0.2, [(10.1, 13.1)]), 1e-4) if f.t > 8]
    assert misplaced_ms(frames) < 3
    (hole,) = [gap for gap in np.diff([frame.t for frame in frames]) if gap > 0.04]
    assert 3 < hole < 3.7


def test_a_damaged_frame_costs_those_up_to_the_next_key_frame():
    captured = numbered(3)
    captured[50] = Captured(50 / 30, captured[50].ready, captured[50].fields, b"\0\0\1\x41junk")
    frames = [frame for frame in received(captured, Network(), 0) if frame.t > 0.99]
    assert [round(frame.t * 30) for frame in frames] == [*range(30, 50), *range(60, 90)]


def test_a_jpeg_is_turned_as_the_phone_says():
    image = np.zeros((40, 80, 3), np.uint8)
    image[:, :20] = 255
    fields, jpeg = {"kind": "jpeg", "turn": 1}, cv2.imencode(".jpg", image)[1].tobytes()
    *_, frame = received([Captured(t, t, fields, jpeg) for t in (0.0, 0.5)], Network(), 0)
    assert frame.image.shape == (80, 40, 3)
    assert frame.image[:16].min() > 200 > frame.image[24:].max()


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_a_click_keeps_its_time_at_any_rate(rate):
    sound = np.zeros(12 * rate, "<i2")
    sound[10 * rate] = 30_000
    fields, starts = {"kind": "pcm", "rate": rate}, range(0, len(sound), 1024)
    captured = [
        Captured(at / rate, (at + 1024) / rate, fields, sound[at : at + 1024].tobytes())
        for at in starts
    ]
    blocks = list(received(captured, Network(0.2, chance=random.Random(1)), 1e-4))
    loudest = max(blocks, key=lambda block: block.samples.max())
    assert loudest.t + loudest.samples.argmax() / SAMPLE_RATE == pytest.approx(10, abs=0.002)


def test_a_request_that_never_comes_holds_the_others_up_only_briefly():
    link, phone = PhoneLink(), StandInPhone(numbered(3), 0)
    queue = link.ask_for(CAMERA)
    for step in range(60):
        request = read_batch(phone.request(t := step / 30))
        if step != 20:
            link.receive(request, t, t)
            phone.answered(t, t)
    packets = [queue.take() for _ in range(len(queue))]
    assert packets[-1].t > 1.85
    assert [packet.follows_on for packet in packets].count(False) == 2


def test_only_what_is_open_is_asked_for_and_only_of_the_newest_tab():
    link, old, new = PhoneLink(), StandInPhone([], 0), StandInPhone([], 0)
    new.failed()

    def wanted(phone, t):
        answer = link.receive(read_batch(phone.request(t)), t, t)
        return [kind for kind in ("camera", "microphone") if answer[kind]]

    assert wanted(old, 0) == []
    queue = link.ask_for(CAMERA)
    assert [wanted(old, 1), wanted(new, 2), wanted(old, 3)] == [[CAMERA], [CAMERA], []]
    assert wanted(old, 9) == [CAMERA]
    queue.shut()
    assert wanted(old, 10) == []


def body(payload=b"", **fields):
    text = json.dumps({"stream": "a", "number": 0, "sent": 1} | fields).encode()
    return len(text).to_bytes(4) + text + payload


@pytest.mark.parametrize(
    ("request_body", "cause"),
    [
        (b"", "length of its head"),
        (b"\0\0\0\2{x", "Invalid JSON"),
        (body(sent=float("nan")), "head.sent"),
        (body(b"abc", items=[{"kind": "pcm", "t": 1, "bytes": 3}]), "half a sample"),
        (body(b"ab", items=[{"kind": "jpeg", "t": 1, "bytes": 3}]), "bytes, and it has"),
        (body(b"ab", items=[{"kind": "hls", "t": 1, "bytes": 2}]), "items.0.kind"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(request_body, cause):
    with pytest.raises(BadBatch, match=cause):
        read_batch(request_body)


def test_no_sound_is_lost_after_a_scrap_of_it():
    ends = np.cumsum([0, *[320, 8, 632] * 50]) / SAMPLE_RATE
    fields = {"kind": "pcm", "rate": SAMPLE_RATE}
    captured = [
        Captured(t, end, fields, b"\1\1" * round((end - t) * SAMPLE_RATE))
        for t, end in pairwise(ends)
    ]
    blocks = [block for block in received(captured, Network(), 0) if block.t > 1]
    assert blocks[-1].end > 2.97
    assert max(abs(after.t - block.end) for block, after in pairwise(blocks)) < 0.001
