"""Starts and stops a referee whose home network is a second loopback address."""

import json
from contextlib import closing, contextmanager

from referee.web.sockets import Sockets, serving
from tests.referee.live.running import fetch
from tests.referee.web.sites import site_of


class Host:
    """It asks what the browser on the referee's own computer asks."""

    def __init__(self, sockets, site):
        self.sockets, self.guard, self.site = sockets, sockets.guard, site

    def view(self):
        return json.loads(fetch(f"{self.sockets.address}api/view")[1])

    def post(self, path, **body):
        """Returns the code of a refusal, or None."""
        status, answer, _ = fetch(f"{self.sockets.address}api/{path}", json.dumps(body).encode())
        return None if status == 200 else json.loads(answer)["code"]

    def open(self):
        assert self.post("pairing/open") is None
        return self.view()["invitation"]

    @property
    def is_open(self):
        return self.view()["pairing"]["is_open"]

    @property
    def phones(self):
        return self.view()["pairing"]["phones"]


@contextmanager
def referee(session=None, lan=None, port=0):
    with closing(Sockets(port, lan)) as sockets:
        with serving(site := site_of(session, sockets.guard), sockets):
            yield Host(sockets, site)
        if session is None:
            site.lobby.close()
