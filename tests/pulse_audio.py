"""Runs a private PulseAudio, whose microphone hears its loudspeaker."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.referee.live.running import until


@contextmanager
def pulse_audio():
    """Gives the environment variables that reach it."""
    if not (shutil.which("pulseaudio") and shutil.which("paplay")):
        pytest.skip("install pulseaudio, pulseaudio-utils and libasound2-plugins")
    with tempfile.TemporaryDirectory() as home:  # A socket's path must be short.
        socket, alsa = Path(home, "socket"), Path(home, "alsa.conf")
        alsa.write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        modules = [
            f"module-native-protocol-unix auth-anonymous=1 socket={socket}",
            "module-null-sink sink_name=mic norewinds=1",
        ]
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--log-level=error"]
        private = {"PATH": os.environ["PATH"], "HOME": home, "XDG_RUNTIME_DIR": home}
        loads = [f"--load={module}" for module in modules]
        with subprocess.Popen([*command, *loads], env=private) as server:
            try:
                env = {"PULSE_SERVER": f"unix:{socket}", "ALSA_CONFIG_PATH": str(alsa)}
                choose = ["pactl", "set-default-source", "mic.monitor"]
                until(lambda: not subprocess.run(choose, env=private | env).returncode)
                yield env
            finally:
                server.terminate()
