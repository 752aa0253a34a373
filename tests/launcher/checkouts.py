"""Copies the launchers into a checkout whose run.py only says how it was started."""

import shutil

from launcher.environment import ROOT

RUN = """
import os, sys
print("ran", os.environ.get("STAND_IN", "itself"), *sys.argv[1:])
sys.exit(int(os.environ.get("STATUS", 0)))
"""


def copied_checkout(within):
    checkout = within / "João & Nguyễn's referee (1)!"
    shutil.copytree(ROOT / "launcher", checkout / "launcher")
    for launcher in ROOT.glob("Start on *"):
        shutil.copy(launcher, checkout)
    (checkout / "run.py").write_text(RUN)
    return checkout
