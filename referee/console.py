"""What the commands print: results on standard output, and all else on standard error."""

import json
import sys
import threading
from collections.abc import Mapping
from typing import Any

from tqdm import tqdm

# PortAudio points standard error elsewhere while it starts, and what is written then is lost.
standard_error = threading.RLock()


def say(text: str) -> None:
    tqdm.write(text, file=sys.stdout)  # keeps clear of the progress bar
    sys.stdout.flush()


def say_json(line: Mapping[str, Any]) -> None:
    say(json.dumps(line))


def note(text: str) -> None:
    with standard_error:
        tqdm.write(text, file=sys.stderr)


def warn(text: str) -> None:
    note(f"Warning: {text}")
