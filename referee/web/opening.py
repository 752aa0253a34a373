"""Says where a command's page is, and opens it."""

import threading
import webbrowser

from referee import console
from referee.devices.faults import SYSTEM
from referee.web.desktop import has_desktop
from referee.web.sockets import Sockets

_FIREWALL = {
    "linux": "open TCP port {port} in the firewall, as with: sudo ufw allow {port}/tcp",
    "mac": "allow Python in System Settings > Network > Firewall > Options.",
    "windows": "allow Python through Windows' firewall, and set the Wi-Fi to Private network.",
}[SYSTEM]


def invite(sockets: Sockets, opens_browser: bool) -> None:
    console.note(f"The referee is at {sockets.address} (Ctrl+C stops it)")
    pairing = sockets.guard.pairing
    if listener := pairing.network.listener:
        if sockets.is_lan_given:
            invitation = pairing.invitation(is_printed=True)
            console.note(f"Phones: scan the code on the page, or open {invitation}")
        else:
            console.note(f"The home network is open again for paired phones, at {listener.address}")
        console.note(f"If they cannot connect: {_FIREWALL.format(port=listener.port)}")
    if opens_browser and has_desktop():
        threading.Thread(target=webbrowser.open, args=(sockets.address,), daemon=True).start()
