"""`referee cards` names the top card in each picture."""

from argparse import Namespace
from pathlib import Path

from engine.tacocat import EDITIONS
from referee import console
from referee.games.tacocat.detectors import card_reader
from referee.media.pictures import read_picture, read_taught
from referee.wording import spoken


def run(arguments: Namespace) -> None:
    for name in arguments.pictures:
        read_picture(Path(name))  # A bad picture is reported before any model is fetched.
    taught = read_taught(arguments.taught, console.warn) if arguments.taught else []
    reader = card_reader(*EDITIONS.values(), taught=taught)
    readings = [reader.top_card(read_picture(Path(name))) for name in arguments.pictures]
    for name, reading in zip(arguments.pictures, readings, strict=True):
        if reading is None or not (reading.is_sure and reading.is_on_top):
            # A later picture may have shown this card clearly.
            known = reader.remembered_card(read_picture(Path(name)))
            reading = known if known and (known.is_sure or reading is None) else reading
        words = f"{name}: {spoken(reading.card) if reading else 'no card that I can name'}"
        console.say_result(arguments.json, {"file": name, "card": reading and reading.card}, words)
