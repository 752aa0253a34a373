import tracemalloc

import ctranslate2.specs  # noqa: F401 (so that its own memory is not counted)

from audio.backends.whisper import conversion
from models import WHISPER_BASE, fetch


def test_converting_whisper_keeps_no_spare_copy_of_its_weights(tmp_path, monkeypatch):
    """One more copy takes the first game of Taboo past 1 GB."""
    source = fetch(WHISPER_BASE)
    monkeypatch.setattr(conversion, "fetch", lambda _: source)
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path))
    tracemalloc.start()
    try:
        folder = conversion.converted(WHISPER_BASE)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (folder / "model.bin").stat().st_size > WHISPER_BASE.size / 5
    assert peak < 1.5 * WHISPER_BASE.size
