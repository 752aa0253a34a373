"""These tests check each job's self-test, and the choice of engine that follows from its marks."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

from audio.backends import choice as chant_choice
from audio.backends.self_test import marks as marks_module
from audio.backends.self_test.chant import ChantTest
from audio.backends.self_test.marks import Marks, kept_marks, winner
from audio.backends.self_test.sentences import SentenceTest, Utterance
from audio.dictation import choice
from audio.lexicon import LANGUAGES, lexicon_for
from audio.samples import SAMPLE_RATE
from audio.speech import HeardWord
from engine.taboo.cards import Card
from models import VOICE_FINDER, WHISPER_BASE, ModelError, cache_folder, files
from models.vosk import vosk_folder
from referee.cli.commands import doctor
from simulator.scripts.acts import CHANT
from tests.referee.conftest import referee

__all__ = ["referee"]


class Parrot:
    """It reports the `words` of each utterance at the very end, so that all of them are late."""

    name = "parrot"

    def __init__(self, test, words, confidence=0.9):
        self.heard = [
            HeardWord(each.start, each.end, word, confidence)
            for each in test.utterances
            for word in words(each)
        ]

    def add(self, samples):
        pass

    def listen(self, expected, is_last=False):
        return self.heard if is_last else []


@pytest.fixture
def engines(own_cache, monkeypatch):
    """English has a toy Vosk. Returns the marks that each job's test gives to each engine."""
    marks = {"chant": {"vosk": 0.96, "whisper": 0.96}, "taboo": {"vosk": 0.8, "whisper": 0.83}}
    vosk = SimpleNamespace(name="vosk", listen=lambda *_: None, take_dictation=lambda: vosk)
    vosk_folder("en").mkdir()
    # The command comes first, or on its first import it would keep the stand-in for good.
    monkeypatch.setattr("referee.cli.commands.models.load_vosk", lambda *_: vosk)
    monkeypatch.setattr(chant_choice, "load_vosk", lambda *_: vosk)
    monkeypatch.setattr(chant_choice, "WhisperEngine", lambda *_: SimpleNamespace(name="whisper"))
    monkeypatch.setattr(choice, "_whisper", lambda _: SimpleNamespace(name="whisper"))
    monkeypatch.setattr(ChantTest, "score", lambda _, engine: marks["chant"][engine.name])
    monkeypatch.setattr(SentenceTest, "score", lambda _, engine, *__: marks["taboo"][engine.name])
    return marks


def listeners(wanted="auto", language="en"):
    chant = chant_choice.choose_engine(CHANT, language, wanted, {}, pytest.fail)
    return chant.name, choice.choose_dictation(language, wanted, pytest.fail).name


@pytest.mark.parametrize(
    ("marks", "engine"),
    [
        (Marks(0.96, 1.0), "whisper"),
        (Marks(0.92, 0.92), "vosk"),
        (Marks(0.7, 0.5), "vosk"),
        (Marks(-0.1, 0.0), "whisper"),
        (Marks(0.8, None), "vosk"),
        (Marks(0.7, None), "whisper"),
        (None, "whisper"),
    ],
)
def test_the_better_mark_listens_and_vosk_wins_a_tie(marks, engine):
    assert winner(marks) == engine


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_firm_card_word_earns_a_point_if_it_was_said_and_costs_one_if_not(language):
    test = SentenceTest.bundled(language)

    def mark(words, confidence=0.9):
        return test.score(Parrot(test, words, confidence), lexicon_for(language), lambda _: None)

    said = sum(len(each.said) for each in test.utterances)
    unsaid = sum(len(each.card.entries) for each in test.utterances) - said
    assert min(said, unsaid) >= 30
    assert len(test.sound) / SAMPLE_RATE == pytest.approx(test.utterances[-1].end, abs=0.05)
    assert mark(lambda each: [*each.said, *each.said, "zebra"]) == 1
    assert mark(lambda each: each.card.entries) == (said - unsaid) / said
    assert mark(lambda each: each.card.entries, confidence=0.79) == 0


def test_a_homophone_earns_no_point_since_it_would_only_be_suggested():
    spoken = Utterance(0.0, 0.1, Card("flour", ()), frozenset({"flour"}))
    test = SentenceTest(np.zeros(SAMPLE_RATE // 10, np.float32), (spoken,))
    assert test.score(Parrot(test, lambda _: ["flower"]), lexicon_for("en"), lambda _: None) == 0


@pytest.mark.parametrize("language", LANGUAGES)
def test_whisper_finds_card_words_in_the_bundled_sentences(language, own_cache, monkeypatch):
    whole = SentenceTest.bundled(language)
    opening = SentenceTest(whole.sound, whole.utterances[:2])
    deaf = Parrot(opening, lambda _: ())
    monkeypatch.setattr(SentenceTest, "bundled", lambda _: opening)
    monkeypatch.setattr(choice, "open_vosk", lambda _: SimpleNamespace(take_dictation=lambda: deaf))
    marks = choice.taboo_marks(language)
    assert marks.whisper > marks.vosk == 0


def test_each_job_has_its_own_choice_which_a_table_may_override(engines):
    assert listeners() == ("vosk", "whisper")
    assert listeners("vosk") == ("vosk", "vosk")
    assert listeners("whisper") == ("whisper", "whisper")
    engines["chant"]["vosk"], engines["taboo"]["vosk"] = 0.92, 0.83
    assert listeners() == ("vosk", "whisper")
    (vosk_folder("en") / "final.mdl").touch()
    assert listeners() == ("whisper", "vosk")


def test_a_language_with_no_sentences_leaves_taboo_to_whisper(engines):
    vosk_folder("de").mkdir()
    assert listeners(language="de") == ("vosk", "whisper")


@pytest.mark.parametrize("passes", [True, False])
def test_if_whisper_cannot_be_had_vosk_takes_taboo_only_with_a_passing_mark(
    engines, monkeypatch, passes
):
    def offline(_):
        raise ModelError("Cannot fetch it.")

    (cache_folder() / WHISPER_BASE.name).unlink()
    monkeypatch.setattr(choice, "_whisper", offline)
    engines["taboo"]["vosk"], warnings = 0.8 if passes else 0.7, []
    if passes:
        assert choice.choose_dictation("en", "auto", warnings.append).name == "vosk"
        assert warnings[0].startswith("Cannot fetch it. Vosk listens alone")
    else:
        with pytest.raises(ModelError, match="Cannot fetch it"):
            choice.choose_dictation("en", "auto", pytest.fail)


def test_marks_are_kept_until_an_engine_changes(own_cache, tmp_path, monkeypatch):
    def is_tested(mark, has_whisper=True):
        return (
            kept_marks("taboo", "en", lambda: mark, (lambda: 1) if has_whisper else None).vosk
            == mark
        )

    assert (marks_module._PACKAGE / "thresholds" / "dictation.py").is_file()
    (code := tmp_path / "audio" / "thresholds").mkdir(parents=True)
    monkeypatch.setattr(marks_module, "_PACKAGE", code.parent)
    assert is_tested(0.1, has_whisper=False) and not is_tested(0.2, has_whisper=False)
    assert is_tested(0.3) and not is_tested(0.4)
    (code / "dictation.py").write_text("LOOK_EVERY_SECONDS = 1")
    assert is_tested(0.5)
    monkeypatch.setattr(marks_module, "CATALOGUE", [WHISPER_BASE])
    assert is_tested(0.6)
    monkeypatch.setattr(marks_module, "distributions", lambda name: [SimpleNamespace(version="99")])
    assert is_tested(0.7)
    kept = files.own("vosk-en-taboo-marks.json")
    kept.write_text(kept.read_text().replace("0.7", '"good"'))
    assert is_tested(0.8)


def test_the_released_versions_marks_decide_nothing(engines):
    old = json.dumps({"0.3.45 1 2": {"vosk": 1.0, "whisper": 0.0}}).encode()
    files.write("vosk-en-self-test.json", old)
    assert listeners() == ("vosk", "whisper")
    assert files.own("vosk-en-self-test.json").read_bytes() == old


def test_models_and_doctor_show_both_marks_and_who_listens(engines, referee, monkeypatch):
    monkeypatch.setattr(doctor, "_check_devices", lambda _: ())
    monkeypatch.setattr(doctor, "sound_cue", lambda _: None)
    monkeypatch.setattr(doctor, "CATALOGUE", ())
    monkeypatch.setattr("referee.cli.commands.models.CATALOGUE", ())
    for printed in (referee("models", "--list").out, referee("doctor", "--json").out):
        assert "Vosk listens to the chant: Vosk scores 96% and Whisper 96%." in printed
        assert "Whisper listens to Taboo: Vosk scores 80% and Whisper 83%." in printed
        assert "Whisper listens to Taboo: Vosk's model is not here." in printed
    (cache_folder() / VOICE_FINDER.name).unlink()
    assert "the self-test needs voice-finder" in referee("models", "--list").out


def test_the_doctor_names_a_vosk_model_that_does_not_load(own_cache):
    vosk_folder("en").mkdir()
    (fault,) = (each for each in doctor._check_engines() if not each.ok)
    assert str(vosk_folder("en")) in fault.message and "referee models" in fault.message
