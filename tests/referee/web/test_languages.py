"""Whatever the referee has to say, the page can say in each language. No browser is needed."""

import ast
import errno
import json
import re
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

from models import CATALOGUE
from referee.devices import faults
from referee.errors import BadInput
from referee.games.taboo.decks import cards_and_notes
from referee.games.taboo.decks.messages import ENGLISH, Message
from referee.games.tacocat.check import result
from referee.review.replay import why
from referee.storage import disk
from referee.web.requests import refusal_of

ROOT = Path(__file__).parents[3]
STATIC = ROOT / "referee" / "web" / "static"
OTHERS = ("pt", "vi")
# This says which argument of each is its code.
CODE_PLACES = {"Refusal": 0, "EditionError": 0, "BadInput": 2, "refusal_of": 1}
# For these the referee sends its own English, which the terminal shows too.
SENT_IN_ENGLISH = {
    "fault": faults.CODES,
    "advice": faults._ADVICE,
    "finding": result.SENTENCES,
    "why": why.SENTENCES,
    "deck": [
        code for code, text in ENGLISH.items() if re.search(r"\w", re.sub(r"{\w+}", "", text))
    ],
}


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """Runs the page's own modules in Node.js."""
    if not (node := shutil.which("node")):
        pytest.skip("install Node.js")
    folder = shutil.copytree(STATIC, tmp_path_factory.mktemp("page") / "static")
    shutil.copy(Path(__file__).with_name("phrases.mjs"), folder)
    (folder / "package.json").write_text('{"type": "module"}')

    def say(*cases):
        given = json.dumps(cases).encode()
        return json.loads(subprocess.check_output([node, "phrases.mjs"], cwd=folder, input=given))

    return say


@pytest.fixture(scope="module")
def phrases(page):
    return page()


@pytest.fixture(scope="module")
def calls():
    files = [path for package in ("referee", "engine") for path in (ROOT / package).rglob("*.py")]
    sources = filter(
        re.compile(rb"Error|Refusal|BadInput|Message").search, map(Path.read_bytes, files)
    )
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    return [(ast.unparse(node.func), node) for node in nodes if isinstance(node, ast.Call)]


def texts_of(node):
    if isinstance(node, ast.IfExp):
        return texts_of(node.body) + texts_of(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def blanks(phrase):
    return set(re.findall(r"{(\w+)(?::,)?}", phrase))


FILLED_IN = {code for code, text in ENGLISH.items() if not blanks(text)}


def words(page, *cases):
    return {language: each["words"] for language, each in page(*cases).items()}


def deck_refusal(data):
    with pytest.raises(BadInput) as caught:
        cards_and_notes(data, "mine.csv")
    return {"code": caught.value.code, "values": caught.value.values}


@pytest.mark.parametrize("language", OTHERS)
def test_each_phrase_is_in_each_language_with_the_same_blanks(phrases, language):
    assert len(phrases["en"]["folders"]) > 5
    for folder, english in phrases["en"]["folders"].items():
        other = phrases[language]["folders"][folder]
        assert other.keys() <= phrases[language]["known"].keys(), f"{folder} is never loaded"
        plural = {key for key in english.keys() | other.keys() if not key.endswith(".one")}
        assert plural - other.keys() == set(), folder
        only_there = {key.split(".")[0] for key in plural - english.keys()}
        assert only_there <= {*SENT_IN_ENGLISH, "permission"}, folder
        assert {
            k for k in plural & english.keys() if blanks(english[k]) != blanks(other[k])
        } == set()


@pytest.mark.parametrize("language", OTHERS)
def test_each_sentence_that_the_referee_sends_has_words(phrases, language):
    keys = {f"{kind}.{code}" for kind, codes in SENT_IN_ENGLISH.items() for code in codes}
    keys |= {f"models.for.{model.name}" for model in CATALOGUE}
    assert keys - phrases[language]["known"].keys() == set()


@pytest.mark.parametrize("language", ["en", *OTHERS])
def test_each_refusal_has_words(phrases, calls, language):
    keys = set()
    for name, call in calls:
        if name in CODE_PLACES or name in ("SetupError", "EventError", "UnknownFormat"):
            given = call.args[CODE_PLACES[name] :][:1] if name in CODE_PLACES else []
            codes = texts_of(given[0]) if given else ["bad_input"]
            reasons = [r for k in call.keywords if k.arg == "reason" for r in texts_of(k.value)]
            keys |= {*codes, *(f"{code}.{reason}" for code in codes for reason in reasons)}
    assert {"no_seat", "edition_name", "bad_input.long_name", "not_now.game_on"} <= keys
    known = {key.removeprefix("replay.") for key in phrases[language]["known"]}
    assert {f"refusal.{key}" for key in keys} - known == set()


def test_each_message_about_a_deck_is_given_its_values(calls):
    made = [call for name, call in calls if name in ("Message", "DeckError")]
    named = [(code, call) for call in made for code in texts_of(call.args[0])]
    assert len(named) > 50
    for code, call in named:
        assert blanks(ENGLISH[code]) - FILLED_IN <= {each.arg for each in call.keywords}, code
        assert {each.arg for each in call.keywords} <= blanks(ENGLISH[code]), code


def test_no_message_about_a_deck_loses_its_place_or_its_mend(page):
    given = {code: dict.fromkeys(blanks(text) - FILLED_IN, 7) for code, text in ENGLISH.items()}
    said = page(*(Message(code, **values).as_json() for code, values in given.items()))
    for language, each in said.items():
        assert not [text for text in each["words"] if re.search(r"undefined|deck\.\w|{\w", text)]
        for code, text in ENGLISH.items():
            own = each["known"].get(f"deck.{code}", text)
            assert code == "too_deep" or blanks(own) == blanks(text), (language, code)


def test_a_refused_deck_names_its_row_its_cause_and_the_mend(page):
    unclosed = deck_refusal(b'apple,red,fruit\nmoon,"night,round\ndog,bark,pet\n')
    large = deck_refusal(b"\n" * 600_000)
    said = words(page, unclosed, large)
    assert [each[0] for each in said.values()] == [
        'mine.csv: row 2 opens a quote (") that is not closed. Close it, or take it out.',
        'mine.csv: linha 2: há aspas (") que abrem e não fecham. Feche-as ou apague-as.',
        'mine.csv: dòng 2 mở ngoặc kép (") mà không đóng. Hãy đóng lại hoặc xóa đi.',
    ]
    assert "over 500,000 lines)" in said["en"][1] and "500.000 linhas" in said["pt"][1]


def test_a_note_names_its_sheet_and_keeps_the_users_text_as_it_is(page, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "{place}"
    for row in (["word", "forbidden 1", "forbidden 2"], ["a", "b", "c"], ["", "title", "{n}"]):
        book.active.append(row)
    book.save(tmp_path / "deck.xlsx")
    _, [note] = cards_and_notes((tmp_path / "deck.xlsx").read_bytes(), "deck.xlsx")
    assert words(page, note.as_json())["vi"] == [
        'trang tính “{place}”, dòng 3 ("title, {n}") bị bỏ qua, vì không có từ cần đoán.'
    ]


@pytest.mark.parametrize("language", ["en", *OTHERS])
def test_a_deck_that_follows_the_advice_is_read(phrases, language):
    advice = {f"deck.{code}": str(Message(code)) for code in ("keep_one", "json_example")}
    advice |= phrases[language]["known"]
    aside = re.search('[“"](.*)[”"]', advice["deck.keep_one"])[1]
    header = f"{aside}, {advice['deck.add_a_header'].rpartition(': ')[2]}"
    cards, notes = cards_and_notes(f"{header}\nnew,a,b,c\nold,d,e,f\n".encode(), "deck")
    assert ([card.entries for card in cards], notes) == ([("a", "b", "c"), ("d", "e", "f")], [])
    for example in (advice["deck.how_to_write"].rpartition(": ")[2], advice["deck.json_example"]):
        [card], notes = cards_and_notes(example.encode(), "deck")
        assert card.target in ("apple", "maçã", "táo") and card.forbidden[1:] and not notes


@pytest.mark.parametrize(
    ("number", "cause"), [(errno.ENOSPC, "disco está cheio"), (errno.EACCES, "não me deixou")]
)
def test_a_failed_write_names_its_cause(page, number, cause):
    with pytest.raises(BadInput) as caught, disk.failure_as_bad_input(Path("file"), "it failed"):
        raise OSError(number, "in English")
    refusal = refusal_of(caught.value)
    assert cause in words(page, {"code": refusal.code, "values": refusal.values})["pt"][0]


def test_the_referees_own_message_is_never_shown(page):
    causes = [{"code": "unheard_of"}, {"code": "bad_input", "values": {"reason": "table"}}, {}]
    said = words(page, *({**each, "message": "For programs."} for each in causes))
    assert not [text for each in said.values() for text in each if "For programs" in text]
    assert said["vi"][0] == "Không làm được. Hãy tải lại trang rồi thử lại."


def test_each_phrase_that_a_script_names_is_there(phrases):
    scripts = (path.read_text("utf-8") for path in STATIC.rglob("*.js"))
    named = {key for script in scripts for key in re.findall(r'\bt\("([^"]+)"', script)}
    assert "cancel" in named and named - phrases["en"]["known"].keys() == set()


def test_no_script_shows_a_sentence_or_a_label_of_its_own():
    """A text begins with a capital and goes on in small letters. A key or a class does not."""
    sentence = r"""["`](?:[A-Z][a-z]+ [a-z]+\b|[A-Z][a-z]+[.!?…]["`])"""
    label = r"""(?:aria-label"|ariaLabel|textContent|title|alt|placeholder)(?::| =) "[A-Z]"""
    for path in (each for each in STATIC.rglob("*.js") if each.parent.name != "words"):
        code = re.sub(r"(?m)(?:^|\s)//.*", "", path.read_text("utf-8"))
        assert not re.findall(f'{sentence}|{label}|button\\("[A-Za-z]', code), path


def test_no_script_opens_a_box_in_the_browsers_language():
    for path in STATIC.rglob("*.js"):
        assert not re.findall(r'\b(?:confirm|alert|prompt)\((?:t\(|["`])', path.read_text("utf-8"))
