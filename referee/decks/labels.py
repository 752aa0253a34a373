"""What a column's heading or a JSON key says about the words under it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache


class Role(Enum):
    TARGET = auto()
    MAYBE_TARGET = auto()  # "name", unless there is also a "word"
    FORBIDDEN = auto()
    MAYBE_FORBIDDEN = auto()  # "hints", unless there is also a "taboo"
    ASIDE = auto()  # about the card, but not on it
    UNKNOWN = auto()


TARGET_ROLES = (Role.TARGET, Role.MAYBE_TARGET)
FORBIDDEN_ROLES = (Role.FORBIDDEN, Role.MAYBE_FORBIDDEN)
_MOST_LABEL_LETTERS = 80


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\u0131", "i"))
    return "".join(c for c in letters if not unicodedata.combining(c)).replace("\u0142", "l")


def _words(text: str) -> frozenset[str]:
    return frozenset(_plain(text).split())


_FORBIDDEN_STEMS = tuple(
    _words("""forbid forbit taboo tabu tabou banned banword restrict prohib proib disallow exclu
    illegal blocked blacklist avoid buzzword stopword badword notallowed dontsay cantsay vetad
    verbot verbod interdi vietat yasak zakaz zabron forbj forbud kiellet tiltott interzis dilarang
    табу запре заборон 禁""")
)
_FORBIDDEN = _words("ban bans tabo")
_NEGATIONS = _words("no not dont cant cannot never off não nicht")
_SAYING = _words("say use allowed words go limits pode dizer falar decir sagen")
_TARGET = _words("""target targetword guess guessword mainword answer secret main keyword headword
    solution alvo resposta adivinhar secreta principal chave objetivo adivinar respuesta clave
    begriff suchwort suchbegriff zielwort ratewort hauptwort lösung cible deviner indovinare hedef
    ana anakelime anahtar cevap hasło""")
_WORD = _words("""word term palavra termo palabra término wort mot parola kelime sözcük woord ord
    słowo slovo sana szó cuvânt kata слово λέξη 词语 単語""")
_MAYBE_TARGET = _words("""w name title card text prompt phrase concept key question item topic
    subject top head nome título carta cartão nombre tarjeta karte carte nom titel kart isim""")
_MAYBE_FORBIDDEN = _words("""t f words terms clue clues hint hints keywords related others list
    synonyms associations palavras dica dicas pista pistas palabras wörter begriffe mots parole
    kelimeler ipucu woorden słowa слова""")
_NEVER_WORDS = _words("id uuid count index idx url")
_ASIDE = _words("""no nr num number n category categories difficulty level points score tags tag
    theme type kind language lang locale note notes comment comments description definition
    explanation example author source date created updated timestamp version image img color
    colour side set deck pack status used pos unnamed número categoria dificuldade nível pontos
    tema tipo idioma nota notas observação observações descrição lado dificultad nivel puntos
    kategorie schwierigkeit stufe punkte sprache nummer catégorie difficulté niveau difficoltà
    livello kategori zorluk seviye puan sıra kategoria категория""")  # noqa: RUF001
_LETTERS = _words("a b c d e f")
_ORDINALS = _words("one two three four five six first second third fourth fifth sixth")


@dataclass(frozen=True)
class Label:
    role: Role
    stem: str  # without its number
    is_numbered: bool


@lru_cache(maxsize=4096)
def read_label(text: str) -> Label:
    if len(text) > _MOST_LABEL_LETTERS:
        return Label(Role.UNKNOWN, "", False)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\(.*\)|['\u2019]", "", text))
    tokens = re.findall(r"[^\W\d_]+|\d+", _plain(spaced))
    words = [token for token in tokens if not token.isdigit() and token not in _ORDINALS]
    if len(words) > 1 and words[-1] in _LETTERS:  # "Word A"
        words.pop()
    is_numbered = len(words) < len(tokens)
    role = Role.ASIDE if text.strip() == "#" else _role(words, is_numbered)
    return Label(role, " ".join(words), is_numbered)


def _role(words: Sequence[str], is_numbered: bool) -> Role:
    if _NEVER_WORDS.intersection(words):
        return Role.ASIDE
    if (
        _FORBIDDEN.intersection(words)
        or any(word.startswith(_FORBIDDEN_STEMS) for word in words)
        or (_NEGATIONS.intersection(words) and _SAYING.intersection(words))
    ):
        return Role.FORBIDDEN
    if _ASIDE.intersection(words):
        return Role.ASIDE
    if _TARGET.intersection(words):
        return Role.MAYBE_FORBIDDEN if is_numbered and "keyword" in words else Role.TARGET
    if _WORD.intersection(words):
        is_lesser = is_numbered or _MAYBE_FORBIDDEN.intersection(words)
        return Role.MAYBE_FORBIDDEN if is_lesser else Role.TARGET
    if _MAYBE_FORBIDDEN.intersection(words):
        return Role.MAYBE_FORBIDDEN
    return Role.MAYBE_TARGET if _MAYBE_TARGET.intersection(words) else Role.UNKNOWN


def roles_of(texts: Sequence[str]) -> list[Role]:
    """A numbered series, such as "sana 1, sana 2", holds forbidden words in any language."""
    labels = [read_label(text) for text in texts]
    series = Counter(label.stem for label in labels if label.is_numbered)
    return [
        Role.MAYBE_FORBIDDEN
        if label.role is Role.UNKNOWN and label.is_numbered and series[label.stem] > 1
        else label.role
        for label in labels
    ]


def is_header(cells: Sequence[str]) -> bool:
    """Cards hold words such as "word" and "forbidden" too, so one such cell proves nothing."""
    texts = [cell for cell in cells if cell.strip()]
    roles = roles_of(texts)
    unknown = roles.count(Role.UNKNOWN)
    words = [read_label(text) for text in texts if read_label(text).role is not Role.ASIDE]
    if len(texts) < 2 or not words:
        return False
    if words[0].role is Role.TARGET and [each.stem for each in words[1:4]] == ["a", "b", "c"]:
        return True
    opens_with_target = words[0].role in TARGET_ROLES
    series = Counter(label.stem for label in words if label.is_numbered)
    stem, length = series.most_common(1)[0] if series else ("", 0)
    if length > 1:
        is_named = read_label(stem).role is not Role.UNKNOWN
        is_all_but_target = len(words) - length <= 1 and bool(stem) and length > 2
        return is_named or is_all_but_target or (opens_with_target and unknown <= 1)
    if not any(role in FORBIDDEN_ROLES for role in roles):
        return words[0].role is Role.TARGET and len(words) == 1
    if Role.FORBIDDEN not in roles:
        return opens_with_target and not unknown
    if opens_with_target:
        is_next = words[1].role is Role.FORBIDDEN
        return unknown <= 1 or (is_next and unknown <= len(texts) / 2)
    is_repeated = len(words) > 2 and len({label.stem for label in words[1:]}) == 1
    return is_repeated or (len(words) == 2 and (not unknown or words[1].stem.endswith("s")))


def in_number_order(indexes: Sequence[int], texts: Sequence[str]) -> list[int]:
    """Puts "taboo 2" before "taboo 10", however the columns or keys were sorted."""
    numbers = {index: re.findall(r"\d{1,4}", texts[index]) for index in indexes}
    if any(len(found) != 1 for found in numbers.values()):
        return sorted(indexes)
    return sorted(indexes, key=lambda index: int(numbers[index][0]))


@dataclass
class Layout:
    """Which columns, or keys, make a card."""

    target: int
    forbidden: list[int]


def layout_of(roles: Sequence[Role]) -> Layout | None:
    def having(*wanted: Role) -> list[int]:
        return [index for index, role in enumerate(roles) if role in wanted]

    targets = (
        having(Role.TARGET)
        or having(Role.MAYBE_TARGET)
        or having(Role.UNKNOWN, Role.FORBIDDEN, Role.MAYBE_FORBIDDEN)
    )
    if not targets:
        return None
    for role in (Role.FORBIDDEN, Role.MAYBE_FORBIDDEN, Role.UNKNOWN):
        if forbidden := [index for index in having(role) if index != targets[0]]:
            return Layout(targets[0], forbidden)
    return Layout(targets[0], [])
