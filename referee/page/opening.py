"""Says where a command's page is, and opens it."""

import threading
import webbrowser

from referee import console
from referee.desktop import has_desktop
from referee.page.doors import Doors


def invite(doors: Doors, opens_browser: bool) -> None:
    console.note(f"The referee is at {doors.address} (Ctrl+C stops it)")
    if doors.guard.invitation:
        console.note(f"Phones: scan the code on the page, or open {doors.guard.invitation}")
    if opens_browser and has_desktop():
        threading.Thread(target=webbrowser.open, args=(doors.address,), daemon=True).start()
