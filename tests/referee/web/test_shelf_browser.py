"""These tests use the list of recordings, and the replay's buttons, in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.referee.films import write_film
from tests.referee.live.running import ROOT, logged
from tests.referee.web.browsing import LAPTOP, PHONE, opened, press, shown
from tests.referee.web.questions import reply
from tests.referee.web.sites import site_of
from tests.referee.web.test_replay_browser import choose, mark_the_table, open_call

_PLACES = """(buttons) => buttons.map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return [x, y, width, height].map(Math.round);
})"""


@pytest.fixture
def game(page, data_folder):
    """The home page is open, and this is the one recording."""
    folder = data_folder / "recordings" / "2020-01-01_20-00-00"
    shutil.copytree(
        ROOT / "recordings" / "two-silent", folder, ignore=shutil.ignore_patterns("truth*")
    )
    with shown(page, lambda guard: site_of(None, guard)):
        yield folder


def places(page):
    return page.locator("dialog button").evaluate_all(_PLACES)


def test_a_verdict_moves_no_button_and_space_never_repeats_it(page, game):
    open_call(page, game.name, 1)
    expect(page.locator(".standing")).to_have_count(2)
    for size, name, counts in ((PHONE, "Ben", "Ana 30"), (LAPTOP, "Ana", "Ana 32")):
        page.set_viewport_size(size)
        page.get_by_role("button", name="Make it a test").scroll_into_view_if_needed()
        before = places(page)
        choose(page, name)
        expect(page.locator(".standing").first).to_have_text(counts)
        expect(page.locator(".news")).to_contain_text("→")
        assert places(page) == before
    page.keyboard.press("ArrowLeft")  # A browser then takes the button to have the keyboard.
    page.keyboard.press(" ")
    expect(page.locator(".readout")).not_to_contain_text("1 frame before")
    assert sum(line["type"] == "verdict" for line in logged(game)) == 2


def test_a_second_tab_follows_verdicts_pins_and_the_language(page, game, browser):
    open_call(page, game.name, 1)
    with opened(browser) as other:
        other.goto(page.url)
        expect(other.locator(".standing")).to_have_text(["Ana 32", "Ben 31"])
        choose(page, "Ben")
        expect(other.locator(".standing")).to_have_text(["Ana 30", "Ben 33"])
        for each in (page, other):
            press(each.locator("dialog"), "Recordings")
        page.get_by_label("Keep").check()
        expect(other.get_by_role("button", name="Delete")).to_be_disabled()
        other.locator("dialog").get_by_label("Language").select_option("pt")
    page.reload()
    page.locator("dialog").get_by_label("Guardar").uncheck()
    for is_sure in (False, True):
        assert game.exists()
        press(page, "Apagar")
        asked = reply(page, is_sure)
        assert "Ana e Ben" in asked
    expect(page.get_by_text("Nenhum jogo foi gravado ainda.")).to_be_visible()
    assert not game.exists()


def deal(page, cards):
    """In Firefox, `fill` adds to the number that is there."""
    field = page.get_by_label("How many cards was each player dealt?")
    field.press("ControlOrMeta+a")
    field.press_sequentially(cards)


def test_a_video_is_asked_for_its_deal_and_marked_again(page, game, toy_detectors, tmp_path):
    press(page, "Recordings")
    page.locator(".drop input").set_input_files(write_film(tmp_path / "Sunday v1.2.mp4"))
    page.get_by_label("Player 1").fill("Ana")
    page.get_by_label("Player 2").fill("Ben")
    mark_the_table(page)
    deal(page, "40")
    press(page, "Find the calls")
    expect(page.locator(".floating")).to_contain_text("Give each player 1 to 32 cards.")
    deal(page, "5")
    press(page, "Find the calls")
    expect(page.locator(".standing")).to_have_text(["Ana 6", "Ben 4"])
    press(page, "Correct the marks")
    expect(page.get_by_label("Player 2")).to_have_value("Ben")
    deal(page, "8")
    press(page, "Find the calls again")
    expect(page.locator(".standing")).to_have_text(["Ana 9", "Ben 7"])
    expect(page.locator("dialog .sum")).to_have_text("The counts add up: 16 cards")
    page.keyboard.press("Escape")
    expect(page.locator(".entry .about-game")).to_contain_text(
        ["from the video Sunday v1.2.mp4", "Taco"]
    )


_PLAY_A_SOUND = """async () => {
  const { hush } = await import("./replay/during.js");
  await new Promise((begun) => hush(() => new Promise((end) => (begun(), (window.end = end)))));
}"""


def test_the_replays_sound_ends_only_its_own_pause(page, room):
    with room.open(is_deaf=True), shown(page, lambda guard: site_of(room.session, guard)):
        room.start()
        expect(page.locator(".tile")).to_have_count(2)
        for has_the_table_paused in (False, True):
            page.evaluate(_PLAY_A_SOUND)
            assert room.session.game.pauses.is_on
            if has_the_table_paused:
                room.act("pause")
            with page.expect_response("**/api/act*"):
                page.evaluate("end()")
            assert room.session.game.pauses.is_on == has_the_table_paused
