"""This package applies Taboo's word rules, from what is known about each language's words."""

from functools import cache

from audio.lexicon.english import English
from audio.lexicon.language import Language
from audio.lexicon.portuguese import Portuguese
from audio.lexicon.rules import WordRules
from audio.lexicon.spelling import spoken_forms

__all__ = ["LANGUAGES", "WordRules", "lexicon_for", "spoken_forms"]

_GRAMMARS: dict[str, type[Language]] = {"en": English, "pt": Portuguese}
LANGUAGES = tuple(_GRAMMARS)


@cache
def lexicon_for(language: str) -> WordRules:
    """A language outside LANGUAGES gets whole words, a phrase's words and dictionary forms."""
    code = language.lower().replace("_", "-").partition("-")[0]
    return WordRules(_GRAMMARS.get(code, Language)(code))
