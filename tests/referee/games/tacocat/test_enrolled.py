"""A table's own chant is followed from its takes to a judged game."""

import pytest

from audio.backends.keywords.enrolment import TAKES_A_WORD, ChantEnrolment
from audio.samples import as_wav
from engine.tacocat import Edition
from referee.errors import BadInput
from referee.games.tacocat.live.enrolled_chants import EnrolledChants
from tests.chanting import OWN_CHANT, spoken

EDITION = Edition("Ours", OWN_CHANT, OWN_CHANT)
TABLE = f"""game = "tacocat"
players = ["Ana", "Ben"]
language = "es"
edition.chant = {list(OWN_CHANT)}
"""
GAME = (*OWN_CHANT, OWN_CHANT[0], OWN_CHANT[2])


@pytest.fixture(scope="module")
def enrolment():
    """A stranger's word slips in, and someone says the first word too often."""
    first, *others = ([word] * TAKES_A_WORD for word in OWN_CHANT)
    enrolment = ChantEnrolment(OWN_CHANT)
    enrolment.add(spoken(["cheese", *first, *first, *others[0], *others[1]]))
    return enrolment


@pytest.fixture
def game(tmp_path, enrolment):
    """It is played by someone who did not enrol it."""
    EnrolledChants(tmp_path / "chants").keep(EDITION, enrolment.takes)
    (tmp_path / "table.toml").write_text(f'{TABLE}enrolled = "chants/Ours"')
    (tmp_path / "game.wav").write_bytes(as_wav(spoken(GAME, seats=[2], take=1)))
    return tmp_path / "game.wav"


def words(run):
    return tuple(line["word"] for line in run.of("word"))


def test_only_takes_of_the_word_that_was_asked_for_are_kept(enrolment):
    assert enrolment.wanted is None
    assert [len(enrolment.takes[word]) for word in OWN_CHANT] == [TAKES_A_WORD] * len(OWN_CHANT)


def test_an_enrolled_chant_is_judged_and_its_recording_holds_the_takes(referee, game, tmp_path):
    run = referee("judge", game, "--json", "--out", "saved")
    assert words(run) == GAME
    assert [ruling["reason"] for ruling in run.rulings] == ["wrong_word"]
    EnrolledChants(tmp_path / "chants").forget(EDITION)
    again = referee("judge", "saved", "--json")
    assert (words(again), again.err) == (GAME, "")


def test_a_damaged_take_is_named_and_left_out(referee, game, tmp_path):
    (tmp_path / "chants" / "Ours" / OWN_CHANT[0] / "1.wav").write_bytes(b"RIFF")
    run = referee("observe", game, "--json")
    assert words(run) == GAME
    assert "1.wav" in run.err and "left out" in run.err


def test_a_chant_that_is_not_enrolled_is_heard_by_its_spelling(referee, game, tmp_path):
    (tmp_path / "table.toml").write_text(TABLE.replace('"es"', '"es-MX"'))
    run = referee("observe", game, "--json")
    assert set(words(run)) == set(OWN_CHANT)
    assert "heard by its spelling" in run.err


@pytest.mark.parametrize(
    ("line", "cause"), [('enrolled = "gone"', "does not exist"), ('speech = "vosc"', "vosk")]
)
def test_a_wrong_setting_is_bad_input(referee, game, tmp_path, line, cause):
    (tmp_path / "table.toml").write_text(TABLE + line)
    run = referee("judge", game)
    assert run.status == 2 and cause in run.err


def test_takes_that_cannot_be_written_do_not_cost_the_earlier_ones(tmp_path, enrolment):
    chants = EnrolledChants(tmp_path)
    chants.keep(EDITION, enrolment.takes)
    with pytest.raises(BadInput, match="cannot be written"):
        chants.keep(EDITION, {300 * "x": next(iter(enrolment.takes.values()))})
    assert chants.has(EDITION)
