"""These tests use Taco Cat's page in real Chromium."""

import re

import cv2
import pytest
from playwright.sync_api import expect

from audio.samples import as_wav
from engine.events import Suggestion, Unsure
from simulator.filming.pile_photo import pile_photo
from simulator.scripts.acts import CHANT
from tests.chanting import OWN_CHANT, spoken
from tests.offline.watch import Watch
from tests.referee import films
from tests.referee.live.running import DEMO_FILM, ROOT, judged, logged, playing, rulings, until
from tests.referee.storage.stored_games import games
from tests.referee.web.browsing import MARKUP, PHONE, drag, fits, press, shown
from tests.referee.web.questions import reply
from tests.referee.web.sites import site_of
from tests.tables import read_table


@pytest.fixture
def toy_page(page, room):
    with room.open(is_deaf=True), shown(page, lambda guard: site_of(room.session, guard)):
        yield page


def overflow_under_a_notice(page):
    return page.evaluate("""() => {
      document.getElementById("notices").innerHTML = '<p class="notice">It is busy.</p>';
      document.querySelector(".learning").textContent = "Still getting to know Ben";
      return document.documentElement.scrollHeight - innerHeight;
    }""")


def test_a_table_is_set_up_and_a_game_is_overruled_and_won_offline(page, data_folder, tmp_path):
    watch = Watch(tmp_path)
    with playing("--camera", DEMO_FILM, env=watch.env) as game:
        page.goto(game.url)
        expect(page.get_by_text("720, 30 frames a second")).to_be_visible()
        press(page, "Add a player")
        expect(page.get_by_label("Player 3")).to_be_focused()
        for seat, name in enumerate([MARKUP, "Ben", "Cleo"], start=1):
            page.get_by_label(f"Player {seat}").fill(name)
        page.get_by_text("Chant, cards and deal").click()
        page.get_by_label("Cards for each player").select_text()
        page.keyboard.type("2")  # In Firefox, a number that is filled in sends no change event.
        press(page, "Begin the practice round")
        expect(page.get_by_text("Is each name where")).to_be_visible()
        press(page, "Start the game")

        expect(page.locator(".headline")).to_contain_text("Ben, by 1")
        expect(page.locator(".recording")).to_have_text("Recording")
        page.wait_for_function("() => document.querySelector('.moment').naturalWidth > 0")
        page.locator(".answers").get_by_role("button", name="Cleo").click()
        expect(page.locator(".headline")).to_have_text(f"{MARKUP} wins!")
        expect(page.locator(".finishes")).to_contain_text("Cleo, by")
        assert page.locator("#evil").count() == 0
        until(lambda: game.of("state"))
        press(page, "Rematch")
        expect(page.locator(".tile output")).to_have_text(["2", "2", "2"])
    watch.assert_only_loopback()
    first = min((data_folder / "recordings").iterdir())
    piles = [
        (line["player"], line["reason"]) for line in logged(first) if line["type"] == "takes_pile"
    ]
    assert piles[:2] == [("Ben", "last_slap"), ("Cleo", "table")]
    assert rulings(judged(first / "events.jsonl")) == rulings(logged(first))


def test_an_edition_is_made_and_one_of_its_cards_is_taught(page, tmp_path, data_folder):
    picture, _ = pile_photo(0, top="goat", has_print=False, most_cards=1, card_width_px=100)
    film = cv2.VideoWriter(
        str(tmp_path / "card.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (300, 300)
    )
    for _ in range(600):
        film.write(picture)
    film.release()
    with playing("--camera", tmp_path / "card.avi") as game:
        game.act("table", pile=[0.2, 0.2, 0.8, 0.8])
        page.goto(game.url)
        page.get_by_text("Chant, cards and deal").click()
        press(page, "Make an edition")
        press(page, "Save")
        expect(page.locator("dialog .problem")).to_contain_text("a name of its own")
        page.get_by_label("Its name").fill("Farm")
        page.get_by_label("Word", exact=True).nth(2).fill("Billy")
        press(page, "Special card")
        page.get_by_label("Special card", exact=True).fill("yeti")
        page.get_by_label("Its gesture").select_option("belly_rub")
        press(page, "Save")
        expect(page.get_by_label("The chant", exact=True)).to_have_value("Farm")
        press(page, "Teach the cards")
        press(page, "This is billy")
        page.wait_for_function("() => document.querySelector('.taught img')?.naturalWidth > 0")
        assert game.view()["deck"]["extra_specials"] == {"yeti": "belly_rub"}
        assert (data_folder / "taught" / "Farm" / "billy" / "1.png").exists()
        press(page, "Forget billy")
        reply(page, True)
        expect(page.locator(".taught img")).to_have_count(0)


def test_the_chant_is_tried_and_its_fouls_then_count_from_the_first_turn(page, tmp_path):
    (tmp_path / "chant.wav").write_bytes(as_wav(spoken(CHANT)))
    with playing("--mic", tmp_path / "chant.wav") as game:
        game.act("table", names=["Ana", "Ben"], pile=[0.2, 0.2, 0.8, 0.8])
        page.goto(game.url)
        press(page, "Try, teach")
        press(page, "Try the chant")
        expect(page.locator("dialog")).to_contain_text("I have heard you all right")
        press(page, "Close")
        game.act("table", names=["Ana", "Ben", "Cleo"], seats=[[0, 0.5], [0.5, 0], [1, 0.5]])
        press(page, "Start the game")
        expect(page.locator(".learning")).to_have_text("Still getting to know the voice of Cleo")


def test_a_chant_of_ones_own_is_taught_and_forgotten(page, tmp_path, data_folder):
    words = OWN_CHANT[:2]
    (tmp_path / "lesson.wav").write_bytes(as_wav(spoken([each for each in words for _ in "1234"])))
    with playing("--mic", tmp_path / "lesson.wav") as game:
        game.act("save_edition", name="Ours", chant=words, language="es")
        page.goto(game.url)
        expect(page.get_by_text("Teach me how it sounds")).to_be_visible()
        press(page, "Try, teach")
        press(page, "Teach the chant")
        expect(page.locator("dialog")).to_contain_text("You have taught me this chant")
        assert len(list((data_folder / "enrolled" / "Ours" / words[1]).glob("*.wav"))) == 4
        press(page, "Forget what was taught")
        reply(page, True)
        expect(page.locator("dialog")).to_contain_text("Teach me how it sounds")
        assert not (data_folder / "enrolled" / "Ours").exists()


def test_a_player_is_marked_for_the_room_camera_and_practises(page):
    fixture = ROOT / "recordings" / "every-special"
    x, y = read_table(fixture / "table.toml").cameras[1].seats["Ben"]
    with playing(
        "--camera", fixture / "camera-1.mkv", "--camera", fixture / "camera-2.mkv"
    ) as game:
        game.act("table", names=["Ana", "Ben"], pile=[0.3, 0.2, 0.7, 0.8])
        page.goto(game.url)
        expect(page.get_by_text("For Ana and Ben, I cannot tell a wrong gesture")).to_be_visible()
        press(page, "Set up, try")
        picture = page.locator("dialog .map")
        box = picture.bounding_box()
        target = {"x": x * box["width"], "y": y * box["height"] - 15}
        picture.get_by_text("Ben").drag_to(picture, target_position=target, force=True)
        expect(page.locator(".chart .checked")).to_have_count(5)
        press(page, "Practise the gestures")
        expect(page.locator(".chart tr:last-child .seen").first).to_be_visible()
        press(page, "Close")
        until(lambda: not game.view()["gestures"]["is_practising"])


def test_dragging_moves_the_pile_and_a_seat(toy_page, room):
    press(toy_page, "Start the game")
    expect(toy_page.get_by_role("alert")).to_contain_text("a name of their own")
    before = room.view()["table"]
    picture = toy_page.locator(".map")
    drag(toy_page.locator(".pile-box"), picture, 0.3, 0.6)
    drag(toy_page.locator(".seat").nth(1), picture, 0.5, 0.1)
    table = until(lambda: room.view()["table"]["seats"] != before["seats"] and room.view()["table"])
    left, top, right, bottom = table["pile"]
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((0.3, 0.6), abs=0.02)
    assert table["seats"][1] == pytest.approx((0.5, 0.1), abs=0.05)


def test_each_answer_is_one_key_or_tap(toy_page, room, monkeypatch):
    counts, headline = toy_page.locator(".tile output"), toy_page.locator(".headline")
    room.start()
    room.race()
    expect(counts).to_have_text(["6", "4"])
    toy_page.keyboard.press("u")
    expect(counts).to_have_text(["4", "4"])
    toy_page.keyboard.press("2")
    expect(counts).to_have_text(["4", "6"])
    toy_page.get_by_label("Ana has one card more").dblclick()
    expect(counts).to_have_text(["6", "6"])
    toy_page.keyboard.press("p")
    expect(headline).to_have_text("Paused")
    toy_page.keyboard.press("p")
    until(lambda: room.of("resume"))

    room.show(2)
    monkeypatch.setitem(films.SIGHTS, 3, lambda t: films.Slap(t, "Ana", confidence=0.6))
    room.show(3)
    expect(headline).to_have_text("Perhaps Ana?")
    toy_page.keyboard.press("Enter")
    expect(counts).to_have_text(["7", "5"])

    monkeypatch.setitem(films.SIGHTS, 1, lambda t: films.Flip(t, "Ana", "taco"))
    monkeypatch.setitem(films.SIGHTS, 3, lambda t: films.Slap(t, "Ben", 5.0))
    room.show(1, 3, 4)
    expect(headline).to_have_text("Too close to call")
    toy_page.locator(".answers").get_by_role("button", name="Ben").click()
    expect(counts).to_have_text(["6", "6"])
    assert [len(room.of(kind.type)) for kind in (Suggestion, Unsure)] == [1, 1]


def test_the_rules_are_chosen_and_a_hasty_slap_is_told_and_replayed(toy_page, room, monkeypatch):
    room.act("table", slap_seconds=2.5)
    toy_page.get_by_text("Fouls, time limits and gestures").click()
    expect(toy_page.get_by_label("Time to slap").last).to_have_value("2.5")
    toy_page.get_by_label("Peeking at the card").last.select_option("Allow")
    toy_page.get_by_label("A gesture takes at least").last.select_option("1 second")
    until(lambda: room.view()["table"]["gesture_seconds"] == 1)
    assert room.view()["table"]["calls"]["peek"] == "off"

    monkeypatch.setitem(films.SIGHTS, 1, lambda t: films.Flip(t, "Ana", "gorilla"))
    monkeypatch.setitem(films.SIGHTS, 4, lambda t: films.Slap(t, "Ana", 1.0))
    room.start()
    room.show(1, 3, 4)
    expect(toy_page.locator(".detail")).to_contain_text("too soon for a gesture, and takes 1 card")
    toy_page.locator(".moment").evaluate("each => Object.assign(each, {width: 640, height: 360})")
    assert overflow_under_a_notice(toy_page) == 0
    press(toy_page, "See it again")
    expect(toy_page.locator(".lane .chip")).to_have_text(["✗ Ben", "1. Ana"])
    expect(toy_page.locator(".lane.uncounted")).to_contain_text("too soon")


def test_a_name_that_is_typed_while_a_player_is_being_added_stays(toy_page, room):
    held = []
    toy_page.route("**/api/act*", lambda route: held.append(route), times=1)
    with toy_page.expect_request("**/api/act*"):
        press(toy_page, "Add a player")
    toy_page.get_by_label("Player 1").press_sequentially("An")
    held[0].continue_()
    expect(toy_page.locator(".names").get_by_label("Remove")).to_have_count(3)
    toy_page.keyboard.type("a")
    expect(toy_page.locator(".seat").first).to_have_text("Ana")
    assert room.view()["table"]["names"] == ("Ana", "", "")


def test_a_notice_hides_no_button_on_a_laptop(toy_page, room):
    room.start()
    room.race()
    expect(toy_page.locator(".headline")).to_contain_text("Ana")
    assert overflow_under_a_notice(toy_page) == 0


def test_a_player_joins_from_the_page(toy_page, room):
    room.start()
    press(toy_page, "Change players")
    press(toy_page, "Add a player")
    toy_page.get_by_label("Player 3").fill("Cleo")
    toy_page.get_by_label("Plays earlier").last.click()
    press(toy_page, "Save")
    expect(toy_page.locator("dialog .problem")).to_contain_text("Not placed yet: Cleo.")
    toy_page.locator("dialog .seat.unplaced").press("ArrowUp")
    press(toy_page, "Save")
    expect(toy_page.locator(".who")).to_have_text(["Ana", "Cleo", "Ben"])
    until(lambda: room.of("resume"))


def test_a_recording_is_kept_and_deleted_from_the_page(toy_page, room):
    room.start()
    room.act("set_up")
    press(toy_page, "Recordings")
    toy_page.get_by_label("Keep").click()
    expect(toy_page.get_by_role("button", name="Delete")).to_be_disabled()
    toy_page.get_by_label("Keep").click()
    press(toy_page, "Delete")
    reply(toy_page, True)
    expect(toy_page.get_by_text("No game has been recorded yet")).to_be_visible()


@pytest.mark.parametrize(("language", "start"), [("pt", "Começar o jogo"), ("vi", "Bắt đầu ván")])
def test_eight_long_names_fit_a_phone_in_each_language(toy_page, room, language, start):
    toy_page.set_viewport_size(PHONE)
    toy_page.get_by_label("Language").select_option(language)
    room.act("table", names=[f"{'W' * 22}{n}" for n in range(8)], pile=[0.3, 0.3, 0.7, 0.7])
    expect(toy_page.locator(".seat")).to_have_count(8)
    toy_page.locator("details:has(.rules) summary").click()
    assert fits(toy_page)
    room.act("table", seats=[[n / 8, 0] for n in range(8)])
    press(toy_page, start)
    expect(toy_page.locator(".tile")).to_have_count(8)
    assert fits(toy_page)
    room.act("end")
    expect(toy_page.locator(".end")).to_be_visible()
    assert fits(toy_page)


def test_a_new_group_is_asked_first(toy_page, room):
    room.act("table", names=["Ana", "Ben"])
    for is_sure, names in ((False, ("Ana", "Ben")), (True, ("", ""))):
        press(toy_page, "New group")
        asked = reply(toy_page, is_sure)
        until(lambda names=names: room.view()["table"]["names"] == names)
        assert asked.startswith(
            "Clear all names, seats and the evening's standings for a new group?"
        )


def test_the_page_says_which_settings_it_does_not_know(toy_page, room, data_folder):
    data_folder.mkdir(exist_ok=True)
    (data_folder / "settings.toml").write_text("")
    room.session.tidy()
    expect(toy_page.locator(".notice")).to_have_count(2)
    press(toy_page, "Recordings")
    toy_page.get_by_label("Room for recordings").press_sequentially("50")
    press(toy_page, "Close")
    expect(toy_page.locator(".notice")).to_have_text([re.compile("so I film none")])


def test_unpinning_is_asked_first_if_the_quota_would_take_the_game(toy_page, room, data_folder):
    oldest, _ = games(data_folder, 2, 6 * 10**9)
    room.act("pin", name=oldest.name, pinned=True)
    press(toy_page, "Recordings")
    pin = toy_page.locator("dialog").get_by_role("checkbox").last
    pin.click()
    assert "may then be deleted at once" in reply(toy_page, False)
    expect(pin).to_be_checked()
    assert (oldest / "pinned").exists()
    pin.click()
    reply(toy_page, True)
    until(lambda: not oldest.exists())


def test_no_game_starts_until_every_seat_is_placed(toy_page, room):
    seats = [[0, 0.5], [1, 0.5], None, [0.5, 1]]
    room.act("table", names=["Ana", "Ben", "Cleo", "Dan"], seats=seats, pile=[0.3, 0.3, 0.7, 0.7])
    expect(toy_page.get_by_text("Not placed yet: Cleo.")).to_be_visible()
    toy_page.locator(".seat.unplaced").click()
    press(toy_page, "Start the game")
    expect(toy_page.get_by_text("I do not know where everyone sits")).to_be_visible()
    assert room.view()["game"] is None

    room.act("table", seats=[*seats[:2], [0.5, 0], seats[3]])
    expect(toy_page.get_by_text("do not go round the table")).to_be_visible()
    press(toy_page, "Begin the practice round")
    press(toy_page, "Skip this player")
    expect(toy_page.locator(".prompt")).to_have_text("Ben: flip a card")
    press(toy_page, "Player before")
    expect(toy_page.locator(".prompt")).to_have_text("Ana: flip a card")
