"""A phone is paired from the page, and its own page keeps its line to the referee."""

from playwright.sync_api import expect

from tests.referee.live.running import until
from tests.referee.web.browsing import press
from tests.referee.web.pairing import LAN, on_linux, paired, paired_page
from tests.referee.web.phones.referees import referee

pytestmark = on_linux
ANDROID = {"User-Agent": "Mozilla/5.0 (Linux; Android 10; K)"}
# Safari's socket fails like this one, or never opens.
NO_SOCKETS = "WebSocket = class { constructor() { setTimeout(() => this.onclose()) } close() {} }"
# A network that has gone answers nothing, and refuses nothing either.
MAY_GO_SILENT = """
    const realFetch = fetch;
    fetch = (...asked) =>
        (window.isSilent ? new Promise(() => {}) : realFetch(...asked));
    WebSocket = class { close() {} };
"""


def code_on(page):
    press(page, "Use a phone")
    return page.locator("img.code").get_attribute("alt")


def test_the_first_phone_to_scan_is_the_table_camera_and_the_next_a_screen(page, room):
    with room.open(), referee(room.session) as host:
        page.goto(host.sockets.address)
        invitation = code_on(page)
        expect(page.locator("header")).to_contain_text("network open")
        close = page.get_by_role("button", name="Close", exact=True)
        place = close.bounding_box()
        first = paired(invitation, ANDROID).id
        expect(page.get_by_text("Android is now the table camera")).to_be_visible()
        expect(page.locator("dialog figure")).to_have_count(3)
        assert close.bounding_box() == place
        settings = room.session.settings
        assert (settings.cameras, settings.microphone) == ((f"phone:{first}",), f"phone:{first}")
        press(page, "All phones")
        second = paired(invitation, ANDROID).id
        use = page.get_by_label("What Android (2) is used for")
        expect(use).to_have_value("screen")
        use.select_option("room")
        until(lambda: room.session.settings.cameras == (f"phone:{first}", f"phone:{second}"))
        press(page, "All phones")
        press(page, "Withdraw: Android (2)")
        expect(use).to_have_count(0)
        press(page, "Close the network")
        expect(page.locator("header")).not_to_contain_text("network open")
        close.click()
        expect(page.get_by_label("The microphone").locator(":checked")).to_contain_text("Android")


def test_in_taboo_it_is_the_speakers_card_and_never_the_only_microphone(browser, page, taboo):
    with taboo.open(), referee(taboo.session) as host:
        page.goto(host.sockets.address)
        invitation = code_on(page)
        page.get_by_role("button", name="Close", exact=True).click()
        with paired_page(browser, invitation) as phone:
            role = phone.locator("main [aria-pressed=true]")
            expect(role).to_have_text("Speaker's card")
            device = host.phones[0]["device"]
            taboo.act("settings", microphone=device)  # Taco Cat leaves it so.
            microphones = taboo.session.devices.microphones
            places = {feed.choice.id: place for feed, place in microphones.items()}
            assert places == {"": "room", device: "speaker"}
            taboo.act("settings", cameras=[device])  # It is then propped up, in nobody's hand.
            assert [feed.choice.id for feed in taboo.session.devices.microphones] == [""]
            expect(page.get_by_label("The speaker's microphone")).to_have_value("")
            page.get_by_label("The speaker's microphone").select_option(device)
            until(lambda: not taboo.session.devices.cameras)
            expect(page.get_by_label("The speaker's microphone")).to_contain_text("No second")
            page.get_by_label("The speaker's microphone").select_option("")
            expect(role).to_have_text("Scoreboard")


def test_a_phone_with_no_socket_follows_comes_back_and_is_told_of_its_withdrawal(browser):
    with referee(lan=LAN) as host:
        invitation = host.guard.invitation
        visit = paired_page(browser, invitation, lambda page: page.add_init_script(NO_SOCKETS))
        with visit as phone:
            notices = phone.locator("#notices")
            expect(phone.locator("html")).to_have_attribute("lang", "en")
            host.post("act", do="settings", language="pt")
            expect(phone.locator("html")).to_have_attribute("lang", "pt")
            host.post("pairing/close")
            expect(notices).to_contain_text("O juiz não responde")
            with referee(lan=LAN) as again:
                again.post("act", do="settings", language="en")
                expect(phone.locator("html")).to_have_attribute("lang", "en")
                expect(notices).to_be_empty()
                again.post(f"pairing/withdraw?id={again.phones[0]['id']}")
                expect(notices).to_contain_text("no longer paired")


def test_a_line_that_goes_silent_is_given_up_and_made_anew(browser):
    def prepare(page):
        page.clock.install()
        page.add_init_script(MAY_GO_SILENT)

    with referee(lan=LAN) as host, paired_page(browser, host.guard.invitation, prepare) as phone:
        expect(phone.locator(".waiting")).to_be_visible()
        phone.evaluate("window.isSilent = true")
        host.post("act", do="settings", language="en")

        def is_told():
            phone.clock.fast_forward(9000)
            return "cannot be reached" in phone.locator("#notices").inner_text()

        until(is_told)
        phone.evaluate("window.isSilent = false")
        phone.clock.fast_forward(9000)
        phone.clock.fast_forward(1000)
        expect(phone.locator("#notices")).to_be_empty()
