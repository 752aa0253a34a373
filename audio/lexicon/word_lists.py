"""This module reads the lists in a language's folder. A list that a language lacks is empty."""

from collections import defaultdict
from pathlib import Path

_FOLDER = Path(__file__).parent


def read_words(language: str, name: str) -> frozenset[str]:
    return frozenset(word for group in _groups(language, name) for word in group.split())


def read_phrases(language: str, name: str) -> list[list[str]]:
    return [group.split() for group in _groups(language, name)]


def read_heads(language: str, name: str) -> dict[str, list[str]]:
    """Read groups such as "see saw seen", and map each later word to its groups' first words."""
    heads = defaultdict(list)
    for head, *words in map(str.split, _groups(language, name)):
        for word in words:
            heads[word].append(head)
    return dict(heads)


def read_definitions(language: str, name: str) -> list[tuple[str, list[str]]]:
    """Read groups such as "television: tv telly", each as its head and the words after it."""
    halves = (group.split(":") for group in _groups(language, name))
    return [(head.strip(), words.split()) for head, words in halves]


def read_names(language: str, name: str) -> dict[str, list[str]]:
    """Read groups such as "%: percent per-cent", in which a hyphen stands for a space."""
    definitions = read_definitions(language, name)
    return {head: [each.replace("-", " ") for each in names] for head, names in definitions}


def _groups(language: str, name: str) -> list[str]:
    """Commas and line ends part the groups."""
    path = _FOLDER / language / f"{name}.txt"
    if not (language.isalpha() and path.is_file()):
        return []
    lines = (line.partition("#")[0] for line in path.read_text(encoding="utf-8").splitlines())
    return [group for line in lines for group in line.split(",") if group.strip()]
