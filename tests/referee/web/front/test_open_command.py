"""`referee` with no command serves the home page, once, until the page quits it."""

import re
from concurrent.futures import ThreadPoolExecutor

from referee.cli import main as cli
from referee.cli.commands import open as open_command
from referee.web import opening, sockets
from tests.referee.live.running import PATIENCE_S, fetch, until


def test_a_second_start_opens_the_firsts_page_and_quitting_makes_way(monkeypatch, capsys):
    opened = []
    monkeypatch.setattr(sockets, "USUAL_PORT", 0)
    monkeypatch.setattr("webbrowser.open", opened.append)
    for module in (opening, open_command):
        monkeypatch.setattr(module, "has_desktop", lambda: True)
    for _ in range(2):
        with ThreadPoolExecutor() as pool:
            first = pool.submit(cli.main, [])
            until(lambda first=first: opened or first.done())
            address = opened.pop()
            try:
                assert b'"plays": null' in fetch(f"{address}api/view")[1]
                assert pool.submit(cli.main, ["open"]).result(PATIENCE_S) == 0
                assert opened.pop() == address
            finally:
                fetch(f"{address}api/act", b'{"do": "quit"}')
            assert first.result(PATIENCE_S) == 0
        assert re.findall(r"The referee is at (\S+)", capsys.readouterr().err) == [address] * 2
