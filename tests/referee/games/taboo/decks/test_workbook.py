import datetime
import io
import zipfile

import openpyxl
import pytest

from tests.referee.games.taboo.decks.reading import APPLE, DECK, DOG, MOON, read, refusal

HEADER = ["Word", "Taboo 1", "Taboo 2", "Taboo 3"]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return saved.getvalue()


def with_sheet(change):
    source = zipfile.ZipFile(io.BytesIO(workbook(cards=DECK)))
    parts = {name: source.read(name) for name in source.namelist()}
    return zipped(parts | {SHEET: change(parts[SHEET])})


@pytest.mark.parametrize(
    "rows",
    [
        DECK,
        [["Our deck"], [], [None, *HEADER], *([None, *card] for card in DECK)],
        [[number, *card] for number, card in enumerate(DECK, 1)],
        [[target, "\n".join(words)] for target, *words in DECK],
        [[",".join(card)] for card in DECK],
        [[entry] for card in DECK for entry in (*card, None)],
        list(zip(HEADER, *DECK, strict=True)),
    ],
)
def test_each_shape_gives_the_same_cards(rows):
    assert read(workbook(cards=rows), "deck.csv")[0] == DECK


def test_sheets_of_cards_are_joined_and_others_are_named():
    cards, warnings = read(
        workbook(
            about=[["How to play"], ["Teams", "two", "or more"]],
            easy=[HEADER, APPLE, MOON],
            hidden=[HEADER, APPLE],
            hard=[HEADER, DOG],
        )
    )
    assert cards == DECK
    assert 'sheet "about" is left out' in warnings
    assert 'sheet "hidden" is hidden' in warnings
    assert read(workbook(one=[APPLE, MOON], empty=[], two=[DOG])) == (DECK, "")


def test_cells_that_are_not_text():
    row = [1984, 7.0, 0.1 + 0.2, True, datetime.date(2001, 9, 11)]
    cards, warnings = read(workbook(cards=[HEADER, row]))
    assert cards == [["1984", "7", "0.3", "TRUE", "2001-09-11"]]
    assert "cell E2 is a date" in warnings
    unsaved = workbook(cards=[HEADER, [*APPLE, "=A1"]])
    assert "cell E2 has a formula with no saved result" in refusal(unsaved)


def test_wrongly_stated_dimensions_lose_no_card():
    assert read(with_sheet(lambda xml: xml.replace(b'"A1:D3"', b'"A1:A1"')))[0] == DECK


ENTITIES = '<!DOCTYPE w [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><w>&b;</w>'


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _: bytes(51_000_000), "50 MB unpacked"),
        (lambda _: ENTITIES.encode(), "XML entities"),
        (lambda _: ENTITIES.encode("utf-16"), "XML entities"),
        (lambda _: b"<a>" * 1000, "nested too deeply"),
        (lambda xml: xml.replace(b'<row r="3"', b'<row r="999999999"'), "too large"),
        (lambda xml: xml[:-40], "damaged"),
    ],
)
def test_outsize_and_damaged_sheets_are_refused(change, cause):
    assert cause in refusal(with_sheet(change))


def test_other_zip_files_are_refused():
    assert "Word document" in refusal(zipped({"word/document.xml": "<a/>"}))
    assert ".ods" in refusal(zipped({"content.xml": "<a/>"}))
    assert "Unpack it" in refusal(zipped({"deck.csv": "a,b"}))
    assert "cut short" in refusal(workbook(cards=DECK)[:-100])
    assert "no card" in refusal(workbook(cards=[HEADER]))
