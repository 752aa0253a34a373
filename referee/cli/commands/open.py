"""`referee open` serves the home page, or opens that of the referee that already runs."""

import webbrowser
from argparse import Namespace

from referee import console
from referee.cli.front_door import front_door
from referee.storage.running import announced
from referee.storage.user_data import data_folder
from referee.web.desktop import has_desktop
from referee.web.guard import LOOPBACK


def run(arguments: Namespace) -> None:
    """Whoever names a port or a network wants a referee of their own."""
    with (
        front_door(arguments.port, arguments.lan, arguments.json) as door,
        announced(data_folder(), port := door.sockets.guard.port) as first_port,
    ):
        if first_port == port or arguments.port is not None or arguments.lan is not None:
            door.serve(not arguments.no_browser)
            return
    address = f"http://{LOOPBACK}:{first_port}/"
    console.note(f"The referee is at {address} (it was running already)")
    if not arguments.no_browser and has_desktop():
        webbrowser.open(address)
