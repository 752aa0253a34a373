import pytest

from audio.backends.whisper.vocabulary import Vocabulary
from models import WHISPER_BASE, fetch


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(fetch(WHISPER_BASE))


@pytest.mark.parametrize("text", [" cat", " Käse", " coração", " 치즈", " o'clock", "..."])
def test_a_word_reads_back_as_it_was_spelt(vocabulary, text):
    assert vocabulary.read(vocabulary.spell(text)) == text


def test_a_common_word_is_one_token_and_the_opening_tokens_are_no_text(vocabulary):
    (cat,) = vocabulary.spell(" cat")
    assert vocabulary.read([*vocabulary.opening("en"), cat]) == " cat"
