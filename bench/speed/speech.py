"""How soon after a call does the page begin to speak? A speech engine adds a delay of its own."""

import time
from contextlib import closing
from pathlib import Path

from bench.common.shares import Rows, spread
from bench.speed.browser import chromium, scratch_home
from engine.taboo.events import BuzzIn
from referee.games.registry import GAMES, shelf
from referee.live.options import Options
from referee.web.front.lobby import Lobby
from referee.web.front.site import FrontSite
from referee.web.sockets import Sockets, serving

_BUZZES, _APART_MS = 20, 1700
_TABLE = """game = "taboo"
teams = { Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }
turn_seconds = 600
"""
_INSTANT_VOICE = """
  window.began = [];
  window.SpeechSynthesisUtterance = function () {};
  Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => [{ name: "Instant", lang: "en-GB", localService: true }],
    cancel() {},
    speak: (said) => (began.push(Date.now() / 1000), said.onstart(), said.onend()),
  } });
"""


def rows(within: Path) -> Rows:
    """A buzz is the slowest call, since its sentence waits for the buzzer."""
    with (
        scratch_home(within) as home,
        chromium() as page,
        closing(Lobby(GAMES, lambda *_: None, print)) as lobby,
        closing(Sockets(0, None)) as sockets,
        serving(FrontSite(sockets.guard, lobby, shelf), sockets),
    ):
        (path := home / "speech.toml").write_text(_TABLE, encoding="utf-8")
        session = lobby.open_game("taboo", Options(cameras=[], is_deaf=True, records=False))
        session.start(GAMES.read(path, print).table)
        page.add_init_script(_INSTANT_VOICE)
        page.goto(sockets.address)
        page.locator("h1").first.click()
        delays: list[float] = []
        for _ in range(_BUZZES):
            page.wait_for_timeout(_APART_MS)
            assert session.game
            called_at = time.time()
            session.game.obey(BuzzIn(0.0))
            page.wait_for_timeout(_APART_MS)
            delays += [t - called_at for t in page.evaluate("began.splice(0)")]
    yield f"From a buzz to its sentence, of {_BUZZES}", spread(delays)
