"""`referee deck` shows a Taboo deck as the referee reads it."""

from argparse import Namespace

from referee import console
from referee.games.taboo.decks import read_deck
from referee.games.taboo.decks.canonical import card_fields


def run(arguments: Namespace) -> None:
    cards = read_deck(arguments.file, console.warn)
    for card in cards:
        words = f"{card.target}: {' | '.join(card.forbidden)}".rstrip()
        console.say_result(arguments.json, card_fields(card), words)
    if not arguments.json:
        repeats = len(cards) - len({card.target.casefold() for card in cards})
        count = "1 card" if len(cards) == 1 else f"{len(cards)} cards"
        console.note(f"{count}, {repeats} with a repeated target." if repeats else f"{count}.")
