"""These tests use the replay in real Chromium."""

import base64
import shutil
from itertools import takewhile

import av
import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from referee.media.file import open_media
from referee.review.disputes.case import CASE_FILE
from referee.web.replay import routes
from tests.referee.films import slowed_copy, write_film
from tests.referee.live.running import ROOT, logged, replaying, until
from tests.referee.web.browsing import MARKUP, PHONE, fits, press, saved_by, shown
from tests.referee.web.sites import site_of
from tests.tables import read_table


@pytest.fixture
def list_page(page, tmp_path, data_folder):
    """The page lists two recordings."""
    for name in ("every-special", "wrong-word"):
        shutil.copytree(ROOT / "recordings" / name, data_folder / "recordings" / name)
    with shown(page, lambda guard: site_of(None, guard)):
        press(page, "Recordings")
        yield page


def open_call(page, recording, call):
    page.goto(f"{page.url.partition('#')[0]}#recording={recording}&call={call}")
    expect(page.locator(".scene")).to_have_attribute("data-call", str(call))


def stored_times_of(t, film):
    """A time that is logged on half a millisecond may have been stored as either neighbour."""
    with av.open(film) as file:
        times = [each.pts / 1000 for each in file.demux(video=0) if each.pts is not None]
    return [each for each in times if round(abs(each - t), 4) <= 0.0005]


def expect_frame(page, t, camera=0):
    monitor = page.locator(f".monitor[data-camera='{camera}']:not(.awaited)")
    expect(monitor).to_have_attribute("data-t", f"{t:g}")


def on_screen(page):
    address = page.locator(".monitor canvas").first.evaluate("canvas => canvas.toDataURL()")
    return cv2.imdecode(np.frombuffer(base64.b64decode(address.partition(",")[2]), np.uint8), 1)


def choose(page, name):
    page.locator(".verdict-panel").get_by_role("button", name=name, exact=True).click()


def test_a_slap_is_opened_stepped_to_its_frame_and_overruled(page, tmp_path, referee):
    folder = shutil.copytree(ROOT / "recordings" / "two-silent", tmp_path / "game")
    log = logged(folder)
    first, last = [line for line in log if line["type"] == "slap"][:2]
    film = open_media(folder / "camera-1.mkv", 0.0).frames()
    frames = [frame for frame in takewhile(lambda each: each.t < 4.2, film) if frame.t > 3.5]
    start, named = (next(n for n, f in enumerate(frames) if f.t >= s["t"]) for s in (first, last))
    with replaying(folder, "--slap", 1) as replay:
        page.goto(replay.url)
        expect(page.locator(".reason")).to_contain_text(
            "Ana's hand landed last, 202 ms after Ben's"
        )
        expect(page.locator(".lane .chip")).to_have_text(["1. Ben", "2. Ana"])
        expect_frame(page, frames[named].t)
        for key in "zm1":  # These show the whole picture, with no names, at the first hand.
            page.keyboard.press(key)
        for frame in frames[start:named]:
            expect_frame(page, frame.t)
            page.keyboard.press("ArrowRight")
        expect_frame(page, frames[named].t)
        expect(page.locator(".readout")).to_contain_text("the call's frame")
        pixels = on_screen(page)
        unlike = [cv2.norm(cv2.resize(f.image, pixels.shape[1::-1]), pixels) for f in frames]
        assert np.argmin(unlike) == named

        expect(page.locator(".standing")).to_have_text(["Ana 32", "Ben 31"])
        choose(page, "Ben")
        expect(page.locator(".standing")).to_have_text(["Ana 30", "Ben 33"])
        expect(page.locator("[data-call='1'] s")).to_have_text("Ana slapped last")
        assert saved_by(page, "Save a picture").startswith(b"\x89PNG")
    assert logged(folder)[: len(log)] == log
    assert referee("judge", folder / "events.jsonl").out.endswith("Ben 33. On the pile: 1.\n")


def test_cameras_keep_in_step_and_a_gesture_shows_its_pose(list_page):
    page = list_page
    open_call(page, "every-special", 6)
    expect(page.locator(".reason")).to_contain_text("Ben was last: their gesture (double clap)")
    expect(page.locator(".pose")).to_have_text(["Cleo ✓ Two claps", "Ben ✗ No gesture was seen"])
    expect(page.locator(".thud")).to_have_count(3)
    expect(page.locator("[data-bones]")).to_have_count(2)
    assert int(page.locator("[data-bones]").last.get_attribute("data-bones")) >= 3
    page.keyboard.press("Shift+ArrowLeft")
    expect(page.locator(".readout")).to_contain_text("10 frames before")
    expect(page.locator(".awaited")).to_have_count(0)
    table, room = page.locator(".monitor").all()

    def time_on(monitor):
        return float(monitor.get_attribute("data-t") or 0)

    # Each camera's frame follows the readout, once it is decoded.
    until(lambda: time_on(table) == pytest.approx(26.299 - 10 / 30, abs=0.002))
    until(lambda: time_on(room) == pytest.approx(time_on(table), abs=1 / 60 + 0.001))
    page.keyboard.press(" ")
    expect(page.locator(".readout")).not_to_contain_text("10 frames before")


def test_a_word_is_shown_and_heard_on_a_phone_in_every_language(list_page):
    page = list_page
    page.set_viewport_size(PHONE)
    open_call(page, "wrong-word", 1)
    expect(page.locator(".reason")).to_have_text("Ben said the wrong word. I heard “pizza”.")
    with page.expect_response("**/sound.wav*") as sound:
        page.keyboard.press("h")
    assert sound.value.ok
    page.locator("dialog").get_by_label("Language").select_option("vi")
    expect(page.locator(".reason")).to_contain_text("Tôi nghe thấy “pizza”")
    assert fits(page)


def mark_the_table(page):
    for handle in (".pile-box", ".seat >> nth=0", ".seat >> nth=1"):
        with page.expect_response("**/api/video/table"):
            page.locator(handle).press("ArrowRight")


def test_a_sideways_video_is_dropped_marked_judged_and_disputed(
    list_page, toy_detectors, data_folder, referee, monkeypatch
):
    page, video = list_page, write_film(data_folder.parent / "phone.mp4", rotation=90)
    page.locator(".drop input").set_input_files(ROOT / "README.md")
    expect(page.locator(".floating")).to_contain_text("README.md is not a video")
    carried = page.evaluate_handle(_CARRY, base64.b64encode(video.read_bytes()).decode())
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": carried})
    page.wait_for_function("() => document.querySelector('.map img')?.naturalWidth === 64")
    page.get_by_label("Player 1").fill("Ana")
    page.get_by_label("Player 2").fill("Ben")
    press(page, "Find the calls")
    expect(page.locator(".floating")).to_have_text("Drag the box onto the pile first.")
    page.locator(".pile-box").click()
    press(page, "Find the calls")
    expect(page.locator(".floating")).to_contain_text("Drag each name")
    mark_the_table(page)
    press(page, "Find the calls")
    expect(page.locator(".reason")).to_contain_text("Ana's hand landed last, 300 ms after Ben's")
    expect_frame(page, 2.3)
    made = min((data_folder / "recordings").iterdir())
    assert read_table(made / "table.toml").cameras[0].pile[0] == 0.42
    assert list(data_folder.parent.rglob("*.mp4")) == [video]

    case = data_folder / "case"  # It is judged in this process, where the detectors are toys.
    monkeypatch.setattr(routes, "run_command", lambda own, **_: referee(*own, "--out", case).out)
    expect(page.get_by_role("button", name="Make it a test")).to_be_disabled()
    choose(page, "Ben")
    press(page, "Make it a test")
    expect(page.locator(".news")).to_contain_text("The test fails")
    expect(page.locator(".news")).to_contain_text(str(case))
    assert (case / CASE_FILE).is_file()


def test_a_slow_motion_is_noticed_and_waits_for_its_rate(list_page, toy_detectors, data_folder):
    page, game = list_page, ROOT / "recordings" / "two-silent" / "camera-1.mkv"
    page.locator(".drop input").set_input_files(slowed_copy(game, data_folder / "slow.mp4", 4))
    expect(page.locator(".seating")).to_contain_text("This looks like slow motion", timeout=30000)
    page.wait_for_function("() => document.querySelector('.map img')?.naturalWidth")
    mark_the_table(page)
    press(page, "Find the calls")
    expect(page.locator(".floating")).to_contain_text("Choose its speed first")

    film = slowed_copy(write_film(data_folder / "real.mp4"), data_folder / "toy.mp4", 8)
    press(page.locator("dialog"), "Recordings")
    page.locator(".drop input").set_input_files(film)
    page.wait_for_function("() => document.querySelector('.map img')?.naturalWidth === 64")
    page.get_by_label("Player 1").fill("Ana")
    page.get_by_label("Player 2").fill("Ben")
    mark_the_table(page)
    page.get_by_label("Speed of the video").select_option("8 times slower")
    press(page, "Find the calls")
    expect(page.locator(".reason")).to_contain_text("Ana's hand landed last, 300 ms after Ben's")
    expect_frame(page, 2.3)


def test_a_stretch_that_cannot_be_used_is_named_before_the_calls(
    list_page, toy_detectors, data_folder
):
    page, film = list_page, write_film(data_folder / "mute.mp4", said_at={})
    page.locator(".drop input").set_input_files(film)
    page.get_by_label("Player 1").fill("Ana")
    page.get_by_label("Player 2").fill("Ben")
    mark_the_table(page)
    press(page, "Find the calls")
    expect(page.locator(".judging .problem")).to_contain_text("nothing can be heard")
    press(page, "See the calls")
    expect(page.locator(".reason")).to_contain_text("Ana's hand landed last")


_CARRY = """(text) => {
  const [carried, bytes] = [new DataTransfer(), Uint8Array.from(atob(text), (c) => c.charCodeAt())];
  carried.items.add(new File([bytes], "phone.mp4"));
  return carried;
}"""


def test_a_live_call_is_one_tap_away_and_is_overruled_after_play_went_on(page, room, referee):
    with room.open(is_deaf=True), shown(page, lambda guard: site_of(room.session, guard)):
        room.start()
        ruling = room.race()
        until(lambda: room.session.game.state.t > ruling["t"] + 1.5)  # The loser gathers the pile.
        room.show(1)
        expect(page.locator(".tile output")).to_have_text(["5", "4"])
        press(page, "See it again")
        expect(page.locator(".reason")).to_contain_text("Ana's hand landed last")
        folder, slapped = room.session.game.recorder.folder, room.of("slap")[-1]["t"]
        (stored,) = until(lambda: stored_times_of(slapped, folder / "camera-1.mkv"))
        expect_frame(page, stored)
        page.keyboard.press("1")  # On the page beneath, this would give Ana the pile.
        choose(page, "Ben")
        expect(page.locator(".standing")).to_have_text(["Ana 3", "Ben 6"])
        page.keyboard.press("Escape")
        expect(page.locator(".tile output")).to_have_text(["3", "6"])
        expect(page.locator(".headline")).to_have_text("Ana → Ben")
        room.act("end")
    assert ruling in logged(folder)
    assert referee("judge", folder, "--json").lines[-1]["cards"] == {"Ana": 3, "Ben": 6}


def test_a_buzz_stops_the_timer_while_it_is_replayed_and_is_overruled(page, taboo):
    with taboo.open(), shown(page, lambda guard: site_of(taboo.session, guard)):
        taboo.start(f"{MARKUP},winter\nsun,winter\n".encode())
        taboo.act("start_turn")
        taboo.say("winter")
        press(page, "See it again")
        expect(page.locator(".reason")).to_contain_text("Ana: “winter” is on the card.")
        expect(page.locator(".event.own")).to_have_text("“winter”")
        assert not taboo.game()["is_running"]
        choose(page, "Nobody")
        expect(page.locator(".standing")).to_have_text(["Red 0", "Blue 0"])
        press(page, "Back to the game")
        expect(page.locator(".verdict")).to_contain_text("Taken back")
        assert not taboo.game()["is_running"]
        press(page, "Play on")
        until(lambda: taboo.game()["is_running"])
        assert page.locator("#evil").count() == 0
