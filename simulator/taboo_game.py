"""`python -m simulator.taboo_game LANGUAGE FOLDER` writes the sound of a short game of Taboo.

The folder can be judged as a recording. `expected.jsonl` holds the calls that it should get.
"""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import tomli_w

from simulator.filming.matroska import write_sound
from simulator.sound.noises import mix_in
from simulator.sound.traced_room import RATE
from simulator.sound.voices import TABOO_VOICES
from simulator.taboo.topics import TOPICS
from simulator.taboo.turns import HOLDER, TabooRoom, talk_about_card

TEAMS = {"Red": ["Ana", "Ben"], "Blue": ["Cleo", "Dan"]}
TURN_S, EVERY_S = 14, 16
# In each turn. Kokoro garbles a lone "praia", so that card is not the one that is guessed.
_SLIPS = {"en": (False, True, True, True), "pt": (True, True, True, False)}


def write_game(language: str, folder: Path, seed: int) -> None:
    """Each turn plays one card, and leaves the next unfinished."""
    rng, room, topics = np.random.default_rng(seed), TabooRoom(seed, HOLDER), TOPICS[language]
    track, teams, deck = np.zeros(len(_SLIPS[language]) * EVERY_S * RATE), list(TEAMS), []
    calls: list[dict[str, str]] = []
    for turn, slips in enumerate(_SLIPS[language]):
        voices = list(np.roll(TABOO_VOICES[language], -turn))
        sound, _ = room.play([talk_about_card(topics[turn], voices, language, slips, rng)])
        mix_in(track, sound, turn * EVERY_S * RATE)
        deck += [topics[turn], topics[turn - 1]]
        reason = "buzzed" if slips else "guessed"
        calls.append({"type": "point", "team": teams[(turn + slips) % 2], "reason": reason})
    winner = max(teams, key=[call["team"] for call in calls].count)
    table = {"game": "taboo", "language": language, "teams": TEAMS, "deck": "deck.json"}
    folder.mkdir(parents=True)
    write_sound(folder / "sound-1.mkv", track, RATE)
    keys = tomli_w.dumps(table | {"shuffle": False, "turn_seconds": TURN_S})
    (folder / "table.toml").write_text(keys, encoding="utf-8")
    cards = [{"target": each.target, "forbidden": each.forbidden} for each in deck]
    _write_lines(folder / "deck.json", [cards])
    starts = ({"type": "start_turn", "t": turn * EVERY_S} for turn in range(len(calls)))
    _write_lines(folder / "events.jsonl", starts)
    _write_lines(folder / "expected.jsonl", [*calls, {"type": "wins", "team": winner}])


def _write_lines(path: Path, lines: Iterable[object]) -> None:
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m simulator.taboo_game", description=__doc__)
    parser.add_argument("language", choices=list(TOPICS))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    write_game(options.language, options.folder, options.seed)
