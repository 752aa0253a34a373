"""No button of play moves under a finger, and undo says what it does, in real Chromium."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from referee.games.taboo.live.game import LiveTaboo
from referee.live.pace import Strain
from tests.referee import films
from tests.referee.live.running import ROOT, until
from tests.referee.live.taboo_toys import TEAMS
from tests.referee.web.browsing import fits, press, shown
from tests.referee.web.sites import site_of

SMALL_PHONES = ((320, 568), (375, 667), (568, 320), (667, 375))
SIZES = ((320, 568), (667, 375), (1280, 720))
ALIKE = {"Yes, a point": "The team got it", "Play on without it": "Play on"}
BOXES = """() => {
  scrollTo(0, 0);
  const buttons = [...document.querySelectorAll("main button")].filter((b) => b.checkVisibility());
  return buttons.map((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    const holder = each.closest(".tile, li")?.querySelector(".who, b").textContent ?? "";
    const words = each.matches(".undo, .redo") ? each.className : each.firstChild.textContent;
    return [words, holder, [left, top, right, bottom].map(Math.round)];
  });
}"""
LARGER_THAN_THE_WORD = """() => {
  const word = document.querySelector(".target");
  const size = (each) => parseFloat(getComputedStyle(each).fontSize);
  const hasText = (each) => [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE);
  const others = [...document.body.querySelectorAll("*")].filter((each) => each !== word);
  const rivals = others.filter((each) => each.checkVisibility() && hasText(each));
  return rivals.filter((each) => size(each) >= size(word)).map((each) => each.textContent);
}"""
WORDS = """async () => {
  const [words, games] = await Promise.all([import("./words.js"), import("./games.js")]);
  const { PHRASES } = await import("./phrases.js");
  return [words.LANGUAGES, ...PHRASES, ...games.wordsOfAllGames()];
}"""


class Places:
    """It notes where the buttons of one screen are, at each size, whenever it is told to look."""

    def __init__(self, page):
        self.page, self.seen = page, {size: [] for size in SIZES}

    def look(self, selector, text=""):
        expect(self.page.locator(selector).first).to_contain_text(text)
        for (width, height), seen in self.seen.items():
            self.page.set_viewport_size({"width": width, "height": height})
            found = self.page.evaluate(BOXES)
            seen.append({(ALIKE.get(words, words), whose): box for words, whose, box in found})
            assert fits(self.page), (selector, text, width)

    def assert_steady(self, *offered):
        """A button keeps its box, and no other comes in a place that it had."""
        for size, states in self.seen.items():
            boxes = {}
            for state in states:
                for button, box in state.items():
                    assert boxes.setdefault(button, box) == box, (size, button)
            for one, other in combinations(boxes, 2):
                (a, b, c, d), (e, f, g, h) = boxes[one], boxes[other]
                if not any(one in state and other in state for state in states):
                    assert min(c, g) <= max(a, e) or min(d, h) <= max(b, f), (size, one, other)
        assert set(offered) <= {words for words, _ in boxes}


@pytest.fixture
def taboo_page(page, taboo):
    with taboo.open(), shown(page, lambda guard: site_of(taboo.session, guard)):
        yield page


def test_taco_cats_buttons_keep_their_places(page, room, monkeypatch):
    with room.open(is_deaf=True), shown(page, lambda guard: site_of(room.session, guard)):
        room.start()
        places = Places(page)
        places.look(".sum", "The counts add up: 10 cards")
        room.race()
        places.look("button.undo", "Ana takes 2 cards")
        press(page, "Undo")
        places.look(".stage", "Taken back: Ana takes 2 cards")
        page.keyboard.press("y")
        places.look(".stage", "Put back: Ana takes 2 cards")
        press(page, "Ana has one card more")
        expect(page.locator(".sum")).to_have_text("11 cards of 10: 1 too many")
        for key in ("Space", "Enter", "p"):
            page.keyboard.press(key)
        places.look(".paused")
        assert len(room.of("set_cards")) == 1
        room.act("resume")
        room.act("set_cards", player="Ben", cards=40)
        until(lambda: room.of("resume"))
        monkeypatch.setitem(films.SIGHTS, 3, lambda t: films.Slap(t, "Ana", confidence=0.6))
        room.show(1, 3)
        places.look(".headline", "Perhaps Ana?")
        room.act("give_pile", player="Ben")
        monkeypatch.setattr(room.session.game.pace, "note", lambda *_: None)
        room.session.game.pace.strain = Strain.SPARING
        places.look(".notice")
        room.faults["0"] = "lost"
        places.look(".paused", "Play on without it")
        places.assert_steady("Ana", "Ben", "Yes, they take the pile", "See it again", "Play on")


def test_a_dialog_keeps_the_counts_and_names_and_ends_only_its_own_pause(page, room):
    with room.open(is_deaf=True), shown(page, lambda guard: site_of(room.session, guard)):
        room.start()
        room.race()
        press(page, "Change players")
        page.get_by_label("Player 1").fill("Anna")
        press(page, "Add a player")
        page.get_by_label("Player 3").fill("Cleo")
        expect(page.locator("dialog .sum")).to_have_text("The counts add up: 15 cards")
        page.locator("dialog .row", has=page.get_by_label("Player 2")).get_by_label(
            "Remove"
        ).click()
        expect(page.locator("dialog .sum")).to_have_text("11 cards of 15: 4 too few")
        press(page, "We play with 11 cards now")
        page.locator("dialog .seat.unplaced").press("ArrowUp")
        room.faults["0"] = "lost"
        until(lambda: room.game()["awaited"])
        press(page, "Save")
        expect(page.locator("main .sum")).to_have_text("The counts add up: 11 cards")
        until(lambda: not room.game()["is_paused"])
        assert (room.game()["on_turn"], room.game()["awaited"]["kind"]) == ("Anna", "camera")
        assert room.of("resume") == []


def test_the_buttons_of_a_taboo_turn_keep_their_places(taboo_page, taboo, monkeypatch):
    page, places = taboo_page, Places(taboo_page)
    taboo.start()
    taboo.act("start_turn")
    places.look(".face")
    taboo.say(taboo.card()["forbidden"][0], None)
    places.look(".verdict", "A buzz for Ana?")
    taboo.act("confirm")
    places.look("button.undo", "Blue's point for a buzz")
    press(page, "Undo")
    places.look(".verdict", "Taken back: Blue's point for a buzz")
    press(page, "Redo")
    places.look(".verdict", "Put back: Blue's point for a buzz")
    taboo.say(taboo.card()["target"], None)
    monkeypatch.setattr(LiveTaboo, "is_behind", True)
    expect(page.locator(".notice")).to_be_visible()
    places.look(".replies", "The team got it")
    taboo.act("pause")
    places.look(".paused")
    page.keyboard.press("g")
    expect(page.locator("#toast")).to_contain_text("paused, so nothing scores")
    assert taboo.score() == [0, 1]
    places.assert_steady("Yes, buzz", "The team got it", "No", "Challenge", "Pass", "Play on")

    places = Places(page)
    taboo.act("challenge")
    places.look(".challenged .notice")
    monkeypatch.setattr(LiveTaboo, "is_behind", False)
    taboo.act("resume")
    places.look(".challenged .hint", "The timer waits")
    places.assert_steady("Yes, buzz", "No", "The team got it")


def test_between_turns_the_buttons_stay_and_undo_asks_before_it_ends_a_tie(taboo_page, taboo):
    page, places = taboo_page, Places(taboo_page)
    taboo.start(teams=[TEAMS[0] | {"players": ["Ana", "Bartholomew the Second"]}, TEAMS[1]])
    for presses in ((), (), ("guessed",), ("guessed",)):
        taboo.act("start_turn")
        for each in presses:
            taboo.act(each)
        taboo.run_out()
    places.look(".next", "A tie!")
    taboo.act("choose_speaker", speaker="Ana")
    taboo.act("set_score", team="Red", points=10)
    taboo.act("set_score", team="Red", points=1)
    places.look(".next .headline", "Ana")
    press(page, "Undo")
    expect(page.locator("dialog")).to_contain_text("Red 1 and Blue 0.Team Red then wins the game")
    press(page, "Cancel")
    taboo.act("pause")
    places.look(".paused")
    assert taboo.score() == [1, 1]
    taboo.act("resume")
    press(page, "Undo")
    page.locator("dialog").get_by_role("button", name="Take it back").click()
    expect(page.locator(".winner")).to_have_text("Team Red wins!")
    expect(page.locator(".verdict")).to_have_text("Taken back: Blue's point for a guess")
    at_the_end = Places(page)
    at_the_end.look(".end")
    taboo.act("set_score", team="Red", points=12)
    at_the_end.look("button.redo:disabled")
    at_the_end.assert_steady("Rematch", "+")
    taboo.act("set_score", team="Red", points=0)
    places.look(".next", "A tie!")
    assert (taboo.score(), taboo.game()["winner"]) == ([0, 0], None)
    places.assert_steady("Start the turn", "Ana", "Challenge", "+", "Play on")


def test_each_reason_for_a_refusal_has_words_with_its_values_in_each_language(page, room):
    files = [path for folder in ("engine", "referee") for path in (ROOT / folder).rglob("*.py")]
    source = "".join(path.read_text("utf-8") for path in files)
    reasons = set(re.findall(r'(?:Refusal|Error)\([^\n]*, reason="(\w+)"', source))
    with room.open(is_deaf=True), shown(page, lambda guard: site_of(room.session, guard)):
        room.act("settings", language="pt")
        room.start()
        room.act("set_cards", player="Ana", cards=64)
        expect(page.locator(".sum")).to_have_text("69 cartas de 10: 59 a mais")
        page.locator(".count button").nth(1).click()
        expect(page.locator("#toast")).to_contain_text("Ana não pode ter mais que as 64 cartas")
        layers = page.evaluate(WORDS)
    assert {"no_game", "count"} <= reasons
    for language in ("en", "pt", "vi"):
        keys = [key for layer in layers for key in layer[language] if key.startswith("refusal.")]
        assert reasons <= {key.rpartition(".")[2] for key in keys}


@pytest.mark.parametrize("word", ["sun", "Paralelepípedo"])
def test_the_word_to_guess_is_the_largest_thing_on_a_small_phone(taboo_page, taboo, word):
    taboo.start(f"{word},one,two,three,four,five".encode())
    for action in ("start_turn", "buzz_in"):
        taboo.act(action)
    expect(taboo_page.locator(".verdict")).to_be_visible()
    for width, height in SMALL_PHONES:
        taboo_page.set_viewport_size({"width": width, "height": height})
        assert taboo_page.evaluate(LARGER_THAN_THE_WORD) == [], width
        for selector in (".target", ".forbidden li:last-child", ".pass", "button.undo"):
            expect(taboo_page.locator(selector)).to_be_in_viewport(ratio=0.99, timeout=5000)
