"""`python -m simulator.taboo_game LANGUAGE FOLDER` writes the sound of a short game of Taboo.

The folder can be judged as a recording. `expected.jsonl` holds the calls that it should get.
"""

import argparse
import json
import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import tomli_w

from simulator.filming.matroska import write_sound
from simulator.sound.noises import mix_in
from simulator.sound.traced_room import RATE
from simulator.sound.voices import TABOO_VOICES
from simulator.taboo.lines import TurnTalk
from simulator.taboo.room import HOLDER, TabooRoom
from simulator.taboo.synthetic_talk import SyntheticCast
from simulator.taboo.topics import TOPICS
from simulator.taboo.turns import play_turns

TEAMS = {"Red": ["Ana", "Ben"], "Blue": ["Cleo", "Dan"]}
_BETWEEN_TURNS_S = 3
# In each turn. Kokoro garbles a lone "praia", so that card is not the one that is guessed.
_SLIPS = {"en": (False, True, True, True), "pt": (True, True, True, False)}


def write_game(language: str, folder: Path, seed: int) -> None:
    """Each turn plays one card, and leaves the next unfinished."""
    cast = SyntheticCast(TABOO_VOICES[language], language, np.random.default_rng(seed))
    topics, teams, deck = TOPICS[language], list(TEAMS), []
    talk = [
        TurnTalk(turn, [cast.talk_about(topics[turn], turn, slips, has_opener=turn == 1)])
        for turn, slips in enumerate(_SLIPS[language])
    ]
    (sound,), played = play_turns(TabooRoom(seed, HOLDER), talk, seed)
    # The referee's turns are all of one length.
    turn_s = math.ceil(max(each.end - each.start for each in played))
    every_s = turn_s + _BETWEEN_TURNS_S
    track = np.zeros(len(played) * every_s * RATE)
    calls: list[dict[str, str]] = []
    for turn, (slips, each) in enumerate(zip(_SLIPS[language], played, strict=True)):
        heard = sound[round(each.start * RATE) : round((each.end + _BETWEEN_TURNS_S) * RATE)]
        mix_in(track, heard, turn * every_s * RATE)
        deck += [topics[turn], topics[turn - 1]]
        reason = "buzzed" if slips else "guessed"
        calls.append({"type": "point", "team": teams[(turn + slips) % 2], "reason": reason})
    winner = max(teams, key=[call["team"] for call in calls].count)
    table = {"game": "taboo", "language": language, "teams": TEAMS, "deck": "deck.json"}
    folder.mkdir(parents=True)
    write_sound(folder / "sound-1.mkv", track, RATE)
    keys = tomli_w.dumps(table | {"shuffle": False, "turn_seconds": turn_s})
    (folder / "table.toml").write_text(keys, encoding="utf-8")
    cards = [{"target": each.target, "forbidden": each.forbidden} for each in deck]
    _write_lines(folder / "deck.json", [cards])
    starts = ({"type": "start_turn", "t": turn * every_s} for turn in range(len(calls)))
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
