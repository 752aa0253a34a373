"""These parts of the benchmark measure Taboo."""

from argparse import Namespace
from collections.abc import Callable

from audio.lexicon import LANGUAGES
from bench.common.shares import Rows
from bench.taboo import conversations, decks, hearing, sight, word_rules
from bench.taboo.turns import rows as turns
from engine.taboo.cards import Card
from referee.games.taboo.decks import SIDES, shipped_deck

_PHOTOS_A_GAME, _FILMS_A_GAME = 25, 2  # for each of the usual six `--games`


def _printed(options: Namespace) -> Rows:
    yield from sight.printed_rows(_seeds(options, _PHOTOS_A_GAME), _cards(), options.misses)
    yield from sight.overlapped_rows(_seeds(options, _PHOTOS_A_GAME), _cards(), options.misses)
    yield from sight.watched_rows(_seeds(options, _FILMS_A_GAME), _cards())


def _mimes(options: Namespace) -> Rows:
    return sight.mime_rows(_seeds(options, _FILMS_A_GAME), options.misses)


def _real_sights(options: Namespace) -> Rows:
    yield from sight.real_printed_rows(options.real)
    yield from sight.real_mime_rows(options.real)


def _seeds(options: Namespace, for_each_game: int) -> range:
    return range(options.first_seed, options.first_seed + for_each_game * options.games)


def _cards() -> list[Card]:
    return [card for each in LANGUAGES for side in SIDES for card in shipped_deck(each, side)]


PARTS: dict[str, tuple[str, bool, Callable[[Namespace], Rows]]] = {
    "taboo-words": ("REAL: card words in speech", True, hearing.quiet_rows),
    "taboo-noise": ("REAL: the same, with echo and babble", True, hearing.noisy_rows),
    "taboo-delay": ("REAL: the buzzer's delay, at live pace", True, hearing.delay_rows),
    "taboo-lone": ("REAL: whose words, when one person talks", True, conversations.lone_rows),
    "taboo-talk": ("REAL: whose words, in conversations", True, conversations.conversation_rows),
    "taboo-turns": ("SIMULATED: turns in synthetic voices", False, turns.synthetic_rows),
    "taboo-voices": ("SIMULATED: turns in real voices", True, turns.real_rows),
    "taboo-phone": ("SIMULATED: the same with two microphones, in noise", True, turns.phone_rows),
    "taboo-layouts": ("SIMULATED: the same with one, badly placed", True, turns.layout_rows),
    "taboo-cards": ("SIMULATED: printed Taboo cards", False, _printed),
    "mimes": ("SIMULATED: a speaker who mimes", False, _mimes),
    "taboo-sights": ("REAL: pictures with no Taboo in them", True, _real_sights),
    "word-rules": (
        "MODEL-LABELLED: pairs of words",
        False,
        lambda options: word_rules.word_rule_rows(options.misses),
    ),
    "spoken-words": (
        "MODEL-LABELLED: numbers, titles, spellings and accents",
        False,
        lambda options: word_rules.word_rule_rows(options.misses, word_rules.AS_SPOKEN),
    ),
    "decks": ("REAL: decks", True, lambda options: decks.real_rows(options.real)),
}
