"""Declares the commands, their arguments and their help."""

import argparse
from pathlib import Path
from typing import NoReturn

from engine.errors import hint
from engine.names import printable
from referee import __version__

_INPUT_HELP = (
    "a video, a sound file, a recording folder, or a .jsonl log; "
    "in Taboo, a file for each of the table's microphones"
)
_TABLE_HELP = "the table file (default: table.toml in the recording, or beside INPUT)"
_RECORDING_CHANGES = {
    "--pin": "keep this game whatever the quota",
    "--unpin": "let the quota delete this game",
    "--delete": "delete this game",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="referee",
        description="Referees Taco Cat Goat Cheese Pizza and Taboo by picture and sound, offline.",
        epilog="With no command, it opens its home page in your browser.",
    )
    parser.add_argument("--version", action="version", version=f"referee {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, purpose: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.add_argument("--json", action="store_true", help="print JSON Lines, for scripts")
        return command

    home = add("open", "open the home page: both games, your recordings and the demo")
    add("demo", "judge the game that comes with the referee")
    play = add("play", "referee a live table, with a page in your browser")
    play.add_argument("game", type=_offered_game, metavar="GAME", help="such as tacocat or taboo")
    play.add_argument("--table", metavar="FILE", type=Path, help="start at once, with this table")
    doctor = add("doctor", "check camera, microphone, loudspeaker and models")
    for command in (play, doctor):
        camera = "a webcam's number, a phone's address or a video; repeat it for more cameras"
        command.add_argument(
            "--camera", metavar="N|URL|FILE", action="append", default=[], help=camera
        )
        mic = "a microphone; a part of its name will do; in Taboo, repeat it for more"
        command.add_argument("--mic", metavar="NAME|FILE", action="append", default=[], help=mic)
    near = "in Taboo, a microphone that goes round with the speaker, as --mic stays in the room"
    play.add_argument("--speaker-mic", metavar="NAME|FILE", action="append", default=[], help=near)
    out = "record in this folder, or go on with the game that broke off there"
    play.add_argument("--out", metavar="DIR", type=Path, help=out)
    lan = "let phones in by a QR code; ADDRESS is this computer's, if it has several"
    for command in (home, play):
        _add_page_options(command)
        command.add_argument("--lan", metavar="ADDRESS", nargs="?", const="", help=lan)
    recordings = add("recordings", "list, pin and delete the recorded games")
    for flag, purpose in _RECORDING_CHANGES.items():
        recordings.add_argument(flag, metavar="NAME", action="append", default=[], help=purpose)
    recordings.add_argument("--yes", action="store_true", help="delete without asking")
    judge = add("judge", "make every call of a recorded game")
    observe = add("observe", "show what the referee sees and hears, with no rules")
    for command in (judge, observe):
        command.add_argument("input", metavar="INPUT", type=Path, nargs="+", help=_INPUT_HELP)
        command.add_argument("--table", metavar="FILE", type=Path, help=_TABLE_HELP)
        _add_slow_motion(command)
    judge.add_argument("--out", metavar="DIR", type=Path, help="save a recording in this folder")
    _add_replay(add("replay", "show a game's calls again in slow motion, or export a slap"))
    _add_dispute(add("dispute", "overrule a call, and cut it into a small test"))
    report = add("report", "count the calls made, unsure and overruled at your table")
    games = "a recording, or a folder of them (default: all your recorded games)"
    report.add_argument("folder", metavar="FOLDER", type=Path, nargs="?", help=games)
    cards = add("cards", "name the top card in each picture")
    cards.add_argument("pictures", metavar="PICTURE", nargs="+", help="a JPEG, PNG or HEIC file")
    taught = "pictures that teach cards, each as DIR/<card>/<any name>.jpg"
    cards.add_argument("--taught", metavar="DIR", type=Path, help=taught)
    deck = add("deck", "read a Taboo deck, and list its cards")
    deck.add_argument("file", metavar="FILE", type=Path, help="CSV, TSV, text, JSON or XLSX")
    models = add("models", "list the models, and fetch those that are missing")
    models.add_argument("--list", action="store_true", help="fetch nothing")
    own = "take in a Vosk model that you have, and fetch nothing"
    models.add_argument("--vosk", metavar="FOLDER|ZIP", type=Path, help=own)
    language = "that model's language, such as en, if its name does not say"
    models.add_argument("--language", metavar="CODE", help=language)
    return parser


def _add_replay(replay: argparse.ArgumentParser) -> None:
    recording = "a recording's folder or name, or a video (default: choose on the page)"
    replay.add_argument("recording", metavar="RECORDING", type=Path, nargs="?", help=recording)
    replay.add_argument("--slap", metavar="N", type=int, help="the Nth slap race, from 1")
    export = "write that race as a .png photo finish or an .mp4 slow motion, and open no page"
    replay.add_argument("--export", metavar="FILE", type=Path, help=export)
    table = "a video's table file (default: table.toml beside it, or mark the table on the page)"
    replay.add_argument("--table", metavar="FILE", type=Path, help=table)
    out = "save a video's recording in this folder (default: with your recorded games)"
    replay.add_argument("--out", metavar="DIR", type=Path, help=out)
    _add_slow_motion(replay)
    _add_page_options(replay)


def _add_slow_motion(command: argparse.ArgumentParser) -> None:
    rate = "the video is N times slower than life: 4 from 120 frames a second, 8 from 240"
    command.add_argument("--slow-motion", metavar="N", type=float, help=rate)


def _add_page_options(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--port", metavar="N", type=int, help="the page's port; 0 for any free one"
    )
    command.add_argument("--no-browser", action="store_true", help="only print the page's address")


def _add_dispute(dispute: argparse.ArgumentParser) -> None:
    recording = "a recording's folder, or its name in `referee recordings`"
    dispute.add_argument("recording", metavar="RECORDING", type=Path, help=recording)
    which = dispute.add_mutually_exclusive_group()
    call = "the Nth call, from 1; without a number, the calls are listed"
    which.add_argument("--call", metavar="N", type=int, help=call)
    which.add_argument("--slap", metavar="N", type=int, help="the Nth slap race, from 1")
    verdict = dispute.add_mutually_exclusive_group()
    right = "the call was right, or the suggestion was a foul"
    verdict.add_argument("--right", action="store_true", help=right)
    wrong = "there was no foul, race, buzz or point"
    verdict.add_argument("--wrong", action="store_true", help=wrong)
    verdict.add_argument("--loser", metavar="NAME", help="this player takes that pile")
    dispute.add_argument("--out", metavar="DIR", type=Path, help="save the test in this folder")


def _offered_game(name: str) -> str:
    from referee.games.registry import GAMES  # Help needs no game, and comes sooner without.

    if name not in (offered := [game.name for game in GAMES.values() if game.page]):
        raise argparse.ArgumentTypeError(f"invalid choice: {name!r}. {hint(name, offered)}")
    return name
