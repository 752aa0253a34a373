"""The evening's standings, in a real browser."""

from playwright.sync_api import expect

from tests.referee.web.browsing import fits, press
from tests.referee.web.front.test_evening import win_tacocat
from tests.referee.web.questions import reply


def test_the_standings_are_shown_corrected_and_cleared_after_a_question(door, page):
    door.start_tacocat(["Ana", "<b>Ben"])
    win_tacocat(door)
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(door.url)
    leaders = page.locator(".evening .honours")
    expect(leaders).to_have_text("Most wins<b>Ben")
    assert fits(page)
    door.act("home")
    expect(page.locator(".home .evening")).to_contain_text("Too few yet")
    press(page, "Correct a name")
    page.get_by_label("Right name").fill("Ana")
    press(page, "Save")
    expect(page.locator("dialog .problem")).to_contain_text("they are two people")
    page.get_by_label("Right name").fill("Ben")
    press(page, "Save")
    expect(leaders).to_have_text("Most winsBen")
    press(page, "Clear")
    asked = reply(page, False)
    assert "for good" in asked and door.view()["evening"]["people"]
    press(page, "Clear")
    reply(page, True)
    expect(page.locator(".evening")).to_be_hidden()
