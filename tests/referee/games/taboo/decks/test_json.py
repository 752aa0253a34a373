import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.taboo.cards import Card
from referee.games.taboo.decks import deck_json, parse_deck
from tests.referee.games.taboo.decks.reading import DECK, read, refusal, written


def each(make):
    return [make(target, words) for target, *words in DECK]


def keyed(make):
    return {target: make(words) for target, *words in DECK}


CARDS = each(lambda t, f: {"target": t, "forbidden": f})
MAP = keyed(list)
SHAPES = [
    CARDS,
    each(lambda t, f: {"id": 7, "tabooWords": f, "word": t, "tags": ["x"], "is_taboo": True}),
    each(lambda t, f: {"name": "Card 1", "guessWord": t, "banned": f, "hints": ["x", "y"]}),
    each(lambda t, f: {"palavra": t, "categoria": "x", "proibidas": ", ".join(f)}),
    each(lambda t, f: {"kelime": t, **{f"yasak{n}": word for n, word in enumerate(f)}}),
    each(lambda t, f: {f"word{n}": word for n, word in enumerate([t, *f], 1)}),
    each(lambda t, f: {"word": t, "a": f[0], "b": f[1], "c": f[2]}),
    each(lambda t, f: {"taboo": t, "words": f}),
    each(lambda t, f: {"tabooWord": t, "forbiddenWords": f}),
    each(lambda t, f: {"title": t, "words": f}),
    each(lambda t, f: {"w": t, "t": f}),
    each(lambda t, f: {"qq": f, "zz": t, "yy": 3}),
    each(lambda t, f: {"word": t, "taboo": [*f, "", None]}),
    each(lambda t, f: {"word": t, "taboo": [{"id": 1, "text": word} for word in f]}),
    each(lambda t, f: {"word": t, "taboo": dict(enumerate(f))}),
    each(lambda t, f: {"word": {"id": 1, "text": t}, "taboo": f}),
    each(lambda t, f: {"model": "game.card", "pk": 1, "fields": {"word": t, "taboo": f}}),
    each(lambda t, f: {t: f}),
    each(lambda t, f: [t, f]),
    each(lambda t, f: [t, f, "a remark"]),
    each(lambda t, f: {"id": 1, "words": [t, *f]}),
    each(lambda t, f: f"{t}: {', '.join(f)}"),
    {"word": list(MAP), "taboo": list(MAP.values())},
    {"word": dict(enumerate(MAP)), "taboo": dict(enumerate(MAP.values()))},
    DECK,
    {"range": "A1:D4", "values": [["word", "taboo 1", "taboo 2", "taboo 3"], *DECK]},
    MAP,
    keyed(", ".join),
    keyed(lambda f: {"forbidden": f, "difficulty": "easy"}),
    keyed(lambda f: {"categoria": "x", "palavras": f}),
    keyed(lambda f: {f"t{n}": word for n, word in enumerate(f)}),
    {"version": 2, "name": "Ours", **MAP},
    {"name": "Ours", "languages": ["en", "pt"], "cards": MAP},
    {"name": "Ours", "words": MAP},
    {"name": "Ours", "words": CARDS},
    {"name": "Ours", "taboo": DECK},
    {"title": "Ours", "taboos": CARDS, "teams": [{"name": "Red", "players": ["a", "b"]}]},
    {"data": {"deck": {"cards": CARDS}}, "settings": {"colours": ["red", "blue"]}},
    {"food": CARDS[:1], "other": CARDS[1:]},
    {"easy": dict(list(MAP.items())[:2]), "hard": dict(list(MAP.items())[2:])},
    [{"category": "a", "words": CARDS[:2]}, {"category": "b", "words": CARDS[2:]}],
    [CARDS[:2], CARDS[2:]],
    CARDS[:2] + each(lambda t, f: {"palavra": t, "proibidas": f})[2:],
    {f"-Nx{n}": card for n, card in enumerate(CARDS)},
    dict(enumerate(DECK, 1)),
]
OBJECT = '{{"word": "{0}", "taboo": ["{1}", "{2}", "{3}"]}}'


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: json.dumps(shape)[:70])
def test_each_shape_gives_the_same_cards(shape):
    assert read(json.dumps(shape, indent=1), "deck.txt")[0] == DECK


@pytest.mark.parametrize(
    "text",
    [
        written(OBJECT),
        written('["{0}", "{1}", "{2}", "{3}"]'),
        written(OBJECT + ", // it's {n}", "/* ours */\n[", "\n]"),
        written("{{word: '{0}', taboo: ['{1}', '{2}', '{3}',]}},", "const cards = [\n", "];"),
        written(OBJECT, "```json\n[", "]\n```\n", between=","),
    ],
)
def test_json_lines_and_loose_json(text):
    assert read(text) == (DECK, "")


def test_repeated_keys_and_targets_that_look_like_keys_are_cards():
    text = '{"word": ["a", "b"], "Taboo": ["c", "d"], "word": ["e"], "id": ["f"], "name": []}'
    cards = [["word", "a", "b"], ["Taboo", "c", "d"], ["word", "e"], ["id", "f"], ["name"]]
    assert read(text)[0] == cards
    assert read('{"Word": ["a", "b"], "Taboo": ["c", "d"], "dog": ["e", "f"]}')[0][2][0] == "dog"


@pytest.mark.parametrize(
    "shape",
    [
        lambda cards: {target: "; ".join(words) for target, *words in cards},
        lambda cards: {target: {"taboo": words} for target, *words in cards},
        lambda cards: [{target: words} for target, *words in cards],
    ],
)
def test_a_target_may_be_a_word_that_names_keys(shape):
    cards = [[target, "a", "b"] for target in ("answer", "avoid", "data", "credit card")] + DECK
    assert read(json.dumps(shape(cards))) == (cards, "")


def test_numbers_are_read_as_written():
    assert read('{"word": 1984, "taboo": [1.50, 7]}')[0] == [["1984", "1.50", "7"]]


def test_a_card_that_lacks_a_part_is_named():
    odd = [{"target": "alone", "forbidden": []}, {"target": None, "forbidden": ["y"], "id": 5}]
    cards, warnings = read(json.dumps({"cards": CARDS + odd}))
    assert cards == [*DECK, ["alone"]]
    assert all(f'"cards", item {number} ' in warnings for number in (4, 5))


@pytest.mark.parametrize(
    ("shape", "place"),
    [
        ([*CARDS, {"word": "alone"}], "item 4"),
        ([*CARDS, {"taboo": ["x"]}], "item 4"),
        ([*CARDS, ["cat", "pet", "fur"]], "item 4"),
        ([*CARDS, {"target": "cat", "frobidden": ["pet", "fur"]}], "item 4"),
        (each(lambda t, f: {"category": "ours", "words": [t, *f]}), "nothing names the targets"),
        (each(lambda t, f: {"word": {"pt": t, "en": t}, "taboo": {"pt": f, "en": f}}), "item 1"),
        ({"cards": each(lambda t, f: f"{t}: {', '.join(f)}")}, '"cards"'),
        ({**MAP, "cat": {"easy": ["pet"]}}, '"apple"'),
        (each(lambda t, f: {"word": t, "taboo": {"easy": f[:1], "hard": f[1:]}}), "item 1"),
        (each(lambda t, f: {"qq": t, "ww": t.upper(), "zz": f}), '"qq" and "ww"'),
        (each(lambda t, f: {"qq": t, "ww": f, "zz": f[:2]}), '"ww" and "zz"'),
        ({"animals": [f"animal {n}" for n in range(20)], "x": list("abcdefghijklm")}, '"animals"'),
    ],
)
def test_what_is_in_doubt_is_refused_by_its_place(shape, place):
    assert place in refusal(json.dumps(shape))


def test_a_script_gives_the_cards_of_all_its_lists():
    text = f"const easy = {CARDS[:1]};\n// const old = {CARDS};\nlet hard = {CARDS[1:]}\nrun();"
    assert read(text) == (DECK, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[\n{"word": "a"\n"taboo": []}]', "line 3 is not valid JSON"),
        (json.dumps(CARDS)[:-9], "cut short"),
        ("[// ours\n" + " " * 1_000_000 + json.dumps(CARDS)[1:], "Over 1 MB"),
        ("[" * 100_000, "nested too deeply"),
        ('{"a":' * 40 + "1" + "}" * 40, "nested too deeply"),
        *((text, "no card") for text in ("[]", "{}", "null", "[[]]", "[{}]", '{"cards": []}')),
        *((text, "no card") for text in ("[1, 2, 3]", '["a", "b", "c"]', '{"a": 1, "b": "c"}')),
        ('{"name": "Ours", "cards": []}', "no card"),
        ('{"name": "Ours", "words": []}', "no card"),
        ('{"words": ["a", "b", "c"]}', "no card"),
        ('[{"name": "Ana", "city": "Rio", "age": 7}]', "no card"),
        ('[{"target": "", "forbidden": []}]', "no card"),
    ],
    ids=lambda value: value[:40],
)
def test_refusals(text, cause):
    assert cause in refusal(text)


def cards_of(entries):
    card = st.builds(Card, entries, st.lists(entries, max_size=3).map(tuple))
    return st.lists(card, min_size=1, max_size=3)


@settings(deadline=None, max_examples=60)
@given(cards_of(st.text(max_size=8) | st.sampled_from(["a, b", " x ", "e\u0301", "\x7f" * 300])))
def test_a_stored_deck_reads_back_exactly(cards):
    for line_end in ("\n", "\r\n"):
        stored = deck_json(cards).replace("\n", line_end).encode()
        assert parse_deck(stored, "deck.json", pytest.fail) == cards


@settings(deadline=None, max_examples=60)
@given(cards_of(st.sampled_from(["a, b", "word", "taboo", "#1", "[x]", "1", "é|ü", '"', "// x"])))
def test_json_lines_read_back_exactly(cards):
    lines = (json.dumps({"target": card.target, "forbidden": card.forbidden}) for card in cards)
    assert parse_deck("\n".join(lines).encode(), "deck", lambda _: None) == cards
