"""Decks as people keep them are read rightly or refused. The cards are model-written."""
# ruff: noqa: RUF001

import json

import pytest

from referee.games.taboo.decks import SIDES, shipped_deck
from tests.referee.games.taboo.decks.reading import read, refusal

WORDS = {
    "en": "kettle boil tea steam;ladder climb rung roof;pillow bed head soft;candle wax flame wick",
    "pt": "pão forno trigo manhã;avião voar céu asa;maçã fruta doce verde;leão rei juba selva",
    "es": "niño pequeño juego hijo;camión ruedas carga vía;sueño dormir noche cama;río sed pez mar",
    "fr": "été chaud plage août;forêt arbre bois loup;école élève maître cours;thé eau tasse vert",
    "de": "Bär Honig Wald Höhle;Straße Auto Weg Ampel;Tür Haus Klinke offen;Käse Milch Loch gelb",
    "it": "caffè tazza bar nero;città case vie gente;papà padre figlio uomo;sole luce caldo cielo",
    "tr": "ağaç yaprak dal orman;şeker tatlı çay küp;güneş sıcak ışık yaz;köpek havlamak kemik tüy",
    "pl": "żaba staw skok zielona;łódź woda wiosło żagiel;księżyc noc blask nów;mysz ser kot pies",
    "cs": "řeka voda most břeh;kočka myš mléko vousy;škola žák učitel třída;kůň sedlo stáj hříva",
    "hu": "erdő fa vad lomb;tűz láng meleg füst;kávé csésze reggel fekete;eső víz felhő ernyő",
    "fi": "sauna löyly kiuas vihta;järvi vesi uida vene;lumi talvi kylmä hanki;kuu yö taivas tähti",
    "ru": "снег зима белый холод;кошка мышь усы мех;река вода мост берег;хлеб мука печь батон",
    "el": "ήλιος φως ζέστη μέρα;γάτα ζώο γάλα ουρά;ψωμί ζύμη μαγιά φέτα;νερό δίψα ποτό ροή",
    "he": "שמש אור קיץ צהוב;חתול עכבר חלב זנב;לחם קמח תנור פרוסה;ספר דף קריאה מדף",
    "ar": "شمس نور حر نهار;قطة فأر حليب ذيل;خبز دقيق فرن رغيف;بحر ماء موج ملح",
    "hi": "सूरज रोशनी गर्मी दिन;बिल्ली चूहा दूध पूंछ;रोटी आटा तवा खाना;नदी पानी पुल नाव",
    "ja": "ねこ 動物 ひげ ねずみ;電車 駅 線路 切符;寿司 魚 米 わさび;雪 冬 白い 寒い",
    "zh": "熊猫 竹子 黑白 四川;饺子 春节 面皮 馅儿;月亮 晚上 天空 中秋;火车 铁路 车站 车票",
    "ko": "고양이 동물 야옹 쥐;김치 배추 매운 반찬;학교 학생 선생님 교실;바다 물 파도 소금",
}
DECKS = {name: [card.split() for card in text.split(";")] for name, text in WORDS.items()}
ROW = "{0},{1},{2},{3}"
BLOCK = "{0}\n{1}\n{2}\n{3}\n"
OBJECT = "  {{ word: '{0}', taboo: ['{1}', '{2}', '{3}'] }},"


def kept(language, head, pattern, tail=""):
    """Each card has its entries as {0} to {3}, its number as {n} and a category as {k}."""
    cards = enumerate(DECKS[language], 1)
    lines = (pattern.format(*card, n=n, k="Xa" if n < 3 else "Yb") for n, card in cards)
    return "\n".join(filter(None, (head, *lines, tail)))


READ = [
    ("pt", "Ordem;Expressão;Não pode dizer", "{n};{0};{1}, {2}, {3}"),
    ("pt", "Nº,Categoria,Palavra,Tabu 1,Tabu 2,Tabu 3,Obs", "{n},{k}," + ROW + ","),
    ("pt", "CARTAS DA FAMÍLIA\n", "{n}) {0} - {1}, {2}, {3}.", "\nBom jogo!"),
    ("pt", "", "Carta {n}: {0}\nProibidas: {1}, {2}, {3}\n"),
    ("pt", "", "Carta {n}\nPalavra: {0}\nProibidas: {1} / {2} / {3}\n"),
    ("pt", "", "*{0}*\n🚫 {1}\n🚫 {2}\n🚫 {3}\n"),
    ("es", "Tarjeta;Palabra;Prohibida 1;Prohibida 2;Prohibida 3", "{n};{0};{1};{2};{3}"),
    ("es", "Juego de Tabú;;;\n;;;", "{0};{1};{2};{3}"),
    ("es", "", "{n}.- {0}: {1}, {2}, {3}"),
    ("fr", "Mot à faire deviner;Mots interdits", '{0};"{1}\n{2}\n{3}"'),
    ("fr", "", "{0}\xa0: {1} ; {2} ; {3}"),
    ("fr", "# Cartes\n\n## Faciles", "- **{0}** — {1}, {2}, {3}"),
    ("de", "Nr.\tBegriff\tTabu 1\tTabu 2\tTabu 3\tPunkte", "{n}\t{0}\t{1}\t{2}\t{3}\t1"),
    ("de", "Erklärwort;Tabuwörter;;", "{0};{1};{2};{3}"),
    ("de", "", "{0}#{1}#{2}#{3}"),
    ("de", "karten:", "  - begriff: {0}\n    tabu: [{1}, {2}, {3}]"),
    ("it", "Parola,Vietata1,Vietata2,Vietata3", ROW, "\nTotale,4"),
    ("it", "", "{n}0;{0};{1};{2};{3}"),
    ("it", "", ROW + ",{n}"),
    ("it", "", "C00{n}," + ROW),
    ("tr", "id,kelime,yasak1,yasak2,yasak3,kategori", "{n}," + ROW + ",{k}"),
    ("tr", "", "{0}_{1}_{2}_{3}"),
    ("pl", "Lp.;Hasło;Słowa zakazane", "{n}.;{0};{1}, {2}, {3}"),
    ("cs", "Pořadí;Výraz;Nesmí 1;Nesmí 2;Nesmí 3", "{n};{0};{1};{2};{3}"),
    ("hu", "Sorszám;Feladvány;Nem mondható", "{n};{0};{1}, {2}, {3}"),
    ("hu", "Feladvány;Nem mondható", "{0};{1}, {2}, {3}"),
    ("hu", "Feladvány;Kerülendő;Kerülendő;Kerülendő", "{0};{1};{2};{3}"),
    ("fi", "Aihe,Selitettävä,Älä sano 1,Älä sano 2,Älä sano 3", "{k}," + ROW),
    ("ru", "№;Слово;Запрещённые слова", "{n};{0};{1}, {2}, {3}"),
    ("ru", "", "{0} — {1}, {2}, {3}"),
    ("el", "Λέξη,Απαγορευμένες,,", ROW),
    ("he", "", ROW),
    ("ar", "", "{0}: {1}، {2}، {3}"),
    ("hi", "शब्द,वर्जित 1,वर्जित 2,वर्जित 3", ROW),
    ("ja", "お題,NGワード1,NGワード2,NGワード3", ROW),
    ("ja", "", "{0}\uff1a{1}、{2}、{3}"),
    ("zh", "序号,词语,禁用词", "{n},{0},{1}、{2}、{3}"),
    ("zh", "", "{n}、{0}\uff1a{1}\uff0c{2}\uff0c{3}"),
    ("zh", "", "{0}\uff08{1}、{2}、{3}\uff09"),
    ("ko", "번호,제시어,금지어1,금지어2,금지어3", "{n}," + ROW),
    ("en", "Timestamp,Your word,Taboo word 1,Taboo word 2,Taboo word 3", "1/{n}/2024 9:00," + ROW),
    ("en", "Word,Taboo 1,Taboo 2,Taboo 3\nHOUSE,,,", ROW, "GARDEN,,,"),
    ("en", "Our cards", ROW),
    ("en", "Our cards", "{0}: {1}, {2}, {3}"),
    ("en", "Our cards: easy ones\n", "{0}: {1}, {2}, {3}"),
    ("en", "Here are four cards for your game:\n", "{n}. **{0}**\n   - {1}\n   - {2}\n   - {3}\n"),
    ("en", "", "{n}. **{0}**\n   Taboo words: {1}, {2}, {3}\n", "Have fun!"),
    ("en", "", "### Card {n}: {0}\n- {1}\n- {2}\n- {3}\n"),
    ("en", "", "{0} (don't say: {1}, {2}, {3})"),
    ("en", "", "{0}({1}, {2}, {3})"),
    ("en", "", "{n}.{0}: {1}, {2}, {3}"),
    ("en", "", "{0}: {1}/{2}/{3}"),
    ("en", "", "{0}\n{1}-{2}-{3}\n"),
    ("en", "", "[{0}]\n{1}\n{2}\n{3}\n"),
    ("en", "", "'{0}','{1}','{2}','{3}'"),
    ("en", "[House]", "{0} = {1}, {2}, {3}"),
    ("en", "", '{0} = ["{1}", "{2}", "{3}"]'),
    ("en", "import type { Card } from './card';\nexport const cards: Card[] = [", OBJECT, "];"),
    ("en", "interface Card {\n  word: string;\n}\nconst all = [", OBJECT, "]\nexport default all"),
    ("en", "'use strict';\nmodule.exports = [", OBJECT, "];\nfunction draw(i) { return i; }"),
    ("en", "const teams = [['A', 'B']];\nwindow.cards = [", OBJECT, "];"),
    ("en", "# cards\nCARDS = {  # easy", '    "{0}": ["{1}", "{2}", "{3}"],  # {n}', "}"),
    ("en", "", 'Card(word: "{0}", taboo: ["{1}", "{2}", "{3}"]),'),
    ("en", "", "#{n} {0}: {1}, {2}, {3}"),
    ("en", "", "**Card {n} \u2013 {0}**\n- {1}\n- {2}\n- {3}\n"),
    ("pt", "# Tabu\n\n| # | Carta | Proibidas |\n|:-:|--|--|", "| {n} | {0} | {1}<br>{2}<br>{3} |"),
    ("pt", "", "🎯 Palavra: {0}\n⛔ Proibidas: {1}, {2}, {3}\n"),
    ("pt", "Palavra,Primeira proibida,Segunda proibida,Terceira proibida", ROW),
]
REFUSED = [
    ("pt", "", "{0}\nNão vale: {1}, {2}, {3}\n", "line 1"),
    ("pt", "", "{0}\nTABU\n{1}\n{2}\n{3}\n", "line 1"),
    ("pt", "", "{0}: {1}, {2} e {3}", '"e"'),
    ("pt", "", "{0} > {1}, {2}, {3}", '">"'),
    ("pt", "", "[{k}] {0}: {1}, {2}, {3}", "line 1"),
    ("tr", "", "{0}-{1}-{2}-{3}", "line 1"),
    ("en", "", "{0} {1} {2} {3}", "line 1"),
    ("en", "", "{0}: {1} {2} {3}", "line 1"),
    ("en", "", "{k}," + ROW, "column A"),
    ("en", "", ROW + ",{k}", "column E"),
    ("en", "", "{0}\n{1}\n{2}\n{3}", "line 1"),
    ("en", "Our cards", BLOCK, "line 1"),
    ("en", "word_en,word_pt,taboo 1,taboo 2", ROW, '"word_en" and "word_pt"'),
    ("en", "word,taboo en,taboo pt", "{0},{1}|{2}|{3},a|b|c", '"taboo en" and "taboo pt"'),
    ("en", "qq,ww,zz 1,zz 2,zz 3", "{0}{0}," + ROW, '"qq" and "ww"'),
    ("fi", "", "Selitä: {0}\nÄlä sano: {1}, {2}, {3}\n", "line 1"),
    ("en", "INSERT INTO cards VALUES", "({n}, '{0}', '{1}', '{2}', '{3}'),", "row"),
    ("en", "", 'cards.add(new Card("{0}", "{1}", "{2}", "{3}"));', "row 1"),
    ("hu", "Feladvány;Nem mondható;;", "{0};{1};{2};{3}", "row 1"),
    ("en", "CARDS = [", '    ("{0}", ["{1}", "{2}", "{3}"]),', "row"),
    ("en", "<?php", "$c['{0}'] = array('{1}', '{2}', '{3}');", "web page"),
    ("en", "cards = {", '  {{"{0}", "{1}", "{2}", "{3}"}},', "line 2"),
    ("en", "const cards = [];", "cards.push({{ word: '{0}', taboo: ['{1}', '{2}'] }});", " 2"),
    ("en", "", "<card>{0}</card> {1}, {2}, {3}", "row 1"),
    ("en", "import os\nimport sys\n", "def {0}({1}, {2}):\n    return {3}\n", "line"),
    ("en", "", "{n},1{n},2.5,7", "column"),
]


@pytest.mark.parametrize("deck", READ, ids=lambda deck: " ".join(deck))
def test_it_is_read(deck):
    assert read(kept(*deck))[0] == DECKS[deck[0]]


@pytest.mark.parametrize(("language", "head", "pattern", "place"), REFUSED)
def test_what_is_in_doubt_is_refused_by_its_place(language, head, pattern, place):
    assert place in refusal(kept(language, head, pattern))


@pytest.mark.parametrize("language", DECKS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("pattern", [ROW, BLOCK, "{0}: {1}, {2}, {3}"])
def test_unicode_is_read_in_any_script(language, encoding, pattern):
    assert read(kept(language, "", pattern).encode(encoding)) == (DECKS[language], "")


@pytest.mark.parametrize(
    ("language", "encoding"),
    [
        *((language, "cp1252") for language in ("pt", "es", "fr", "de", "it", "fi")),
        *(("tr", "cp1254"), ("pl", "cp1250"), ("ru", "cp1251"), ("el", "cp1253"), ("he", "cp1255")),
        *(("ar", "cp1256"), ("ja", "cp932"), ("zh", "gbk"), ("ko", "cp949"), ("fr", "mac_roman")),
    ],
)
def test_an_old_code_page_is_read(language, encoding):
    cards, warnings = read(kept(language, "", ROW).encode(encoding))
    assert cards == DECKS[language]
    assert "row 1 is not UTF-8" in warnings


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("side", SIDES)
def test_a_whole_portuguese_deck_in_an_old_code_page(encoding, side):
    cards = [list(card.entries) for card in shipped_deck("pt", side)]
    assert read("\r\n".join(map(";".join, cards)).encode(encoding))[0] == cards


@pytest.mark.parametrize(("language", "encoding"), [("de", "cp850"), ("hu", "cp1250")])
def test_a_few_words_show_their_code_page(language, encoding):
    text = kept(language, "", ROW)
    assert read(text.encode(encoding))[0] == read(text.encode())[0]


def test_capitals_that_hide_their_code_page_are_refused():
    assert "letters that are in doubt" in refusal("ΑΠΟΤΥΧΊΕΣ;ΧΏΡΟΣ;ΘΆΛΑΣΣΑ".encode("cp1253"))


def test_a_column_with_no_heading_that_says_the_same_on_each_card_is_refused():
    cards = "moon;night;sky;Ana\ndog;bark;pet;Ana\ntea;cup;hot;Ana"
    assert 'column D ("Ana")' in refusal(f"Wort;Tabu1;Tabu2;\n{cards}")


@pytest.mark.parametrize("language", ["tr", "pl", "ru", "zh"])
def test_letters_that_a_code_page_could_not_hold(language):
    assert "lost in saving" in refusal(kept(language, "", ROW).encode("cp1252", "replace"))


@pytest.mark.parametrize("language", ["pt", "de", "tr", "ru"])
def test_letters_that_were_opened_in_the_wrong_code_page_and_saved(language):
    assert "lost in saving" in refusal(kept(language, "", ROW).encode().decode("cp1252", "ignore"))


@pytest.mark.parametrize("word", ["qq", "id", "category", "taboo", "name", "hints", "слово", "1"])
@pytest.mark.parametrize("words", ["zz", "tags", "answer", "word", "notes", "禁止", "2"])
def test_one_word_and_one_list_are_a_card_whatever_their_keys(word, words):
    cards = [{words: rest, word: target} for target, *rest in DECKS["en"]]
    for document in (
        cards,
        {"deck": cards},
        dict(enumerate(cards)),
        [c | {"x": n} for n, c in enumerate(cards)],
    ):
        assert read(json.dumps(document))[0] == DECKS["en"]
