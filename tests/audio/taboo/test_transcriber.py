"""These tests cover what Whisper makes of one clip."""

from pathlib import Path

import numpy as np
import pytest

from audio.backends.whisper.decoding import _loop_length
from audio.backends.whisper.timing import first_positions
from audio.backends.whisper.transcriber import _OUTER_MARKS, Transcriber
from audio.samples import SAMPLE_RATE
from bench.common.real_samples import read_sound

FIXTURE = Path(__file__).parents[3] / "recordings" / "taboo-en" / "sound-1.mkv"
CLUE = "this is a place in the middle of town"


@pytest.fixture(scope="module")
def clue():
    return read_sound(FIXTURE)[round(16.7 * SAMPLE_RATE) : round(19.4 * SAMPLE_RATE)]


@pytest.fixture(scope="module")
def transcript(clue):
    return Transcriber("en").transcribe(clue)


def text_of(transcript):
    return " ".join(word.text for word in transcript.words)


def test_words_follow_each_other_in_time(transcript):
    assert text_of(transcript) == CLUE
    times = [t for word in transcript.words for t in (word.start, word.end)]
    assert times == sorted(times)
    assert 0.2 < transcript.words[CLUE.split().index("middle")].start - times[6] < 0.9


def test_a_draft_puts_no_words_in_whispers_mouth(clue, transcript):
    for draft in (transcript.tokens[::-1], (*transcript.tokens[:3], 6355, *transcript.tokens)):
        assert text_of(Transcriber("en").transcribe(clue, draft)) == CLUE


def test_the_sound_decides_between_words_that_are_alike(transcript):
    found = transcript.log_chances(("middle", "muddle", "mid", "volcano"), least=-3)
    assert found == {(CLUE.split().index("middle"), "middle"): pytest.approx(0, abs=0.2)}


def test_a_sentence_leads_to_some_words_unheard(transcript):
    place = CLUE.split().index("middle")
    usual, odd = transcript.unheard_log_chances([(place, "middle"), (place, "muddle")])
    assert usual > odd + 3


@pytest.mark.parametrize("word", ["$20", "50%", "R$", "1,000", "don't"])
def test_a_word_keeps_its_signs(word):
    assert _OUTER_MARKS.sub("", f' "{word}",') == word


@pytest.mark.parametrize(
    ("tokens", "length"), [((1, 2, 2, 2), 1), ((1, 2, 3, 2, 3, 2, 3), 2), ((1, 2, 2, 3), 0)]
)
def test_a_loop_is_noticed_at_its_third_round(tokens, length):
    assert _loop_length(tokens) == length


def test_a_token_begins_where_the_attention_moves_to_it():
    attention = np.repeat(np.eye(3, dtype=np.float32), (10, 25, 15), axis=1)
    assert first_positions(attention[None]) == [0, 10, 35]
