"""A special card may be called by its own name, or by its animal's in the table's language."""

from collections.abc import Mapping, Sequence

_TRANSLATIONS: Mapping[str, Mapping[str, str]] = {
    "pt": {"gorilla": "gorila", "groundhog": "marmota", "narwhal": "narval"},
    "de": {"groundhog": "murmeltier", "narwhal": "narwal"},
}


def ways_to_say(names: Sequence[str], language: str, chant: Sequence[str]) -> dict[str, str]:
    """Returns the name for each way to say one. A word of the chant is never among those ways."""
    translations = _TRANSLATIONS.get(language, {})
    ways = {translations[name]: name for name in names if name in translations}
    ways |= {name: name for name in names}
    return {said: name for said, name in ways.items() if said not in chant}
