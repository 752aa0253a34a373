"""These tests run the real Vosk library with its Korean model, and check the chant's engine."""

import shutil
from itertools import pairwise
from types import SimpleNamespace

import pytest

from audio.backends import choice
from audio.backends.choice import choose_engine
from audio.backends.clips import ClipReading
from audio.backends.self_test.chant import SLOT_SECONDS, ChantTest
from audio.backends.vosk.engine import VoskEngine
from audio.backends.vosk.grammar import ChantOrName
from audio.samples import as_wav
from audio.speech import ExpectedWords, UnsupportedChant
from audio.thresholds.chant import SURE_CONFIDENCE
from models import cache_folder
from models.vosk import vosk_folder
from simulator.scripts.acts import CHANT
from tests.audio.conftest import KOREAN_CHANT
from tests.local_server import local_server
from tests.referee.conftest import referee

__all__ = ["referee"]
ANY_WORD = ExpectedWords((), lambda word: False)


@pytest.fixture(scope="module")
def engine(korean_folder):
    return VoskEngine(korean_folder, "ko")


def chosen(words, language, wanted="auto", enrolled=None):
    warnings = []
    return choose_engine(words, language, wanted, enrolled or {}, warnings.append).name, warnings


def test_a_word_outside_the_vocabulary_is_named_and_not_dropped(engine):
    with pytest.raises(UnsupportedChant, match="qwrtz"):
        engine.listen(["치즈", "qwrtz"], "ko")


def test_a_special_cards_name_is_only_suggested_and_an_unknown_one_is_left_out(
    engine, korean_speech
):
    name, *chant = KOREAN_CHANT
    listener = engine.listen(chant, "ko", [name, "qwrtz", " "])
    heard = listener.add(korean_speech.sound) + listener.finish()
    assert tuple(each.word for each in heard) == korean_speech.slots
    assert [each.word for each in heard if each.confidence < SURE_CONFIDENCE] == [name]


def test_a_name_that_vosk_doubts_leaves_the_chant_word_standing():
    def hearing(*reading):
        return SimpleNamespace(recognise=lambda _: ClipReading(*reading))

    recogniser = ChantOrName(hearing("goat", 1.0), hearing("gorilla", 0.7), ["gorilla"])
    assert recogniser.recognise(None) == ClipReading("goat", 1.0)


def test_dictation_gives_vosks_own_times(engine, korean_speech):
    dictation = engine.take_dictation()
    dictation.add(korean_speech.sound)
    heard = dictation.listen(ANY_WORD, is_last=True)
    assert heard[0].start == pytest.approx(0.2, abs=0.2)
    assert heard[-1].end == pytest.approx(6.3, abs=0.4)
    assert [each.start for each in heard] == sorted(each.start for each in heard)


def test_each_sound_is_told_once_at_its_own_time_through_many_decodings(engine, korean_speech):
    dictation, sound, heard = engine.take_dictation(), korean_speech.sound, []
    for start in range(0, len(sound), 800):
        dictation.add(sound[start : start + 800])
        heard += dictation.listen(ExpectedWords((), lambda word: True))
    assert all(one.end <= other.start + 0.05 for one, other in pairwise(heard))
    # The model takes some of these words for several.
    starts = {int(each.start / SLOT_SECONDS): each.start for each in reversed(heard)}
    spoken = {slot: slot * SLOT_SECONDS + 0.2 for slot in range(len(korean_speech.slots))}
    assert starts == pytest.approx(spoken, abs=0.15)


def test_a_users_zip_is_taken_in_passes_its_test_and_referees_a_game(
    own_cache, korean_zip, korean_speech, referee, tmp_path, monkeypatch
):
    monkeypatch.setattr(ChantTest, "bundled", {"ko": korean_speech}.get)
    monkeypatch.setattr(choice, "seems_cached", lambda _: False)
    (line,) = referee("models", "--vosk", korean_zip, "--language", "ko", "--json").lines
    assert line["self_test"] == {"chant": {"vosk": 1.0, "whisper": None}, "taboo": None}
    assert line["listens"] == {"chant": "vosk", "taboo": "whisper"}

    monkeypatch.setattr(ChantTest, "score", lambda *_: pytest.fail("the marks were not kept"))
    monkeypatch.setattr(choice, "WhisperEngine", lambda *_: pytest.fail("Vosk was passed over"))
    chant = ", ".join(f'"{word}"' for word in KOREAN_CHANT)
    table = f'game = "tacocat"\nlanguage = "ko"\nplayers = ["A", "B"]\nedition.chant = [{chant}]'
    (tmp_path / "table.toml").write_text(table, encoding="utf-8")
    (tmp_path / "game.wav").write_bytes(as_wav(korean_speech.sound))
    run = referee("judge", "game.wav", "--json")
    assert tuple(word["word"] for word in run.of("word")) == korean_speech.slots
    assert (run.rulings[0]["player"], run.rulings[0]["reason"]) == ("A", "wrong_word")
    assert run.err == ""


def test_a_model_that_fails_the_test_is_not_the_default(own_cache, korean_folder):
    vosk_folder("en").symlink_to(korean_folder)
    assert chosen(CHANT, "en") == ("whisper", [])
    marks = choice.chant_marks("en")
    assert marks.vosk < 0.5 < 0.85 < marks.whisper


def test_with_no_self_test_vosk_listens_only_when_asked_and_able(own_cache, korean_folder):
    vosk_folder("ko").symlink_to(korean_folder)
    assert chosen(list(KOREAN_CHANT), "ko") == ("whisper", [])
    assert chosen(list(KOREAN_CHANT), "ko", "vosk") == ("vosk", [])
    name, (warning,) = chosen(["치즈", "qwrtz"], "ko", "vosk")
    assert name == "whisper" and "qwrtz" in warning
    name, (warning,) = chosen(CHANT, "en", "vosk")
    assert name == "whisper" and "no Vosk model" in warning


def test_a_damaged_model_is_refused(own_cache, korean_folder, referee, tmp_path):
    damaged = tmp_path / "vosk-model-small-en-us-0.15"
    shutil.copytree(korean_folder, damaged, ignore=shutil.ignore_patterns("*.fst"))
    (damaged / "graph" / "HCLr.fst").write_bytes(b"cut off")
    run = referee("models", "--vosk", damaged)
    (message,) = run.err.splitlines()
    assert run.status == 2 and "may be damaged" in message
    assert not vosk_folder("en").exists()


def test_when_vosks_site_is_down_it_is_asked_once_and_all_is_well(own_cache, referee, monkeypatch):
    with local_server() as site:
        site.hangs_up = True
        monkeypatch.setenv("REFEREE_VOSK_SITE", site.url)
        run = referee("models", "--json")
        assert chosen(CHANT, "en") == ("whisper", [])
    assert (run.status, len(site.requests)) == (0, 1)
    assert "Whisper listens instead" in run.err
    assert [line["model"] for line in run.lines if not line["cached"]] == ["vosk-en", "vosk-pt"]
    assert list(cache_folder().glob("vosk-*/")) == []
