"""How soon does a slap open in Chromium, and what does a replay cost a game that goes on?"""

import shutil
import time
from argparse import Namespace
from pathlib import Path

from playwright.sync_api import Page

from bench.common.shares import Rows, spread
from bench.speed.browser import chromium, played_live, scratch_home, served
from bench.speed.long_recordings import SHORT, SHORT_S, recorded_live, repeated
from engine.events import TakesPile
from referee.games.registry import GAMES
from referee.games.tacocat.table import table_from
from referee.storage.game_files import TABLE_FILE

LONG_S, LIVE_S = 20 * 60, 100
SLAPS_OPENED = 12
WATCHED_S = 3.0  # each replay during the game, in slow motion

# From the tap, or from the page's address being entered, until the call's frame is drawn.
_OPEN = """async (call) => {
  const began = call ? performance.now() : 0;
  if (call) document.querySelector(`.entry-call[data-call="${call}"]`).click();
  const scene = call ? `.scene[data-call="${call}"]` : ".scene";
  const shown = `${scene}:not([inert]) .monitor[data-camera="0"][data-t]`;
  while (!document.querySelector(shown)) await new Promise((done) => setTimeout(done, 5));
  return (performance.now() - began) / 1000;
}"""


def rows(options: Namespace) -> Rows:
    with scratch_home(options.films) as scratch, chromium() as page:
        yield from _opening_rows(page, scratch)
        yield from _live_rows(page, scratch)


def _opening_rows(page: Page, scratch: Path) -> Rows:
    live = recorded_live(SHORT, scratch / "live")
    for title, short, is_finished in (
        ("recorded live", live, True),
        ("recorded live, with no index yet", live, False),
        ("from a video with a key frame every 8 s", SHORT, True),
    ):
        folder = repeated(short, scratch / "long", round(LONG_S / SHORT_S + 0.5), is_finished)
        gigabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e9
        last = folder.joinpath("events.jsonl").read_text().count('"takes_pile"')
        with served("replay", folder, "--slap", str(last)) as address:
            page.goto(address)
            first = page.evaluate(_OPEN, 0)
            calls = [1 + place * (last - 2) // (SLAPS_OPENED - 1) for place in range(SLAPS_OPENED)]
            seconds = []
            for call in calls:
                page.wait_for_timeout(1000 * WATCHED_S)
                seconds.append(page.evaluate(_OPEN, call))
            page.goto("about:blank")
        shutil.rmtree(folder)
        yield f"20 minutes {title}", f"{last} slaps, 2 cameras, {gigabytes:.2f} GB"
        yield "  the page loads, at the last slap", f"{first:.2f} s"
        yield "  a slap opens", spread(seconds)


def _live_rows(page: Page, scratch: Path) -> Rows:
    film = repeated(SHORT, scratch / "film", round(LIVE_S / SHORT_S))
    for title, is_replayed in (("with no replay", False), ("with one replay after another", True)):
        yield f"A live game {title}", f"{LIVE_S} s at 720p and 30 fps, with sound"
        yield from _play(page, film, is_replayed)


def _play(page: Page, film: Path, is_replayed: bool) -> Rows:
    document = GAMES.read(film / TABLE_FILE, print).table.document
    table = table_from(film / TABLE_FILE, {**document, "camera": document["camera"][:1]})
    opened: list[float] = []
    with played_live(page, film / "camera-1.mkv", table) as showing:
        while time.monotonic() < showing.began + LIVE_S:
            calls = sum(isinstance(line, TakesPile) for _, line in showing.lines)
            if is_replayed and calls:
                opened.append(_watch(page, 1 + len(opened) % calls))
            page.wait_for_timeout(1000 * WATCHED_S)
    assert showing.game.recorder
    yield "  frames skipped by the judging", showing.game.skipped_frames
    yield "  frames skipped by the recorder", showing.game.recorder.skipped_frames
    yield "  from the last hand to its call", spread(showing.delays())
    if opened:
        yield "  a slap opens", spread(opened)


def _watch(page: Page, call: int) -> float:
    if not page.locator("dialog.replay").count():
        page.keyboard.press("v")
        page.evaluate(_OPEN, 0)
    page.wait_for_selector(f'.entry-call[data-call="{call}"]')
    seconds: float = page.evaluate(_OPEN, call)
    page.keyboard.press(" ")
    return seconds
