"""This grammar knows Brazilian Portuguese endings, clitics and compounds."""

import re
from collections.abc import Iterable, Iterator

from audio.lexicon.aloud.numbers import PortugueseNumberNames
from audio.lexicon.language import Language
from audio.lexicon.spelling import fold
from audio.lexicon.word_lists import read_words

SHORTEST_STEM_LETTERS = 3
SHORTEST_PREFIXED_LETTERS = 4
LONGEST_WORD_LETTERS = 30

_Endings = tuple[tuple[str, str], ...]

_CLITICS = re.compile(
    r"([^-]+)((?:-(?:me|te|se|[nv]os|lhes?|[ln]?[oa]s?))+)(?:-(ei|[aá]s?|emos|[aã]o|ia[sm]?))?"
)
_ACCENTED = {"a": "áâã", "e": "éê", "i": "í", "o": "óôõ", "u": "ú", "c": "ç"}
_SINGULARS: _Endings = (
    ("[õãoa]es", "ão"),
    ("ns", "m"),
    ("(?<=[au])is", "l"),
    ("[ée]is", "el"),
    ("[óo]is", "ol"),
    ("(?<=[aeiouáéêóôúã])s", ""),
    ("eses", "ês"),
    ("(?<=[rzs])es", ""),
    ("e?is", "il"),
    ("(?<=[^aeiou])s", ""),
)
_MASCULINES: _Endings = (("(?<=[dts]or)a", ""), ("esa", "ês"), ("a", "o"), ("a", ""), ("ã", "ão"))
_ALWAYS_GENDERED = re.compile(r"..([dts]ora|osa|[ai]da|iva|ana|óloga|íssima)$")
# The dictionary files a verb's present tense and participle as nouns, when they are both.
_VERBS: _Endings = (
    ("o|a|ad[oa]", "ar"),
    ("o|e|id[oa]", "er"),
    ("o|e|id[oa]", "ir"),
)
# Only verbs have these endings. The dictionary gives some to a rare verb: "comendo" to "comendar".
_CONJUGATIONS: _Endings = (
    ("am|ou|aram|avam?|ando|assem?|arei", "ar"),
    ("em|eu|eram|endo|essem?|erei", "er"),
    ("em|iu|iram|indo|issem?|irei", "ir"),
)
_DIMINUTIVES: _Endings = (
    ("[õã]ezinh[oa]", "ão"),
    ("zinh[oa]", ""),
    ("nzinh[oa]", "m"),
    ("izinh[oa]", "l"),
    ("inho", "o"),
    ("inha", "a"),
    ("inh[oa]", "e"),
    ("inho", ""),
    ("inho", "io"),
    ("inha", "ia"),
    ("[íi]ssim[oa]", "o"),
    ("[íi]ssim[oa]", "e"),
    ("[íi]ssim[oa]", ""),
)
_SUFFIX_IN_I = re.compile("(inh|[íi]ssim)[oa]$")
_AUGMENTATIVES: _Endings = (
    ("z(ão|ona|aço)", ""),
    ("ão|aço", "o"),
    ("ona|aça", "a"),
    ("ão|ona|aço", "e"),
    ("ão|aço", "a"),
    ("ão|ona", ""),
)
_DERIVATIONS: _Endings = (("amente", "o"), ("mente", ""), ("(?<=[aei])dor", "r"))
_PREFIXES = re.compile(r"(super|hiper|ultra|mega|micro|mini|multi|anti|auto|v[ií]deo|tele)(.+)")
# The spelling of 1990 dropped these: "idéia", "jibóia", "vôo", "lingüiça".
_DROPPED_ACCENTS = re.compile("[éó](?=i[ac])|ô(?=o)|ê(?=em)|ü")
# Letters that Brazil says alike, in order. A capital is a sound that is not to be changed again.
_SOUNDS: _Endings = (
    ("(?<=[aeiouáéíóúâêô])s(?=[aeiouáéíóúâêôãõ])|z(?=.)", "Z"),
    ("ss|[sx]?c(?=[eiéíê])|s?ç|x(?=[pt])|z$", "s"),
    ("ch", "x"),
    ("g(?=[eiéíê])", "j"),
    ("^h", ""),
    ("(?<=[aeo])l(?![aeiouáéíóúâêôãõh])", "u"),
    ("á(?=s$)", "a"),
)
_HEDGES = "muito|bem|bastante|um|pouco|pouquinho|mais|ate|meio|demais"


class Portuguese(Language):
    number_names = PortugueseNumberNames
    auxiliaries = frozenset({"ser", "estar", "ter", "haver", "ir"})
    banned_phrases = (
        r"semelhantes? (as?|aos?|aquel[ea]s?|aquilo)|parecid[oa]s? (as?|aos?)"
        r"|(rim(a|am|ar|ou|aram|avam?|ando|ariam?|em?|o)"
        r"|parec(e|em|er|eu|eram|iam?|endo|eriam?|id[oa]s?|am?|o)( se)?|semelhantes?)"
        rf"( ({_HEDGES}))* (com|comigo|contigo|conosco)"
    )

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._gendered = read_words(code, "gendered")
        self._false_compounds = read_words(code, "false_compounds")

    def is_known(self, word: str) -> bool:
        return super().is_known(word) or bool(self._with_accents(word))

    def is_own_word(self, word: str, lookalike: str) -> bool:
        if _may_be_name(word, lookalike):
            return True
        # A noun's verb only moves its stress later, so "musica" is taken for "música".
        is_stress = lookalike[-1].isascii() and word.count("ç") == lookalike.count("ç")
        is_from_noun = is_stress and self.lookup(word) == word[:-1] + "ar"
        return super().is_own_word(word, lookalike) and not is_from_noun

    def lacks_accents(self, word: str) -> bool:
        return not super().is_known(word) and bool(self._with_accents(word))

    def with_usual_accents(self, word: str) -> str:
        return _DROPPED_ACCENTS.sub(lambda found: fold(found[0]), word)

    def run_together(self, first: str, last: str) -> str:
        doubles = first.endswith(tuple("aeiou")) and last.startswith(("r", "s"))
        return first + last[0] + last if doubles else first + last

    def without_clitics(self, token: str) -> str:
        found = _CLITICS.fullmatch(token)
        if not found:
            return token
        verb, pronouns, tense = found.groups()
        if re.match("-l[oa]", pronouns) and re.search("[aeiáêíô]$", verb):
            verb = verb[:-1] + fold(verb[-1]) + "r"
        elif verb.endswith("mo"):
            verb += "s"
        return verb + (tense or "")

    def inflected_from(self, word: str, on_card: bool) -> Iterable[str]:
        if word.startswith("d'"):
            return [word.removeprefix("d'")]
        if word in self.small_words:
            return ()
        if self.lookup(word) is None and (accented := self._with_accents(word)):
            return () if _may_be_name(word, accented) and not on_card else [accented]
        if singular := self._singular(word):
            return [singular]
        lemma = (self.lookup(word) or word).lower()
        if on_card and re.search("..[áê]$", word) and lemma == fold(word) + "r":
            return ()  # Only before a pronoun is "babá" a form of "babar".
        bases = self._masculine(word, lemma)
        if self._is_verb(lemma) and not (on_card and self._is_noun(word)):
            bases.append(lemma)
        if lemma != word:
            bases += filter(self._is_verb, _replace_ending(word, _CONJUGATIONS))
        if not on_card:
            bases += filter(self._is_verb, _replace_ending(word, _VERBS))
        return bases

    def derived_from(self, word: str) -> Iterable[str]:
        endings = _DIMINUTIVES + _DERIVATIONS
        # Most of the dictionary's words in -ão are no augmentatives: "melão", "botão", "leilão".
        # Those that are have their place in the list of families.
        if self.lookup(word) is None:
            endings += _AUGMENTATIVES
        guesses = [
            spelling
            for guess in _replace_ending(word, endings)
            if len(guess) >= SHORTEST_STEM_LETTERS or "z" in word
            for spelling in (_respellings(guess) if _SUFFIX_IN_I.search(word) else [guess])
        ]
        known = [found for guess in guesses if (found := self._as_known(guess))]
        # "florzinha" is from "flor" and "cestinha" from "cesta", whatever verbs sound alike.
        nouns = [guess for guess in known if self._is_headword(guess)]
        return [
            base for guess in (nouns or known)[:1] for base in (guess, *self._masculine(guess, ""))
        ]

    def split(self, word: str) -> Iterable[str]:
        found = _PREFIXES.fullmatch(word)
        if not found or word in self._false_compounds or word in self.own_words:
            return ()
        rest = re.sub(r"^([rs])\1", r"\1", found[2])
        is_word = len(rest) >= SHORTEST_PREFIXED_LETTERS and self._is_headword(rest)
        return (found[1], rest) if is_word else ()

    def _sounds(self, word: str) -> frozenset[str]:
        for written, sound in _SOUNDS:
            word = re.sub(written, sound, word)
        return frozenset([word])

    def _singular(self, word: str) -> str | None:
        guesses = [guess for guess in _replace_ending(word, _SINGULARS) if len(guess) > 1]
        lemma = self.lookup(word)
        if lemma != word and lemma in guesses:
            return lemma
        if lemma and word.endswith("mos") and self._is_verb(lemma):
            return None
        known = [guess for guess in guesses if self.lookup(guess) is not None]
        if lemma is None or word.endswith(("zinhos", "zinhas")):
            known = [found for guess in guesses if (found := self._as_known(guess))] or guesses
        return known[0] if known else None

    def _masculine(self, word: str, lemma: str) -> list[str]:
        """Returns the masculine where gender is known to vary: "bola" is no feminine of "bolo"."""
        if word in self.own_words:
            return []
        by_ending = _ALWAYS_GENDERED.search(word)
        return [
            guess
            for guess in _replace_ending(word, _MASCULINES)
            if guess in self._gendered
            or (guess == lemma and guess not in self.own_words)
            or (by_ending and guess.endswith(("o", "or")) and self.lookup(guess))
        ][:1]

    def _is_verb(self, word: str) -> bool:
        forms = (fold(word[:-1]) + "ndo", word[:-1] + "ndo", word + "em", word + "mos")
        return word.endswith("r") and any(self.lookup(form) == word for form in forms)

    def _is_noun(self, word: str) -> bool:
        """A verb's first person has no plural in -os. A participle stays with its verb."""
        return bool(re.search("(?<![ai]d)o$", word) and self.lookup(word + "s"))

    def _is_headword(self, word: str) -> bool:
        if word in self.own_words or word in self.homographs or word in self._gendered:
            return True
        lemma = self.lookup(word)
        if lemma is None:
            return False
        return lemma == word or self._is_noun(word) or bool(self._masculine(word, lemma))

    def _as_known(self, word: str) -> str | None:
        return word if self.lookup(word) is not None else self._with_accents(word)

    def _with_accents(self, word: str) -> str | None:
        """Returns the dictionary's word that this is, with an accent or a cedilla left off."""
        if not word.isascii() or len(word) > LONGEST_WORD_LETTERS:
            return None
        for spelling in dict.fromkeys([word, re.sub("c(?=ao|oes)", "ç", word)]):
            for place in reversed(range(len(spelling))):
                for letter in _ACCENTED.get(spelling[place], ""):
                    guess = spelling[:place] + letter + spelling[place + 1 :]
                    if guess in self.dictionary:
                        return guess
        return None


def _may_be_name(word: str, lookalike: str) -> bool:
    """The dictionary lacks most names, and many end in "a": "Roma" is no "romã"."""
    return word.endswith("a") and lookalike == word[:-1] + "ã"


def _replace_ending(word: str, endings: _Endings) -> Iterator[str]:
    for ending, replacement in endings:
        guess, count = re.subn(f"(?:{ending})$", replacement, word)
        if count:
            yield guess


def _respellings(guess: str) -> list[str]:
    """The sound of a stem is kept before i: "barquinho" is from "barco", "lacinho" from "laço"."""
    for written, plain in (("qu", "c"), ("gu", "g"), ("c", "ç")):
        respelled = re.sub(f"{written}(?=[ao]$)", plain, guess)
        if respelled != guess:
            return [respelled, guess]
    return [guess]
