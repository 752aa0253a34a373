"""Four synthesisers speak for training, so that a network cannot lean on the habits of one."""

import functools
import io
import json
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import signal
from scipy.io import wavfile

from audio.samples import SAMPLE_RATE
from models import HubSource, Model, ModelFile, fetch
from models.runtime.onnx import Session, open_session
from simulator.common.arrays import Floats
from simulator.sound import kokoro
from simulator.sound.voices import ENDS_IN_CONSONANT, end_on_consonant, trim

# Neither the voices kept for tuning and reports, nor em_alex, who is pm_alex in Spanish.
_AMERICAN = (
    "af_alloy", "af_aoede", "af_heart", "af_jessica", "af_nicole", "af_river", "am_echo",
    "am_fenrir", "am_onyx", "am_puck", "am_santa",
)  # fmt: skip
_OTHERS = (
    "ef_dora", "em_santa", "ff_siwis", "hf_alpha", "hm_omega", "jf_alpha", "jf_gongitsune",
    "jf_nezumi", "jf_tebukuro", "jm_kumo", "pf_dora", "pm_santa", "zf_xiaobei", "zf_xiaoni",
    "zf_xiaoxiao", "zf_xiaoyi", "zm_yunjian", "zm_yunxi", "zm_yunxia", "zm_yunyang",
)  # fmt: skip
KOKORO_VOICES = (*_AMERICAN, *_OTHERS)
_FLITE_VOICES = ("kal16", "awb", "rms", "slt")
_ESPEAK_VARIANTS = ("m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt3")
_ENGLISH_ACCENTS = ("en-us", "en-us", "en-gb", "en-gb-x-rp", "en-gb-scotland", "en-029")
# Kokoro writes some sounds with one letter of its own.
_SPELT_OUT = str.maketrans({"O": "oʊ", "Q": "əʊ", "A": "e\u026a", "ʧ": "tʃ", "ʦ": "ts"})

PIPER = Model(
    name="piper",
    purpose="speaks for training",
    licence="MIT, from public-domain recordings",
    source=HubSource("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413"),
    files=(
        ModelFile(
            "en/en_US/john/medium/en_US-john-medium.onnx",
            63_531_379,
            "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
        ),
        ModelFile(
            "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
            63_531_379,
            "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        ),
        ModelFile(
            "en/en_US/john/medium/en_US-john-medium.onnx.json",
            4965,
            "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
        ),
    ),
)


@dataclass(frozen=True)
class SpeechPrompt:
    """A prompt is something to say. Without `phonemes`, espeak-ng's reading of the text is used."""

    text: str
    language: str = "en"
    phonemes: str | None = None

    def sounds(self, rng: np.random.Generator) -> str:
        if self.phonemes:
            return self.phonemes
        spelt = _run("espeak-ng", "-q", "--ipa", "-v", self.accent(rng), self.text)
        return " ".join(spelt.decode().split())

    def accent(self, rng: np.random.Generator) -> str:
        return str(rng.choice(_ENGLISH_ACCENTS)) if self.language == "en" else self.language


def by_kokoro(line: SpeechPrompt, rng: np.random.Generator) -> Floats:
    """Each take has a new voice: a blend of two, in timbre and in manner."""
    first, second = (
        kokoro.styles_of(str(rng.choice(_AMERICAN if rng.random() < 0.55 else _OTHERS)))
        for _ in range(2)
    )
    shares = np.repeat(rng.uniform(-0.25, 0.5, 2), kokoro.STYLE_WIDTH // 2)
    text = line.sounds(rng) + _closing_mark(rng)
    sound = trim(kokoro.synthesise(text, first + shares * (second - first), rng.uniform(0.9, 1.45)))
    if line.text in ENDS_IN_CONSONANT and rng.random() < 0.4:
        sound = end_on_consonant(sound, line.text[-1] == "t")
    return _resampled(sound, kokoro.SAMPLE_RATE_HZ)


def by_piper(line: SpeechPrompt, rng: np.random.Generator) -> Floats:
    sessions, settings = _piper()
    numbers = settings["phoneme_id_map"]
    text = line.sounds(rng).translate(_SPELT_OUT) + _closing_mark(rng)
    spaced = "^_" + "".join(f"{sound}_" for sound in text if sound in numbers) + "$"
    inputs = {
        "input": np.array([[numbers[sound][0] for sound in spaced]], np.int64),
        "input_lengths": np.array([len(spaced)], np.int64),
        # How much the voice wavers, how slow it is, and how much its timing wavers.
        "scales": rng.uniform((0.3, 0.75, 0.3), (0.8, 1.25, 0.9)).astype(np.float32),
    }
    sound = sessions[rng.integers(len(sessions))].run(None, inputs)[0].ravel()
    return _resampled(trim(sound), settings["audio"]["sample_rate"])


def by_espeak(line: SpeechPrompt, rng: np.random.Generator) -> Floats:
    voice = f"{line.accent(rng)}+{rng.choice(_ESPEAK_VARIANTS)}"
    manner = ("-s", str(rng.integers(130, 210)), "-p", str(rng.integers(25, 85)))
    text = line.text + _closing_mark(rng)
    return _from_wav(_run("espeak-ng", "--stdout", "-v", voice, *manner, text))


def by_flite(line: SpeechPrompt, rng: np.random.Generator) -> Floats:
    """Speak with Flite, which knows only English. Other languages go to espeak-ng."""
    if line.language != "en":
        return by_espeak(line, rng)
    manner = ["--setf", f"duration_stretch={rng.uniform(0.75, 1.2):.2f}"]
    manner += ["--setf", f"f0_shift={rng.uniform(0.85, 1.7):.2f}"]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "said.wav"
        voice = str(rng.choice(_FLITE_VOICES))
        _run("flite", "-voice", voice, *manner, "-t", line.text, "-o", str(file))
        return _from_wav(file.read_bytes())


SYNTHESISERS: Mapping[str, Callable[[SpeechPrompt, np.random.Generator], Floats]] = {
    "kokoro": by_kokoro,
    "piper": by_piper,
    "espeak": by_espeak,
    "flite": by_flite,
}


def _closing_mark(rng: np.random.Generator) -> str:
    return str(rng.choice([".", "!", "!", ".", ",", "?", ""]))


def _run(*command: str) -> bytes:
    return subprocess.run(command, capture_output=True, check=True).stdout


def _from_wav(wav: bytes) -> Floats:
    rate, samples = wavfile.read(io.BytesIO(wav))
    return _resampled(trim(samples.astype(np.float32)), rate)


def _resampled(sound: Floats, rate: int) -> Floats:
    return np.asarray(signal.resample_poly(sound, SAMPLE_RATE, rate), np.float32)


@functools.cache
def _piper() -> tuple[list[Session], dict[str, Any]]:
    *voices, settings = (fetch(PIPER) / file.name for file in PIPER.files)
    return [open_session(voice) for voice in voices], json.loads(settings.read_bytes())
