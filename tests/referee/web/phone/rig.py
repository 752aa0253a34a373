"""Runs a referee in this process, whose devices are a paired page with the browser's fake ones."""

from collections import deque
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from referee.devices.clock import now
from referee.devices.phones import device_id
from referee.web.sockets import Sockets, serving
from tests.referee.live.running import until
from tests.referee.web.pairing import LAN, paired_page
from tests.referee.web.sites import site_of
from vision.frame import Frame


def as_a_handset(page, script=""):
    """Firefox runs a script in its blank first page too."""
    handset = Path(__file__).with_name("handset.js").read_text()
    page.add_init_script(f'if (location.protocol === "https:") {{\n{handset}\n{script}\n}}')


class Rig:
    """It notes the time and shape of each frame that arrives, and each block of sound."""

    def __init__(self, room):
        self.room, self._running = room, ExitStack()
        self.frames, self.blocks = deque(maxlen=3000), deque(maxlen=3000)

    def start(self):
        self._running.enter_context(self.room.open())
        sockets = self._running.enter_context(closing(Sockets(0, LAN)))
        self._running.enter_context(serving(site_of(self.room.session, sockets.guard), sockets))
        self.guard, self.address = sockets.guard, sockets.address
        self.listen()

    def listen(self):
        """A game that starts takes the devices' items for itself."""
        self.room.session.devices.listener = self._note

    def close(self):
        self._running.close()

    @contextmanager
    def phone(self, browser, script="", **options):
        prepare = partial(as_a_handset, script=script)
        with paired_page(browser, self.guard.invitation, prepare, **options) as page:
            self.phone_id = self.guard.pairing.pairings.phones[-1].id
            self.device = device_id(self.phone_id)
            yield page

    def use(self, camera=True, microphone=True):
        cameras = [self.device if camera else "0"]
        self.room.act("settings", cameras=cameras, microphone=self.device if microphone else "")

    def wait_for_picture(self):
        """Waits for frames that are captured from now on, and returns the shape of the last."""
        since = now()
        until(lambda: sum(t > since for t, _ in list(self.frames)) >= 3)
        return self.frames[-1][1]

    def wait_for_sound(self):
        since = now()
        until(lambda: self.blocks and self.blocks[-1].t > since)

    def faults(self):
        return {fault["kind"]: fault["code"] for fault in self.room.view()["faults"]}

    def _note(self, feed, item):
        if feed.choice.id.startswith("phone:") and isinstance(item, Frame):
            self.frames.append((item.t, item.image.shape[:2]))
        elif feed.choice.id.startswith("phone:"):
            self.blocks.append(item)
