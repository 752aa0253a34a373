"""Real Chromium films a recorded game with its fake devices, and `referee play` calls it."""

import tomllib

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.referee.live.running import DEMO, DEMO_FILM, DEMO_TABLE, logged, playing
from tests.referee.web import browsers
from tests.referee.web.pairing import LAN, on_linux, paired_page
from tests.referee.web.phone.fake_devices import RATE, fake_camera, fake_microphone, sound_of
from tests.referee.web.phone.rig import as_a_handset

pytestmark = on_linux
TRIES, LONGEST_HOLE_S = 3, 0.12
STILL_S = 2  # The page sends nothing until its clocks have settled.
NO_SOCKETS = """
  window.WebSocket = class extends WebSocket {
    constructor() {
      super(`wss://${location.host}/refused`);
      this.addEventListener("error", () => (handset.wasRefused = true));
    }
  };"""


def calls(lines):
    kinds = ("takes_pile", "wins", "unsure", "suggestion", "cancelled")
    keys = ("type", "player", "cards", "reason")
    return [[line.get(key) for key in keys] for line in lines if line["type"] in kinds]


def devices_playing(film, folder):
    sound = sound_of(film)
    hum = sound[: RATE // 2]
    sound = np.concatenate([np.tile(hum, 2 * STILL_S), sound, np.tile(hum, 20)])
    camera = fake_camera(film, folder / "camera.y4m", STILL_S)
    return camera, fake_microphone(sound, folder / "microphone.wav")


def start(game, table):
    [phone], [marks] = game.view()["pairing"]["phones"], table["camera"]
    game.act("settings", cameras=[phone["device"]], microphone=phone["device"], sounds=False)
    seats = [marks["seats"][name] for name in table["players"]]
    game.act("table", names=table["players"], seats=seats, pile=marks["pile"], deal=table["deal"])
    game.act("start")


def play(playwright, devices, has_sockets):
    """Returns the calls, and whether the computer stalled meanwhile."""

    def prepare(page):
        # The files play from the moment that the devices open, so that waits for the game.
        as_a_handset(page, "handset.holdQuestion();" + ("" if has_sockets else NO_SOCKETS))

    with (
        playing("--lan", LAN) as game,
        browsers.chromium(playwright, *devices) as browser,
        paired_page(browser, game.view()["invitation"], prepare) as page,
    ):
        assert page.evaluate("location.protocol") == "https:"
        start(game, tomllib.loads(DEMO_TABLE.read_text()))
        expect(page.get_by_text("If the phone asks, choose Allow")).to_be_visible()
        page.evaluate("handset.allow()")
        expect(page.get_by_text("pictures a second")).to_be_visible()
        page.wait_for_timeout(1000 * (logged(DEMO)[-1]["t"] + STILL_S - 1))
        items = page.evaluate("handset.items()")
        assert page.evaluate("Boolean(handset.wasRefused)") != has_sockets
    sound = [item["t"] for item in items if item["kind"] == "pcm"]
    picture = [item["t"] for item in items if item["kind"] != "pcm"]
    longest_hole = max(np.diff(times).max(initial=0) for times in (sound, picture))
    print(f"{len(picture)} frames, the longest hole {longest_hole:.3f} s", *game.lines, sep="\n")
    return calls(game.lines), longest_hole > LONGEST_HOLE_S or "cannot keep up" in game.err


@pytest.mark.parametrize("has_sockets", [True, False])
def test_a_game_gets_the_recordings_rulings(playwright, tmp_path, monkeypatch, has_sockets):
    """A stall puts the fake devices' two files out of step, so only then is it played again."""
    devices, expected = devices_playing(DEMO_FILM, tmp_path), calls(logged(DEMO))
    for attempt in range(TRIES):
        monkeypatch.setenv("REFEREE_DATA", str(tmp_path / f"data-{attempt}"))
        made, has_stalled = play(playwright, devices, has_sockets)
        if made == expected or not has_stalled:
            break
    assert made == expected
