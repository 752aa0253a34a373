"""Words count as they are spoken, however they are written."""

import pytest

from audio.lexicon import lexicon_for
from engine.taboo.cards import Card


def pairs(language, text):
    return [(language, *pair.strip().split("/")) for pair in text.split(";")]


def is_guess(language, said, target, *forbidden):
    return lexicon_for(language).is_guess(said.split(), Card(target, forbidden))


def breach(language, said, *entries):
    return lexicon_for(language).breach(said.split(), Card(entries[0], entries[1:]))


@pytest.mark.parametrize(
    ("language", "said", "target"),
    [
        *pairs("en", "wall st/Wall Street; wall street/Wall St.; general custer/Gen. Custer"),
        *pairs("en", "mt everest/Mount Everest; martin luther king junior/Martin Luther King Jr."),
        *pairs("en", "henry the 5th/Henry V; rocky four/Rocky IV; world war two/WWII"),
        *pairs("en", "a hundred and one dalmatians/101 Dalmatians; double oh seven/007"),
        *pairs("en", "r two d two/R2-D2; fifty percent/50%; 50%/percent; the eighties/1980s"),
        *pairs("en", "2,000/two thousand; three point one four/3.14; colors/colour"),
        *pairs("en", "flower/flour; night/knight; whale/wail; dark night/The Dark Knight"),
        *pairs("en", "is it a dog/dog; big dog/dog; cat dog/dog; the moon/moon; hot dog/hotdog"),
        *pairs("en", "7 11/7-11; 20 1/21; 19 84/1984"),
        *pairs("en", "albert einstein/Einstein; ice hockey/(ice) hockey"),
        *pairs("pt", "senhor dos anéis/Sr. dos Anéis; dom pedro segundo/D. Pedro II"),
        *pairs("pt", "século vinte/século XX; primeiro de abril/1º de abril; cem por cento/100%"),
        *pairs("pt", "três vírgula cinco/3,5; neymar júnior/Neymar Jr.; sela/cela; avião/aviao"),
        *pairs("pt", "irmã/irma; romãs/romã; um cachorro/cachorro; gato cachorro/cachorro"),
        *pairs("vi", "hai mươi/20; người tuyết/nguoi tuyet; đường/duong; hoà/hòa"),
        *pairs("de", "doktor who/Dr. Who; zwanzig/20"),
        *pairs("fr", "madame bovary/Mme Bovary; cafe/café"),
    ],
)
def test_it_is_the_target(language, said, target):
    assert is_guess(language, said, target)


@pytest.mark.parametrize(
    ("language", "said", "target"),
    [
        *pairs("en", "200/hundred; 50/50%; 35/3.5; no one/number one"),
        *pairs("en", "i/eye; born/barn; eat/wheat; known/none; ceo/chief executive officer"),
        *pairs("pt", "pais/país; bebe/bebê; caça/casa"),
        *pairs("vi", "cho/chó; cái ghê/cái ghế"),
        *pairs("de", "schon/schön"),
        *pairs("es", "ano/año"),
    ],
)
def test_it_is_not_the_target(language, said, target):
    assert not is_guess(language, said, target)


@pytest.mark.parametrize(
    ("language", "said", "target"),
    [
        *pairs("en", "hot dog/dog; a hot-dog/dog; hot dogs/dog; dog house/dog; fire truck/fire"),
        *pairs("en", "fire truck/truck; polar bear/bear; ice cream cone/ice cream; sea horse/sea"),
        *pairs("pt", "cachorro quente/cachorro; cachorro-quente/cachorro; gira sol/sol"),
        *pairs("pt", "cachorros quentes/cachorro; pão de queijo/pão; pão de queijo/queijo"),
    ],
)
def test_a_compound_that_holds_the_target_is_no_guess(language, said, target):
    assert lexicon_for(language).is_compound(said.split(), Card(target, ()))
    assert not is_guess(language, said, target)


@pytest.mark.parametrize(
    ("language", "said", "target"),
    [
        *pairs("en", "cat dog horse/dog; dog yes/dog; car pet/car; hot dog/hot dog; hot dog/cat"),
        *pairs("pt", "cachorro grande/cachorro; cachorro quente/cachorro-quente"),
    ],
)
def test_other_words_after_the_target_make_no_compound(language, said, target):
    assert not lexicon_for(language).is_compound(said.split(), Card(target, ()))


@pytest.mark.parametrize(
    ("language", "said", "entry"),
    [*pairs("en", "flower/flour; red/read"), *pairs("pt", "conserto/concerto; mau/mal")],
)
def test_a_word_that_only_sounds_like_an_entry_is_no_sure_slip(language, said, entry):
    assert not breach(language, said, entry).is_sure
    assert breach(language, said, entry, said).is_sure


@pytest.mark.parametrize(
    ("language", "said", "entry"),
    [
        *pairs("pt", "roma/romã; ana/anã; tita/titã; forca/força; peca/peça"),
        *pairs("en", "1 2/12; 10 0/100; street/St. Patrick; saint/Wall St.; doctor/Rodeo Dr."),
        *pairs("en", "st/street"),
    ],
)
def test_a_near_miss_is_no_sure_slip_and_no_guess(language, said, entry):
    found = breach(language, said, entry)
    assert not (found and found.is_sure)
    assert not is_guess(language, said, entry)


def test_the_rest_of_a_card_shows_whether_it_was_typed_with_accents():
    assert breach("pt", "país", "família", "pais") is None
    assert breach("pt", "países", "família", "pais") is None
    assert breach("pt", "país", "nacao", "pais").is_sure
    assert not breach("pt", "país", "mapa", "pais").is_sure
    assert is_guess("pt", "maçã", "maca", "limao")
    assert not is_guess("pt", "maçã", "maca", "ambulância")
    assert breach("vi", "chó", "cho", "tặng") is None


@pytest.mark.parametrize("language", ["en", "pt", "ja", "xx"])
@pytest.mark.parametrize(
    "word", ["9" * 5000, "1.2.3", "0.0", "$", "$0.00", "1,5th", "٣", "²", "0th"]
)
def test_an_odd_number_is_at_least_itself(language, word):
    assert is_guess(language, f"xylophone {word}", f"xylophone {word}")
