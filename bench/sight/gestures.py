"""How well are gestures and peeks seen, and does anyone lose a pile for one that was missed?"""

import csv
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from pathlib import Path
from statistics import median

from bench.common.scoring import of_type, pair_up
from bench.common.shares import Rows, share
from bench.sight.real_footage import observe
from bench.sight.room_seats import CARDS, SLOPPY_SHARE
from engine.lines import as_json
from referee.console import warn
from referee.games.registry import GAMES
from referee.pipeline.judging import judge
from referee.pipeline.source import open_source
from simulator.filming.film import film
from simulator.filming.high_camera import film_from_high, place_high_camera
from simulator.filming.room_camera import place_room_camera
from simulator.optics.camera import choose_camera
from simulator.optics.hard_conditions import with_hard_conditions
from simulator.optics.surroundings import choose_surroundings
from simulator.people.players import seat_players
from simulator.scripts.acts import (
    GESTURE_OF_CARD,
    GESTURES,
    JsonEvent,
    Script,
    ScriptedFlip,
    ScriptedGesture,
    ScriptedSlap,
)
from simulator.scripts.gesture_drills import GestureMistake, peek_drill, special_drill
from vision.players.player_camera import PlayerCamera
from vision.players.pose import PoseFinder

LAPSES = (
    None,
    GestureMistake.CORRECTED,
    None,
    GestureMistake.WRONG,
    None,
    GestureMistake.FORGOTTEN,
    GestureMistake.HASTY,
)
PEEK_TURNS, PEEK_SHARE = 10, 0.25
# A wide table camera shows cards at this share of the picture, and needs more pixels to read them.
WIDE_SHARE, WIDE_SIZE = 0.6, (1920, 1080)
SAME_GESTURE_S, SAME_SLAP_S, SAME_PEEK_S, SET_UP_S = 0.6, 0.15, 0.9, 0.3
PROMPT_S = 0.5
REAL_SLACK_S = 0.3  # as good as the labels' times
REAL_TABLE = 'game = "tacocat"\nplayers = ["A", "B"]\n[[camera]]\nseats = {{ A = [0.5, {}] }}\n'
REAL_CHESTS = {"claps_overhead.mp4": 0.27}  # how far down; the others are at 0.5


class Filming(StrEnum):
    """Each kind of film is kept in the folder of this name."""

    ROOM = "sloppy-specials"  # with a table camera and a room camera
    PEEKS = "room-peeks"  # plain turns, with the same two
    WIDE = "sloppy-knocks"  # a groundhog, with a wide table camera alone
    HIGH = "high-specials"  # with one camera for both the pile and the bodies


@dataclass(frozen=True)
class GestureTrial:
    """One special card falls among 2 to 8 players, or 2 to 4 take some plain turns."""

    seed: int
    filming: Filming

    @property
    def lapse(self) -> GestureMistake | None:
        """The turn of the mistakes slips, so that each table size meets them all."""
        return LAPSES[(self.seed + self.seed // len(LAPSES)) % len(LAPSES)]

    @property
    def script(self) -> Script:
        if self.filming is Filming.PEEKS:
            return peek_drill(self.seed, 2 + self.seed % 3, PEEK_TURNS, PEEK_SHARE)
        card = "groundhog" if self.filming is Filming.WIDE else CARDS[self.seed % len(CARDS)]
        return special_drill(self.seed, 2 + self.seed % 7, [(card, self.lapse)], SLOPPY_SHARE)

    def filmed(self, keep: Path) -> Path:
        """Its folder. A film that is already in `keep` is not made again."""
        folder, seed, script = keep / self.filming / str(self.seed), self.seed, self.script
        if (folder / "table.toml").exists():
            return folder
        is_wide, overhead = self.filming is Filming.WIDE, choose_camera(seed)
        camera = choose_camera(seed, WIDE_SIZE) if is_wide else overhead
        if self.filming is Filming.HIGH:
            camera, players = place_high_camera(seed, script.players, overhead)
        camera, room = with_hard_conditions(seed, camera, choose_surroundings(seed), 0)
        camera = replace(camera, bumped_at=None)
        if self.filming is Filming.HIGH:
            film_from_high(script, folder, camera, room, players)
            return folder
        second, players = place_room_camera(seed, script.players, camera)
        film(
            script,
            folder,
            camera=camera.raised(1 / WIDE_SHARE) if is_wide else camera,
            room=room,
            players=seat_players(seed, script.players, camera) if is_wide else players,
            room_camera=None if is_wide else second,
            silent=True,
        )
        return folder


def special_rows(seeds: Sequence[int], keep: Path, with_misses: bool, filming: Filming) -> Rows:
    counts, delays, notes = Counter[str](), [], []
    for trial in (GestureTrial(seed, filming) for seed in seeds):
        folder, script = trial.filmed(keep), trial.script
        log, own = _judged(folder), Counter[str]()
        _count_gestures(script, log, seats := _set_up(folder), own)
        delays += _count_ruling(script, log, seats, own)
        counts += own
        if faults := own.keys() & {"missed", "penalised", "wrong", "stray", "unread", "silent"}:
            notes.append(f"seed {trial.seed}, {trial.lapse and trial.lapse.name}: {sorted(faults)}")
    made = counts["seen"] + counts["missed"]
    yield "Special cards read", share(len(seeds) - counts["unread"], len(seeds))
    yield "Seats at which the gesture is in view", share(counts["checkable"], counts["players"])
    yield "  their gestures seen", share(counts["seen"], made)
    for name in (name for name in GESTURES if counts[f"{name} made"] and filming != Filming.WIDE):
        yield f"    {name}", share(counts[f"{name} seen"], counts[f"{name} made"])
    yield "Players in view, wrongly penalised", share(counts["penalised checkable"], made)
    yield "  of all who made the gesture", share(counts["penalised"], counts["innocent"])
    yield "Defaulters in view, called", share(counts["caught"], counts["defaulters"])
    yield "Other races: right", share(counts["right"], counts["races"])
    yield "  given to the wrong player", counts["wrong"]
    yield f"  ruled within {PROMPT_S} s", share(sum(d <= PROMPT_S for d in delays), len(delays))
    yield "  median delay", f"{median(delays or [float('nan')]):.2f} s"
    yield "Gestures taken for a slap or a foul", counts["stray"]
    yield from ((note, "") for note in notes if with_misses)


def peek_rows(seeds: Sequence[int], keep: Path, with_misses: bool) -> Rows:
    counts = Counter[str]()
    for trial in (GestureTrial(seed, Filming.PEEKS) for seed in seeds):
        folder, truth = trial.filmed(keep), trial.script.observations()
        pairs, extra = pair_up(
            of_type(truth, "peek"), of_type(_judged(folder), "peek"), SAME_PEEK_S
        )
        for true, seen in pairs:
            is_found = seen is not None and seen["player"] == true["player"]
            counts.update({"peeks": 1, "found": is_found})
        honest = sum(isinstance(act, ScriptedFlip) and not act.peeked for act in trial.script.acts)
        counts.update({"false": len(extra), "flips": honest})
        yield from ((f"seed {trial.seed}: {peek}", "") for peek in extra if with_misses)
    yield "Peeks found", share(counts["found"], counts["peeks"])
    yield "False peeks in honest flips", share(counts["false"], counts["flips"])


def real_rows(real: Path) -> Rows:
    counts = count_real_gestures(real)
    yield "Overhead claps seen", share(counts["real seen"], counts["real"])
    yield "Look-alike movements seen", share(counts["lookalike seen"], counts["lookalike"])
    yield "Gestures that nobody made", counts["false"]


def count_real_gestures(real: Path, pattern: str = "*") -> Counter[str]:
    folder, counts = real / "video" / "gestures", Counter[str]()
    rows = (folder / "labels.tsv").read_text(encoding="utf-8").splitlines()
    labels = list(csv.DictReader((row for row in rows if not row.startswith("#")), delimiter="\t"))
    for file in sorted({label["file"] for label in labels if Path(label["file"]).match(pattern)}):
        seen = of_type(
            observe(folder / file, REAL_TABLE.format(REAL_CHESTS.get(file, 0.5))), "gesture"
        )
        for label in (
            each for each in labels if each["file"] == file and each["gesture"] != "none"
        ):
            start, end = float(label["from_s"]) - REAL_SLACK_S, float(label["to_s"]) + REAL_SLACK_S
            fits = [e for e in seen if e["gesture"] == label["gesture"] and start <= e["t"] <= end]
            counts.update({label["match"]: 1, f"{label['match']} seen": bool(fits)})
            seen = [each for each in seen if each not in fits[:1]]
        counts["false"] += len(seen)
    return counts


def _input(folder: Path) -> Path:
    return folder / "game.mkv" if (folder / "game.mkv").exists() else folder


def _judged(folder: Path) -> list[JsonEvent]:
    source = open_source(GAMES, _input(folder), None, warn)
    return [as_json(line) for line in judge(source, warn)]


def _set_up(folder: Path) -> dict[str, set[str]]:
    """Which gestures are in view at each seat, from the film's first moments."""
    source, finder = open_source(GAMES, _input(folder), None, warn), PoseFinder()
    seats: dict[str, set[str]] = {name: set() for name in source.table.setup.players}
    for place, camera in enumerate(source.table.cameras):
        lookout = PlayerCamera(camera, finder)
        for frame in takewhile(lambda frame: frame.t < SET_UP_S, source.pictures[place].frames()):
            lookout.add(frame)
        for name, seat in seats.items():
            seat.update(lookout.checkable(name), ["knock"] * lookout.sees_knocks(name))
    return seats


def _count_gestures(
    script: Script, log: list[JsonEvent], seats: dict[str, set[str]], counts: Counter[str]
) -> None:
    (flip,) = (act for act in script.acts if isinstance(act, ScriptedFlip))
    due, seen = GESTURE_OF_CARD[flip.card], of_type(log, "gesture")
    made = {a.player: a for a in script.acts if isinstance(a, ScriptedGesture) and a.gesture == due}
    is_read = any(each["card"] == flip.card for each in of_type(log, "flip"))
    counts.update({"unread": not is_read} if not is_read else {})
    losers = [e["player"] for e in of_type(log, "takes_pile") if e["reason"] == "no_gesture"]
    for player in script.players:
        is_checkable, gesture = due in seats[player], made.get(player)
        counts.update({"players": 1, "checkable": is_checkable, "innocent": bool(gesture)})
        if gesture is None:
            counts.update({"defaulters": is_checkable, "caught": is_checkable and player in losers})
        elif player in losers:
            counts.update({"penalised": 1, "penalised checkable": is_checkable})
        if gesture and is_checkable and is_read:
            is_seen = any(
                (each["player"], each["gesture"]) == (player, due)
                and abs(each["t"] - gesture.t) < SAME_GESTURE_S
                for each in seen
            )
            counts.update(
                ["seen" if is_seen else "missed", f"{due} made", *[f"{due} seen"] * is_seen]
            )
    slaps = [act for act in script.acts if isinstance(act, ScriptedSlap)]
    sure = (each for each in of_type(log, "slap") if each.get("confidence", 1) >= 0.5)
    strays = [each for each in sure if all(abs(each["t"] - s.t) > SAME_SLAP_S for s in slaps)]
    counts.update(["stray"] * (len(strays) + len(of_type(log, "suggestion"))))


def _count_ruling(
    script: Script, log: list[JsonEvent], seats: dict[str, set[str]], counts: Counter[str]
) -> list[float]:
    """Returns its delay, for a race in which everyone made the gesture.

    One is left out if a player who is taken on trust slapped too soon, since that slap counts.
    """
    (due,) = (GESTURE_OF_CARD[act.card] for act in script.acts if isinstance(act, ScriptedFlip))
    slaps = Counter(act.player for act in script.acts if isinstance(act, ScriptedSlap))
    is_let_off = any(count > 1 and due not in seats[name] for name, count in slaps.items())
    (outcome,), rulings = script.outcomes, of_type(log, "takes_pile", "unsure")
    if outcome.reason != "last_slap" or is_let_off:
        return []
    loser = rulings[0].get("player") if rulings else None
    counts.update(["races", "right" if loser == outcome.player else "wrong" if loser else "silent"])
    return [rulings[0]["t"] - outcome.t if rulings else float("inf")]
