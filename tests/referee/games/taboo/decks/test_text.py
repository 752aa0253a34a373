import unicodedata

import pytest

from tests.referee.games.taboo.decks.reading import APPLE, DECK, DOG, read, refusal, written

ROW = "{0},{1},{2},{3}"
BLOCK = "{0}\n{1}\n{2}\n{3}\n"

LINES = [
    ROW,
    " {0} , {1},\xa0{2}\u200b,{3},,",
    "{0};{1};{2};{3}",
    "{0}\t{1}\t{2}\t{3}",
    "{0} | {1} | {2} | {3}",
    '"{0}", "{1}" ,"{2}","{3}"',
    '"{0},{1},{2},{3}"',
    ",{0},{1},,{2},{3}",
    "{n},{0},{1},{2},{3}",
    "{0},{1},{2},{3},easy",
    '{0},"{1}, {2}, {3}"',
    '{0},"{1}\n{2}\n{3}"',
    '{n},{0},"{1}, {2}, {3}",kind',
    "{0},\"['{1}', '{2}', '{3}']\"",
    "{0},{1};{2};{3}",
    "{0},{1}|{2}|{3}",
    "{0},{1}/{2}/{3}",
    "{0};{1},{2},{3}",
    "{0}\t{1}, {2}, {3}",
    "{0}|{1},{2},{3}",
    "{0}: {1}, {2}, {3}",
    "{0}:{1};{2};{3}",
    "{0}:{1}:{2}:{3}",
    "{0}: {1} | {2} | {3}",
    "{0} = {1}, {2}, {3}",
    "{0} => {1}, {2}, {3}",
    "{0} -> {1}, {2}, {3}",
    "{0} - {1}, {2}, {3}",
    "{0} - {1} - {2} - {3}",
    "{0} \u2013 {1} \u2013 {2} \u2013 {3}",
    "{0} / {1} / {2} / {3}",
    "{0}    {1}  {2}   {3}",
    "{0} ({1}, {2}, {3})",
    "{0}: [{1}, {2}, {3}]",
    '"{0}": "{1}", "{2}", "{3}"',
    "{n}. {0}: {1}, {2}, {3}",
    "- **{0}**: {1}, {2}, {3}",
    "* {0}, {1}, {2}, {3}",
    "Word: {0} | Taboo: {1}, {2}, {3}",
    "{0} (taboo: {1}, {2}, {3})",
    ROW + "\n",
    ROW + "\n,,,",
    "# a remark, with a comma\n" + ROW,
]
BLOCKS = [
    BLOCK,
    BLOCK + "\n \n",
    BLOCK + "---",
    "{0}\n=====\n{1}\n{2}\n{3}\n",
    "{0}\n\n{1}\n\n{2}\n\n{3}\n\n",
    "# a remark\n" + BLOCK,
    "Card {n}\n" + BLOCK,
    "{n}\n" + BLOCK,
    "{0}:\n{1}\n{2}\n{3}",
    "{0}\n- {1}\n- {2}\n- {3}",
    "{0}:\n  - {1}\n  - {2}\n  - {3}\n",
    "{0}\n\t{1}\n\t{2}\n\t{3}",
    "## {0}\n\n* {1}\n* {2}\n* {3}\n",
    "{n}. {0}\n• {1}\n• {2}\n• {3}",
    "{0}\n1. {1}\n2. {2}\n3. {3}\n",
    "- {0}\n  - {1}\n  - {2}\n  - {3}",
    "- {0}\n- {1}\n- {2}\n- {3}\n",
    "{0}\n{1}, {2}, {3}",
    "{0}\n{1}, {2}, {3}\n",
    "{0}:\n{1}, {2}, {3}\n",
    "Word: {0}\nTaboo: {1}, {2}, {3}",
    "Palavra: {0}\nCategoria: x\nProibidas:\n{1}\n{2}\n{3}\n",
    "{0}\nForbidden words: {1}, {2}, {3}\n",
    "{0}\nTaboo words:\n- {1}\n- {2}\n- {3}",
    "- word: {0}\n  taboo:\n    - {1}\n    - {2}\n    - {3}",
    '[[card]]\ntarget = "{0}"\nforbidden = ["{1}", "{2}", "{3}"]\n',
]
HEADED = [
    ("target,forbidden_1,forbidden_2,forbidden_3", ROW),
    ("Palavra,Proibida 1,Proibida 2,Proibida 3", ROW),
    ("Palavra-chave,Palavras proibidas,,", ROW),
    ("Begriff,Tabuwort1,Tabuwort2,Tabuwort3", ROW),
    ("kelime,yasaklı1,yasaklı2,yasaklı3", ROW),  # noqa: RUF001
    ("Mot à deviner,Interdit,Interdit,Interdit", ROW),
    ("Taboo word,Clue 1,Clue 2,Clue 3", ROW),
    ("word1,word2,word3,word4", ROW),
    ("word,1,2,3", ROW),
    ("word,a,b,c", ROW),
    ("word,t1,t2,t3", ROW),
    ("Column1,Column2,Column3,Column4", ROW),
    ("qqq,zzz 1,zzz 2,zzz 3", ROW),
    (",taboo 1,taboo 2,taboo 3", ROW),
    ("word,taboo", ROW),
    ("taboo 3,taboo 2,taboo 1,word", "{3},{2},{1},{0}"),
    ("```csv", ROW),
    ("word,taboo,,\n,1,2,3", ROW),
    ("My deck\nMade in 2024,by us\n\nword,taboo 1,taboo 2,taboo 3", ROW),
    ("sep=;\nword;taboo", "{0};{1}, {2}, {3}"),
    ("sep=~", "{0}~{1}~{2}~{3}"),
    ("#,Word,Taboo 1,Taboo 2,Taboo 3", "{n}," + ROW),
    (",word,taboo1,taboo2,taboo3", "{n}," + ROW),
    ("id,category,word,taboo1,taboo2,taboo3,difficulty", "x{n},things," + ROW + ",hard"),
    ("word_id,main_word,taboo_words,word_count", "{n},{0},{1}|{2}|{3},3"),
    ("Category,Word,Taboo Words (comma separated)", 'things,{0},"{1}, {2}, {3}"'),
    ("forbidden,target", "{1};{2};{3},{0}"),
    ("word: forbidden words", "{0}: {1}, {2}, {3}"),
    ("| Word | Taboo |\n| --- | :-- |", "| **{0}** | {1}, {2}, {3} |"),
]


@pytest.mark.parametrize("name", ["deck", "deck.csv", "deck.json"])
@pytest.mark.parametrize("pattern", LINES + BLOCKS)
def test_each_shape_gives_the_same_cards_whatever_the_name(pattern, name):
    assert read(written(pattern), name)[0] == DECK


@pytest.mark.parametrize(("header", "pattern"), HEADED)
def test_a_header_picks_the_columns(header, pattern):
    assert read(written(pattern, header + "\n"))[0] == DECK


@pytest.mark.parametrize(
    "first",
    [
        "Word,letter,sentence,text",
        "Target,aim,goal,shop",
        "Taboo,forbidden,word,game",
        "Forbidden,banned,allowed,not",
        "Answer,question,reply,solution",
        "Secret,tell,hidden,not public",
        "Dictionary,word,definition,language",
        "Count,1,2,3",
        "PlayStation,PS1,PS2,PS3,Sony",
        "#hashtag,tag,post,trend",
        "1984,book,year,novel",
        "[sic],quote,error,thus",
    ],
)
def test_a_first_card_is_not_taken_for_a_header_or_comment(first):
    assert read(written(ROW, first + "\n"))[0] == [first.split(","), *DECK]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"],
)
def test_encodings_and_line_ends(encoding, line_end):
    assert read(written(BLOCK).replace("\n", line_end).encode(encoding))[0] == DECK


def test_a_deck_that_is_only_partly_utf8_is_refused():
    assert "row 1" in refusal("pão,a,b\n".encode() + "ação,é,“x”\n".encode("cp1252"))


@pytest.mark.parametrize(
    "text",
    [
        *("a: b, c", "a - b, c", "a (b, c)", "a\nb\nc", "a\nb, c", "a\n- b\n- c"),
        *("Word: a\nTaboo: b, c", '{"a": ["b", "c"]}', '[["a", "b", "c"]]'),
    ],
)
def test_a_deck_of_one_card(text):
    assert read(text) == ([["a", "b", "c"]], "")


def test_accents_are_composed():
    assert read(unicodedata.normalize("NFD", written(ROW))) == (DECK, "")


def test_entries_keep_their_own_punctuation():
    text = 'city,"Paris, France",AC/DC,"Quack" noise\n"12"" disc",Star Wars: IV,a - b,7\n'
    assert read(text)[0] == [
        ["city", "Paris, France", "AC/DC", '"Quack" noise'],
        ['12" disc', "Star Wars: IV", "a - b", "7"],
    ]
    assert read("Alien: Romulus: film, space\ndog: pet, bone")[0][0][0] == "Alien: Romulus"


def test_brackets_after_a_target_are_part_of_it():
    cards = [["Apple (firm)", "phone", "Mac"], ["Jaguar (car)", "fast", "British"]]
    assert read("\n".join(map(",".join, cards)))[0] == cards


def test_ragged_rows_and_repeats_are_kept():
    text = "a,b\nc,d,e,f,g,h,i,j\nalone\na,b\nk,l,l\n"
    cards, warnings = read("word,taboo\n" + text)
    assert cards == [["a", "b"], list("cdefghij"), ["alone"], ["a", "b"], ["k", "l", "l"]]
    assert 'row 4 ("alone") has no forbidden words' in warnings
    assert 'row 3 ("alone") is no card' in refusal(text)


def test_like_words_in_many_cards_are_not_taken_for_a_category():
    cards = [[f"word{n}", "red", "green", f"x{n}", "blue"] for n in range(40)]
    assert read("\n".join(map(",".join, cards)))[0] == cards


def test_a_category_column_without_a_header():
    cards = [[f"a{n}", f"b{n}", f"c{n}"] for n in range(30)]
    text = "\n".join(",".join([("Food", "Sport")[n % 2], *card]) for n, card in enumerate(cards))
    found, warnings = read(text)
    assert found == cards
    assert 'column A ("Food") looks like a number, a level or a category' in warnings


def test_a_card_a_column():
    columns = list(zip(*DECK, strict=True))
    names = ("Word", "Taboo 1", "Taboo 2", "Taboo 3")
    text = "\n".join(",".join((name, *row)) for name, row in zip(names, columns, strict=True))
    assert read(text) == (DECK, "")
    cards, warnings = read("\n".join(",".join(row * 5) for row in columns))
    assert cards == DECK * 5
    assert "a card a column" in warnings


def test_cards_laid_out_for_printing():
    band = "\n".join(",".join(f"{card}{row}" for card in "abc") for row in range(6))
    cards = [[f"{card}{row}" for row in range(6)] for card in "abc"]
    assert read("\n,,\n".join([band] * 3))[0] == cards * 3


def test_cards_side_by_side():
    text = "word,taboo 1,taboo 2,,word,taboo 1,taboo 2\na,b,c,,d,e,f\ng,h,i\n"
    assert read(text) == ([list("abc"), list("ghi"), list("def")], "")


@pytest.mark.parametrize("pattern", ["{0},{1}\n{0},{2}\n{0},{3}", "{0},{1}\n,{2}\n,{3}"])
def test_a_forbidden_word_a_row(pattern):
    assert read(written(pattern, "word,taboo\n"))[0] == DECK


def test_targets_in_capitals_need_no_blank_line():
    text = "APPLE\nred\nfruit\nDOG\nbark\npet\n"
    assert read(text)[0] == [["APPLE", "red", "fruit"], ["DOG", "bark", "pet"]]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (written(ROW, tail="\n,x,y,z"), 'row 4 ("x, y, z") is left out: it has no target'),
        (written(ROW, "My deck\n\n"), 'row 1 ("My deck") is left out'),
        (written(BLOCK, "My deck\n\n"), 'line 1 ("My deck") is left out'),
        (written(ROW, tail="\n# cat,a,b,c"), 'row 4 ("# cat,a,b,c") is left out'),
        (written(ROW, tail=",#N/A"), "row 3 holds the spreadsheet error #N/A"),
        (written(ROW + ",x", "word,taboo1,taboo2,taboo3,odd\n"), '"odd" is left out'),
        (written(ROW, tail="\nword,taboo", head="word,taboo\n"), ""),
    ],
)
def test_what_is_left_out_or_in_doubt_is_named(text, warning):
    cards, warnings = read(text)
    assert cards == DECK
    assert warning in warnings


def test_a_blank_line_too_few_or_too_many_is_refused():
    assert "line 16 starts 8 lines" in refusal(written(BLOCK, tail="\n" + "\n".join(APPLE + DOG)))
    assert "line 16 starts 3 lines" in refusal(written(BLOCK, tail="\ncat\npet\nfur\n\npurr"))


def test_warnings_are_counted_beyond_the_first():
    assert "70 more warnings" in read("word,taboo\n" + "alone,\n" * 100)[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('a,b,c\nd,"e,f\ng,h,i\n', 'row 2 opens a quote (") that is not closed'),
        ("\n".join(f"w{n}" for n in range(30)), "from line 1 on there is one entry a line"),
        ("a,b,c\nd,e," + "f" * 500, "row 2 has an entry of over 200 letters"),
        ("Dear all, this is the letter that I said I would write.\n", "row 1"),
        ("apple,red,fruit,tree\nfull moon;night;céu;round\ndog,bark,pet,bone", "row 2"),
        (written(ROW, "word,taboo\n", "\ncat;pet;fur"), "row 5"),
        (written(",{1},{2},{3}", "word,taboo 1,taboo 2,taboo 3\n"), "no card"),
        (written("{1},{2},{3}", "taboo 1,taboo 2,taboo 3\n"), "nothing names the targets"),
        (written("{n},{1},{2},{3}", "word,taboo 1,taboo 2,taboo 3\n"), "nothing names the targets"),
        ("a: b-c-d\ne: f-g-h\ni: T-shirt-j-k", "line 3"),
        ("\n\n".join([written(ROW, tail="\na,b,c,d\ne,f,g,h")] * 3), "or head columns"),
        *((text, "no card") for text in ("", " \n\n", "\ufeff", ",,\n,,", "# no\n", "hello")),
        *((text, "no card") for text in ("target,forbidden\n", "word,taboo1,taboo2\n,,\n")),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        written('"{0}: {1}"," {2}"," {3}"'),
        written("{0}: {1}, {2}, {3}", "sep=,\n"),
        written("{0}: {1}, {2}, {3}", "Our cards,,\n,,\n"),
    ],
)
def test_a_card_a_line_that_has_been_through_a_spreadsheet(text):
    assert read(text, "deck.csv")[0] == DECK
