"""Both games ride out a browser that stops reading, reloads, or wakes on a dead line."""

import json
import re
import socket
import threading
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from referee.web.sockets import Sockets, serving
from tests.referee.live.running import PATIENCE_S, fetch, until
from tests.referee.web.sites import site_of
from tests.referee.web.test_guard import UPGRADE

SET_UPS = {"room": {}, "taboo": {"deck": b"snowman,winter,carrot,build"}}


@pytest.fixture(params=SET_UPS)
def game(request):
    """Gives a game that is under way. Its `make_a_call` returns once the call is made."""
    room = request.getfixturevalue(request.param)
    with room.open(), closing(Sockets(0, None)) as room.sockets:
        room.start(**SET_UPS[request.param])
        room.page = site_of(room.session, room.sockets.guard)
        room.make_a_call = room.race if request.param == "room" else lambda: buzz(room)
        yield room


def buzz(room):
    room.act("start_turn")
    room.say("winter")
    until(lambda: room.of("buzz"))


@contextmanager
def stalled_browser(sockets):
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.connect(sockets.own.getsockname())
        headers = UPGRADE | {"Host": f"127.0.0.1:{sockets.guard.port}"}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        line.sendall(f"GET /api/live HTTP/1.1\r\n{head}\r\n".encode())
        assert b" 101 " in line.recv(16)
        yield


def test_a_browser_that_stops_reading_holds_up_neither_the_game_nor_its_end(game, monkeypatch):
    view_of, may_stop = game.page.viewers._view_for, threading.Event()
    backlog = {"backlog": "x" * 2_000_000}  # Some minutes would pile up as much.
    monkeypatch.setattr(game.page.viewers, "_view_for", lambda *asked: view_of(*asked) | backlog)
    game.sockets.own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)

    def serve():
        with serving(game.page, game.sockets):
            may_stop.wait()

    (server := threading.Thread(target=serve, daemon=True)).start()
    with stalled_browser(game.sockets):
        game.make_a_call()
        other = json.loads(fetch(f"{game.sockets.address}api/view")[1])
        assert other["game"]["call"]
        may_stop.set()
        server.join(PATIENCE_S)
        assert not server.is_alive()


def test_a_page_that_is_reloaded_shows_the_same_call_and_one_that_wakes_asks_afresh(game, page):
    with serving(game.page, game.sockets):
        page.goto(game.sockets.address)
        game.make_a_call()
        call = page.get_by_text(re.compile("slapped last|Ana, by|“winter” was on the card")).first
        expect(call).to_be_visible()
        page.reload()
        expect(call).to_be_visible()
        assert len(game.of("takes_pile") + game.of("buzz")) == game.session.games_begun == 1

        (before,) = until(lambda: len(viewers := set(game.page.viewers.sockets)) == 1 and viewers)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        until(lambda: len(viewers := set(game.page.viewers.sockets)) == 1 and before not in viewers)
        expect(call).to_be_visible()
