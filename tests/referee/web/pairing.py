"""Pairs a client or a browser's page. A second loopback address stands in for the home network.

Open it with `Sockets(0, LAN)` or `--lan 127.0.0.2`. Before *Use a phone* is pressed without
either, call `be_on`, or the computer's real network would be opened.
"""

import json
import ssl
import sys
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import pytest

from referee.web import lan
from tests.referee.live.running import PATIENCE_S
from tests.referee.web.browsers import script_errors

LAN = "127.0.0.2"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")


def be_on(monkeypatch, *addresses):
    """These are then the computer's addresses at home."""
    monkeypatch.setattr(lan, "lan_addresses", lambda: list(addresses))
    monkeypatch.setattr(lan, "is_connected", lambda address: address in addresses)


def past_the_warning():
    """It takes any certificate, as a browser does once its warning has been accepted."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class Visitor:
    """A client on the home network. It sends its `cookie`, once it has one."""

    def __init__(self, invitation, cookie=()):
        self._url, self.cookie = urlsplit(invitation), dict(cookie)
        self.origin = f"https://{self._url.netloc}"

    def connection(self):
        return HTTPSConnection(self._url.netloc, context=past_the_warning(), timeout=PATIENCE_S)

    def ask(self, path, body=None, headers=()):
        """A body makes it a POST. The answer has `status`, `headers`, `body` and `text`."""
        body = json.dumps(body) if isinstance(body, dict) else body
        with closing(self.connection()) as connection:
            method = "GET" if body is None else "POST"
            connection.request(method, path, body, self.cookie | dict(headers))
            answer = connection.getresponse()
            answer.body = b"" if answer.status == 101 else answer.read()
            answer.text = answer.body.decode(errors="replace")
            return answer

    def scan(self, invitation, headers=()):
        answer = self.ask(f"/?{urlsplit(invitation).query}", headers=headers)
        if "Set-Cookie" in answer.headers:
            self.cookie = {"Cookie": answer.headers["Set-Cookie"].partition(";")[0]}
        return answer

    def view(self, query=""):
        return json.loads(self.ask(f"/api/view{query}").text)

    @property
    def id(self):
        return self.view()["phone"]["id"]


def paired(invitation, headers=()):
    """The invitation is `guard.invitation`, that in the host's view, or the printed one."""
    phone = Visitor(invitation)
    assert phone.scan(invitation, headers).status == 302
    return phone


@contextmanager
def paired_page(browser, invitation, before=lambda page: None, **options):
    """Gives a phone-sized page, which `before` may prepare. An error in a script fails the test."""
    usual = {"viewport": {"width": 375, "height": 700}, "locale": "en-GB"}
    with browser.new_context(ignore_https_errors=True, **usual | options) as context:
        troubles = script_errors(page := context.new_page())
        page.set_default_timeout(1000 * PATIENCE_S)
        before(page)
        page.goto(invitation)
        yield page
    assert not troubles, troubles
