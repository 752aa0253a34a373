"""Any file is a deck, or is refused as bad input. A deck reads back from each usual form."""

import csv
import io
import json
import zipfile

import openpyxl
from hypothesis import given
from hypothesis import strategies as st

from audio.lexicon import lexicon_for, spoken_forms
from audio.lexicon.aloud.numbers import EnglishNumberNames, PortugueseNumberNames
from engine.taboo.cards import Card
from referee.errors import BadInput
from referee.games.taboo.decks import deck_json, parse_deck
from tests.referee.games.taboo.decks.reading import DECK, read, written
from tests.referee.parsers.strange import JSON_VALUES, altered, mangled, seeded

HEADER = ["target", "forbidden 1", "forbidden 2", "forbidden 3"]
TEXTS = [
    written("{0},{1},{2},{3}", "target,a,b,c\n"),
    written('{n};"{0}";"{1}, {2}, {3}"', "sep=;\n"),
    written("| {0} | {1} | {2} |", "| word | taboo 1 | taboo 2 |\n|---|---|---|\n"),
    written("{n}. {0}: {1}, {2}, {3}"),
    written("{0} ({1} / {2} / {3})"),
    written("{0}\n- {1}\n- {2}\n"),
    written("Word: {0}\nTaboo: {1}, {2}\n---"),
    written("{{word: '{0}', taboo: ['{1}', '{2}']}},", "const cards = [ // all\n", "]"),
]
DOCUMENTS = [
    [{"word": card[0], "taboo": card[1:], "id": 1} for card in DECK],
    {"cards": {"easy": {card[0]: card[1:] for card in DECK}}},
    [HEADER, *DECK],
]
PIECES = st.sampled_from([*"\n\n\t,;|:\"'()[]{}#-= ", "apple", "word", "taboo", "1", "²", "céu"])
WORDS = st.text("abcdçãễĐ李", min_size=1, max_size=5).map("x{}".format)
ENTRIES = st.tuples(WORDS, st.sampled_from(["", " ", ", ", '"', "; ", ": "]), WORDS).map("".join)
CARDS = st.lists(st.lists(ENTRIES, min_size=4, max_size=4), min_size=1, max_size=4)


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


with zipfile.ZipFile(io.BytesIO(workbook([HEADER, *DECK]))) as _recordings:
    PARTS = {name: _recordings.read(name) for name in _recordings.namelist()}
SHEET = "xl/worksheets/sheet1.xml"


def with_sheet(xml):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as recordings:
        for name, content in (PARTS | {SHEET: xml}).items():
            recordings.writestr(zipfile.ZipInfo(name), content)
    return file.getvalue()


@seeded(250)
@given(
    st.one_of(
        mangled([text.encode() for text in TEXTS]),
        st.lists(PIECES, max_size=30).map(lambda pieces: "".join(pieces).encode()),
        altered(DOCUMENTS, JSON_VALUES).map(lambda document: json.dumps(document).encode()),
        mangled([PARTS[SHEET]]).map(with_sheet),
    ),
    st.sampled_from(["deck", "deck.csv"]),
)
def test_any_file_gives_cards_that_can_be_stored_or_is_refused(data, name):
    try:
        cards = parse_deck(data, name, lambda _: None)
    except BadInput as error:
        assert str(error).startswith(f"{name}: ")
    else:
        assert cards and all(card.target for card in cards)
        assert parse_deck(deck_json(cards).encode(), name, lambda _: None) == cards


@seeded(40)
@given(CARDS, st.sampled_from(",;\t"), st.sampled_from(["utf-8-sig", "utf-16"]))
def test_what_a_spreadsheet_exports_reads_back(cards, delimiter, encoding):
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows([HEADER, *cards])
    assert read(file.getvalue().encode(encoding), "deck.csv") == (cards, "")


@seeded(10)
@given(CARDS)
def test_a_workbook_reads_back(cards):
    assert read(workbook([HEADER, *cards])) == (cards, "")


NUMBERS = {"en": EnglishNumberNames("en"), "pt": PortugueseNumberNames("pt")}


def value_of(name, language):
    """Adds up the words of a number's name, by what each is called alone."""
    names = NUMBERS[language].of
    alone = {names(str(n))[0]: n for n in (*range(100), *range(100, 1000, 100))} | {"cento": 100}
    sizes = {"thousand": 1000, "mil": 1000} | dict.fromkeys(["million", "milhão", "milhões"], 10**6)
    total = group = 0
    for word in name.split():
        if word in sizes:
            total, group = total + max(group, 1) * sizes[word], 0
        elif word != "e":
            group = max(group, 1) * 100 if word == "hundred" else group + alone[word]
    return total + group


@seeded(60)
@given(st.integers(0, 10**9 - 1))
def test_a_numbers_name_adds_up_to_it(number):
    assert value_of(NUMBERS["en"].of(f"{number:,}")[0], "en") == number
    assert value_of(NUMBERS["pt"].of(str(number))[0], "pt") == number


@seeded(100)
@given(st.text("0129²٣.,'/()&+$%°ºrastnh é-", max_size=12), st.sampled_from(["en", "pt", "vi"]))
def test_any_entry_can_be_listened_for(entry, language):
    assert all(form.strip() for form in spoken_forms(entry))
    assert not lexicon_for(language).is_guess(["zebra"], Card(entry, (entry,)))
    assert lexicon_for(language).breach(["zebra"], Card(entry, ("zebra",))) is not None
