import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audio.lexicon import LANGUAGES, lexicon_for, spoken_forms
from audio.lexicon.spelling import fold, words_of
from engine.taboo.cards import Breach, Card

SNOWMAN = Card("snowman", ("winter", "build", "carrot", "television", "foot"))
UNRELATED = {
    "en": "being doe cans saw-horse U.S. beat together carrot hat tin-can Isle-of-Man upstairs",
    "pt": "comer parar Pará nadar São-Paulo nó agente sol dom casar ser-mitológico pé-de-moleque",
}


def test_a_breach_names_what_was_heard_and_the_entry_as_written():
    card = Card("Ice Cream", ("Cone",))
    assert lexicon_for("en").breach(["an", "ice", "cream"], card) == Breach(
        "ice cream", "Ice Cream", "word"
    )


def test_a_banned_phrase_has_no_entry():
    breach = lexicon_for("en").breach(["it", "rhymes", "with"], SNOWMAN)
    assert breach == Breach("rhymes with", None, "phrase")


def test_only_the_newest_word_is_judged():
    assert lexicon_for("en").breach(["winter", "is", "cold"], SNOWMAN) is None
    assert lexicon_for("en").breach(["sounds", "like", "fun"], SNOWMAN) is None


def test_the_strongest_rule_wins():
    card = Card("snowman", ("snowing", "snow"))
    assert lexicon_for("en").breach(["snow"], card) == Breach("snow", "snow", "word")


def test_a_gloss_is_free():
    card = Card("Mercury (planet)", ())
    assert lexicon_for("en").breach(["planet"], card) is None
    assert lexicon_for("en").is_guess(["mercury"], card)


@pytest.mark.parametrize(
    ("language", "said", "target", "is_guess"),
    [
        ("en", "is it a snowman", "snowman", True),
        ("en", "snow men", "snowman", True),
        ("en", "swam", "swimming", True),
        ("en", "statue liberty", "Statue of Liberty", True),
        ("en", "lord of rings", "The Lord of the Rings", True),
        ("en", "beatles", "The Beatles", True),
        ("en", "gave up", "give up", True),
        ("en", "twenty one", "21", True),
        ("en", "couch", "sofa/couch", True),
        ("en", "snow", "snowman", False),
        ("en", "25", "125", False),
        ("en", "football", "foot", False),
        ("en", "teach", "teacher", False),
        ("en", "liberty statue", "Statue of Liberty", False),
        ("en", "statue liberty of", "Statue of Liberty", False),
        ("en", "shirt", "T-shirt", False),
        ("en", "give", "give up", False),
        ("en", "who", "The Who", False),
        ("en", "snowman no", "snowman", False),
        ("pt", "gatas", "gato", True),
        ("pt", "comê-lo", "comer", True),
        ("pt", "pães queijo", "pão de queijo", True),
        ("pt", "mini saia", "minissaia", True),
        ("pt", "guarda-chuva", "chuva", False),
        ("pt", "paulo", "São Paulo", False),
        ("pt", "bola", "bolo", False),
        ("pt", "como", "comer", False),
    ],
)
def test_a_guess_is_the_whole_target(language, said, target, is_guess):
    assert lexicon_for(language).is_guess(said.split(), Card(target, ())) is is_guess


def test_a_forbidden_word_is_no_guess_of_its_own_inflection():
    assert not lexicon_for("pt").is_guess(["menina"], Card("menino", ("menina",)))


@pytest.mark.parametrize(
    ("entry", "forms"),
    [
        ("Pão de Queijo", ["Pão de Queijo"]),
        ("Left / Right", ["Left", "Right"]),
        ("(ice) hockey", ["hockey", "ice hockey"]),
        ("shoe(s)", ["shoe", "shoes"]),
        ("aluno(a)", ["aluno", "aluna"]),
        ("professor/a", ["professor", "professora"]),
        ("AC/DC", ["AC DC"]),
        ("24/7", ["24/7"]),
        (" ?! ", []),
    ],
)
def test_spoken_forms(entry, forms):
    assert spoken_forms(entry) == forms


def test_folding_drops_case_and_accents():
    assert fold("Coração É") == "coracao e"


def test_known_and_small_words():
    english, portuguese = lexicon_for("en"), lexicon_for("pt")
    assert all(map(english.is_known, ["Carrots", "london", "dog's", "ice-cream"]))
    assert all(map(portuguese.is_known, ["coração", "coracao", "guarda-chuva", "comê-lo"]))
    assert not any(map(english.is_known, ["", "blorft"]))
    assert english.is_small("The") and portuguese.is_small("de")
    assert not english.is_small("cat") and not portuguese.is_small("pé")


def test_other_languages_get_the_plain_rules():
    card = Card("maison", ("pomme de terre",))
    assert lexicon_for("fr").breach(["maisons"], card).rule == "form"
    assert lexicon_for("fr").breach(["terre"], card).rule == "part"
    assert lexicon_for("fr").breach(["de"], card) is None
    assert lexicon_for("xx").breach(["maison"], card).rule == "word"
    assert lexicon_for("pt-BR").breach(["gatinho"], Card("gato", ())).rule == "form"


@pytest.mark.parametrize("language", LANGUAGES)
@settings(deadline=None, derandomize=True)
@given(entry=st.text(max_size=12) | st.text("aeé1s -'.&/()", max_size=12))
def test_any_entry_said_as_written_is_the_word(language, entry):
    lexicon, card = lexicon_for(language), Card(entry, ("",))
    assert lexicon.breach([], card) is None
    for form in spoken_forms(entry):
        said = words_of(form)
        if said:
            assert lexicon.breach(said, card).rule == "word"
            assert lexicon.is_guess(said, card)


@pytest.mark.parametrize("language", LANGUAGES)
def test_real_talk_leaves_lookalike_entries_alone(language, real_data):
    card = Card("xylophone", tuple(UNRELATED[language].split()))
    with (real_data / "audio" / language / "transcripts.tsv").open(encoding="utf-8") as file:
        talks = [row["text"].lower().split() for row in csv.DictReader(file, delimiter="\t")]
    breaches = [
        breach
        for words in talks
        for end in range(1, len(words) + 1)
        if (breach := lexicon_for(language).breach(words[:end][-6:], card))
    ]
    assert talks
    assert [hit for hit in breaches if fold(hit.heard) not in fold(hit.word).split("-")] == []
