"""What must be read is whole and in sight, in a real browser."""

from playwright.sync_api import expect

from tests.referee.live.running import until
from tests.referee.web.browsing import press
from tests.referee.web.pairing import LAN, be_on, on_linux, paired

NAMES = ["Maria Eduarda", "Dương", "Grandpa Joe", "Ben"]
SPLIT_OR_CUT = """(all) => all.filter((each) => {
  const range = document.createRange();
  range.selectNodeContents(each.firstElementChild ?? each);
  const isSplit = range.getClientRects().length > each.textContent.split(" ").length;
  return isSplit || each.scrollWidth > each.clientWidth;
}).map((each) => each.textContent)"""


def test_the_names_that_answer_a_call_are_whole(door, page):
    door.start_tacocat(NAMES)
    door.room.number = 2
    until(lambda: door.view()["game"]["pile"])
    door.act("give_pile", player="Grandpa Joe")
    page.goto(door.url)
    expect(page.locator(".chips button")).to_have_count(3)
    for width in (375, 1280, 1920):
        page.set_viewport_size({"width": width, "height": 720})
        assert page.locator(".chips button, .whose").evaluate_all(SPLIT_OR_CUT) == [], width


def test_a_long_dialog_shows_its_way_out_and_nothing_sticks_out_of_it(door, page):
    door.act("settings", language="pt")
    door.go_to("tacocat")
    door.act("table", names=NAMES)
    page.set_viewport_size({"width": 375, "height": 500})
    page.goto(door.url)
    press(page, "Ajustar, testar")
    box = page.locator("dialog")
    box.evaluate("box => box.scrollTo(0, 0)")
    expect(box.get_by_role("button", name="Fechar")).to_be_in_viewport(ratio=0.99, timeout=5000)
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


@on_linux
def test_the_ways_to_prop_a_phone_are_in_sight_without_scrolling(door, page, monkeypatch):
    be_on(monkeypatch, LAN)
    door.go_to("tacocat")
    page.goto(door.url)
    press(page, "Use a phone")
    phone = paired(page.locator("img.code").get_attribute("alt")).id
    expect(page.locator(".paired-now")).to_be_visible()
    page.keyboard.press("Escape")
    assert door.view()["cameras"][0]["id"] == f"phone:{phone}"
    expect(page.locator(".propping figure").last).to_be_in_viewport(ratio=0.99, timeout=5000)
