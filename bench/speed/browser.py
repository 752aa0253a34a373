"""This module opens the page in Chromium, with a live game of a film behind it."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.sync_api import Page, sync_playwright

from engine.events import Slap, TakesPile
from engine.lines import Line
from referee.devices.file_feed import FileFeed
from referee.games.registry import GAMES, shelf
from referee.games.tacocat.live.game import LiveTacoCat
from referee.games.tacocat.live.session import TacoCatSession
from referee.games.tacocat.table import TacoCatTable
from referee.live.options import read_options
from referee.web.front.lobby import Lobby
from referee.web.front.site import FrontSite
from referee.web.sockets import Sockets, serving


@contextmanager
def scratch_home(within: Path) -> Iterator[Path]:
    """Or the user's own settings and quota would apply."""
    within.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=within) as folder, patch.dict(os.environ, REFEREE_DATA=folder):
        yield Path(folder)


@contextmanager
def chromium() -> Iterator[Page]:
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        sys.exit("This part needs Chromium. Install it.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser.new_page(viewport={"width": 1366, "height": 680}, locale="en-GB")


@contextmanager
def served(*arguments: str | Path) -> Iterator[str]:
    """The address of the page of this `referee` command."""
    command = [sys.executable, "-m", "referee", *arguments, "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            assert server.stderr
            yield next(found[0] for line in server.stderr if (found := re.search(r"http\S+", line)))
        finally:
            server.terminate()


@dataclass(frozen=True)
class LiveFilm:
    """`lines` grows, and has each with the time that it was told. So does `warnings`."""

    game: LiveTacoCat
    began: float
    lines: list[tuple[float, Line]]
    warnings: list[str]

    def delays(self) -> list[float]:
        """From the last hand of each race to its call."""
        delays, landed = [], 0.0
        for told_at, line in self.lines:
            if isinstance(line, Slap):
                landed = line.t
            elif isinstance(line, TakesPile) and line.margin:
                delays.append(told_at - self.began - landed)
        return delays


@contextmanager
def played_live(page: Page, film: Path, table: TacoCatTable) -> Iterator[LiveFilm]:
    """The film passes for a webcam, which does not wait for a referee that is behind."""
    lines: list[tuple[float, Line]] = []
    warnings: list[str] = []
    lobby = Lobby(GAMES, lambda _, line: lines.append((time.monotonic(), line)), warnings.append)
    with (
        patch.object(FileFeed, "is_file", False),
        closing(lobby),
        closing(Sockets(0, None)) as sockets,
        serving(FrontSite(sockets.guard, lobby, shelf), sockets),
    ):
        session = lobby.open_game(TacoCatSession.plays, read_options([str(film)], [], table, None))
        session.change_settings({"sounds": False})
        page.goto(sockets.address)
        session.start(table)
        assert session.game
        yield LiveFilm(session.game, time.monotonic(), lines, warnings)
        page.goto("about:blank")
