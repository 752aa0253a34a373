"""The real sounddevice runs on a private PulseAudio, whose microphone hears its loudspeaker."""

import json
import os
import shutil
import subprocess
import sys
import wave
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from referee.devices.microphone import Microphone, list_microphones
from referee.media.file import open_media
from tests.pulse_audio import pulse_audio
from tests.referee.live.running import DEMO, DEMO_FILM, ROOT, playing, until


@pytest.fixture(scope="module")
def pulse():
    with pulse_audio() as env:
        yield env


def chant(path, seconds):
    samples = np.concatenate([block.samples for block in open_media(DEMO_FILM).sound()])
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes((samples[: round(seconds * SAMPLE_RATE)] * 32767).astype("<i2").tobytes())
    truth = map(json.loads, (DEMO / "truth.jsonl").read_text().splitlines())
    return [each for each in truth if each["type"] == "word" and each["t"] < seconds]


def doctor(*arguments, env):
    command = [sys.executable, "-m", "referee", "doctor", "--json", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=os.environ | env)
    assert "Traceback" not in done.stderr
    return done.returncode, {
        each["check"]: each for each in map(json.loads, done.stdout.splitlines())
    }


def test_the_chant_is_heard_through_a_microphone_and_the_buzzer_is_not(pulse, tmp_path):
    spoken = chant(tmp_path / "chant.wav", 4.0)
    (tmp_path / "table.toml").write_text('game = "tacocat"\nplayers = ["Ana", "Ben", "Cleo"]\n')
    with playing("--table", tmp_path / "table.toml", "--out", tmp_path / "game", env=pulse) as game:
        microphone = tmp_path / "game" / "sound-1.mkv"
        until(lambda: microphone.exists() and microphone.stat().st_size > 2 * SAMPLE_RATE)
        game.act("test_sound")
        size = microphone.stat().st_size
        until(lambda: microphone.stat().st_size > size + 4 * SAMPLE_RATE)
        subprocess.run(["paplay", "-d", "mic", tmp_path / "chant.wav"], env=os.environ | pulse)
        until(lambda: len(game.of("word")) >= len(spoken))
    heard = game.of("word")
    assert [word["word"] for word in heard] == [word["word"] for word in spoken]
    gaps = [np.diff([word["t"] for word in words]) for words in (heard, spoken)]
    assert gaps[0] == pytest.approx(gaps[1], abs=0.25)
    before = [b.samples for b in open_media(microphone, 0.0).sound() if b.t < heard[0]["t"] - 1]
    spectrum = np.abs(np.fft.rfft(np.concatenate(before)))
    assert spectrum.argmax() / len(spectrum) * SAMPLE_RATE / 2 == pytest.approx(1047, abs=20)


def test_no_message_is_lost_while_portaudio_starts(pulse):
    script = """
import threading, time
from referee import console
from referee.devices.loudspeaker import _load
looking = threading.Thread(target=lambda: [_load(afresh=True) for _ in range(3)])
looking.start()
count = 0
while looking.is_alive():
    console.note("message")
    count += 1
    time.sleep(0.001)
print(count)
"""
    options = {"capture_output": True, "text": True, "cwd": ROOT, "env": os.environ | pulse}
    done = subprocess.run([sys.executable, "-c", script], **options)
    assert done.stderr.count("message") == int(done.stdout) > 0


def test_a_new_microphone_is_found_and_heard_while_another_is_open(pulse, monkeypatch, tmp_path):
    alsa = Path(shutil.copy(pulse["ALSA_CONFIG_PATH"], tmp_path))
    for name, value in (pulse | {"ALSA_CONFIG_PATH": str(alsa)}).items():
        monkeypatch.setenv(name, value)
    with closing(Microphone("", lambda *_: None)) as first:
        until(lambda: first.has_delivered)
        assert [each.id for each in list_microphones()] == ["default"]
        alsa.write_text(alsa.read_text() + "pcm.headset { type pulse }\n")
        assert {each.id for each in list_microphones()} == {"default", "headset"}
        with closing(Microphone("head", lambda *_: None)) as second:
            until(lambda: second.has_delivered)


def test_the_doctor_passes_what_works_and_finds_a_silent_microphone(pulse):
    status, findings = doctor("--camera", DEMO_FILM, "--mic", "", env=pulse)
    assert "1280 x 720" in findings["camera"]["message"]
    assert (findings["camera"]["ok"], findings["loudspeaker"]["ok"]) == (True, True)
    assert (status, "Unmute" in findings["microphone"]["message"]) == (1, True)


def test_the_doctor_names_the_mend_for_each_fault(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    env = {"PYTHONPATH": str(tmp_path), "REFEREE_CACHE": str(tmp_path / "no models")}
    status, findings = doctor("--camera", "99", env=env)
    mends = {
        "camera": "Plug",
        "microphone": "PortAudio",
        "loudspeaker": "PortAudio",
        "models": "referee models",
    }
    assert status == 1
    for check, mend in mends.items():
        assert not findings[check]["ok"]
        assert mend in findings[check]["message"]
