"""These short tests try the speech engines on this computer, with speech that we ship."""

from pathlib import Path

FOLDER = Path(__file__).parent
