"""The home page, the header and the set-up, in a real browser."""

from itertools import combinations, cycle

import numpy as np
import pytest
from playwright.sync_api import expect

from referee.devices.feed import DeviceChoice
from referee.games.tacocat.live import session as tacocat_session
from referee.live import session
from tests.referee.films import HEIGHT, STEP, WIDTH, CornerWatcher
from tests.referee.live.running import until
from tests.referee.web.browsing import fits, press
from tests.referee.web.front.door import PILE, SEATS, opened_door
from tests.referee.web.pairing import LAN, be_on, on_linux, paired_page
from tests.referee.web.questions import reply
from vision.frame import Frame
from vision.setup.practice import Practice, Proposal

MOST_TAPS = 8
# These are the phone's own: the scanned link, two for the browser's warning, and Allow.
PHONES_OWN_TAPS = 4
COUNT_TAPS = """window.taps = 0;
addEventListener("pointerdown", () => window.taps++, true);"""


def boxes(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(e => e.getBoundingClientRect())")


def overlap(one, other):
    ends = (("left", "right"), ("top", "bottom"))
    return all(one[near] < other[far] and other[near] < one[far] for near, far in ends)


def test_a_table_moves_between_the_games_with_no_reload_and_quits(door, page):
    door.start_tacocat(["Ana", "Ben", "Cleo", "Dan"])
    door.act("set_cards", player="Ben", cards=9)
    page.goto(door.url)
    page.evaluate("window.isTheSamePage = true")
    press(page, "Home")
    asked = reply(page, False)
    assert "It is kept" in asked and door.view()["game"]
    press(page, "Home")
    reply(page, True)
    page.get_by_label("Language").select_option("pt")
    expect(page.locator(".offer")).to_contain_text("Ana, Ben, Cleo e Dan")
    press(page, "Taboo")
    expect(page.locator("input.name").nth(1)).to_have_value("Cleo")
    until(lambda: door.view()["table"]["language"] == "pt")
    press(page, "Início")
    press(page, "Retomar")
    expect(page.locator(".tile")).to_have_count(4)
    door.act("home")
    press(page, "Sair")
    reply(page, True)
    expect(page.get_by_text("Pode fechar esta aba")).to_be_visible()
    assert page.evaluate("window.isTheSamePage")


def test_no_label_moves_a_button_of_the_header(door, page):
    door.act("settings", language="vi")
    door.start_tacocat()
    page.goto(door.url)
    recorder = door.lobby.session.game.recorder
    for width in (375, 800, 1280):
        page.set_viewport_size({"width": width, "height": 700})
        places = []
        for recorder._stopped_by, state in ((None, "on"), ("disk_full", "disk_full")):
            recorder._retry_at = float("inf")
            expect(page.locator(f".recording.{state}")).to_be_visible()
            places.append(boxes(page, ".bar, .bar button, .bar select"))
            assert fits(page)
        assert places[0] == places[1]


def test_set_up_with_no_camera_offers_only_what_can_work(door, page):
    door.room.faults["0"] = "missing"
    door.room.faults[""] = "missing"
    door.go_to("tacocat")
    door.act("table", names=["Ana", "Ben"])
    page.goto(door.url)
    expect(page.locator(".no-camera").get_by_role("button", name="Use a phone")).to_be_visible()
    for name in ("Begin the practice round", "Start the game"):
        expect(page.get_by_role("button", name=name)).to_be_disabled()
    expect(page.locator(".launch")).to_contain_text("only the score is kept")
    press(page, "Play by ear")
    expect(page.get_by_text("Practice round", exact=True)).to_be_hidden()
    press(page, "Start the game")
    expect(page.locator(".recording")).to_have_text("Not recording")


def test_eight_tags_lie_apart_and_a_microphones_name_is_whole(door, page, monkeypatch):
    microphone = "Microphone Array (Realtek High Definition Audio)"
    monkeypatch.setattr(session, "list_microphones", lambda: [DeviceChoice(microphone, microphone)])
    door.act("settings", microphone=microphone)
    door.go_to("tacocat")
    page.goto(door.url)
    names = [f"Maria Aparecida Santos {n}" for n in range(8)]
    for seats in ([], [[0.5, 0.98]] * 8):
        door.act("table", names=names, seats=seats)
        expect(page.locator(".seat.unplaced")).to_have_count(8 - len(seats))
        for width in (375, 1280):
            page.set_viewport_size({"width": width, "height": 700})
            page.evaluate("new Promise(f => requestAnimationFrame(() => setTimeout(f)))")
            tags = boxes(page, ".seat")
            assert len(tags) == 8 and not any(overlap(*pair) for pair in combinations(tags, 2))
    choice = page.get_by_label("The microphone")
    for width in (1280, 1366, 1440):
        page.set_viewport_size({"width": width, "height": 700})
        whole = choice.evaluate("""list => {
          const copy = document.body.appendChild(list.cloneNode(true));
          copy.style.width = "max-content";
          const { offsetWidth } = copy;
          return (copy.remove(), offsetWidth);
        }""")
        assert choice.bounding_box()["width"] >= whole


class QuickPractice(Practice):
    """It finds the table in the first frame that it is given."""

    def process(self, frame):
        self.proposal = Proposal(tuple(PILE), tuple(map(tuple, SEATS[::2])), 100, 3, 3)
        self.is_done = True


@pytest.fixture
def counted(page, monkeypatch, taboo, toy_detectors):
    """Gives the door of a fresh data folder, on a page that counts its taps."""
    be_on(monkeypatch, LAN)
    monkeypatch.setattr(tacocat_session, "Practice", QuickPractice)
    monkeypatch.setattr(tacocat_session, "taught_faces", lambda *_: [])
    page.add_init_script(COUNT_TAPS)
    with opened_door(taboo) as door:
        page.goto(door.url)
        yield door


def type_names(page, names):
    for seat, name in enumerate(names):
        page.locator("input.name").nth(seat).fill(name)


def play_to_the_first_call(page, monkeypatch):
    """Whichever camera sends the frames, the toy watcher sees races in them."""
    see, shown = CornerWatcher.process, cycle([1, 2, 3, 3, 3, 3, *[4] * 20])

    def process(watcher, frame):
        image = np.full((HEIGHT, WIDTH, 3), STEP * next(shown), np.uint8)
        return see(watcher, Frame(frame.t, image))

    monkeypatch.setattr(CornerWatcher, "process", process)
    type_names(page, ["Ana", "Ben"])
    press(page, "Begin the practice round")
    expect(page.get_by_text("Is each name where")).to_be_visible()
    press(page, "Start the game")
    expect(page.locator(".answers button").first).to_be_visible()


def test_few_taps_lead_to_the_first_call_of_taco_cat(counted, page, monkeypatch):
    press(page, "Taco Cat")
    play_to_the_first_call(page, monkeypatch)
    assert page.evaluate("taps") == 3


def test_few_taps_lead_to_the_first_call_of_taboo(counted, page):
    press(page, "Taboo")
    type_names(page, ["Ana", "Ben", "Cleo", "Dan"])
    press(page, "Start the game")
    press(page, "Start the turn")
    card = until(lambda: counted.view("?role=holder")["game"]["card"])
    game = counted.lobby.session.game
    read_by = game.state.t + game.state.setup.house.reading_seconds + 1
    until(lambda: game.state.t > read_by)
    counted.room.words.put((card["target"], "other"))
    until(lambda: counted.view("?role=holder")["game"]["call"])
    assert page.evaluate("taps") == 3


@on_linux
def test_eight_taps_lead_to_the_first_call_with_a_phone_as_the_camera(
    counted, page, browser, monkeypatch
):
    counted.room.faults["0"] = "missing"
    press(page, "Taco Cat")
    page.locator(".no-camera").get_by_role("button", name="Use a phone").click()
    with paired_page(browser, page.locator("img.code").get_attribute("alt")):
        expect(page.locator("dialog")).to_have_count(0)
        play_to_the_first_call(page, monkeypatch)
        assert counted.view()["cameras"][0]["id"].startswith("phone:")
    assert page.evaluate("taps") + PHONES_OWN_TAPS <= MOST_TAPS
