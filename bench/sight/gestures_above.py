"""With the table camera alone, does a player who makes no gesture lose, and nobody else?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bench.common.collage import film_collage
from bench.common.scoring import of_type
from bench.common.shares import Rows, share, spread
from referee.api import judge
from simulator.common.seeds import random_stream
from simulator.filming.film import film
from simulator.motion.choreography import Choreography
from simulator.optics.camera import PinholeCamera, choose_camera
from simulator.optics.hard_conditions import with_hard_conditions
from simulator.optics.surroundings import choose_surroundings
from simulator.people.messy_players import with_habits
from simulator.people.players import seat_players
from simulator.scripts.acts import (
    BOX_SPECIALS,
    JsonEvent,
    Script,
    ScriptedFlip,
    ScriptedGesture,
    ScriptedSlap,
)
from simulator.scripts.gesture_drills import TIME_UP_S, GestureMistake, special_drill
from simulator.scripts.habits import PICTURE_HABITS, Habit

# These counts share no factor, so consecutive seeds go through every combination.
PLAYERS, LAPSES = (
    range(2, 9),
    (None, GestureMistake.FORGOTTEN, None, GestureMistake.IDLE, GestureMistake.HASTY),
)
SLOPPY_SHARE, HABIT_SHARE = 0.7, 0.15
HIGH_CARD_PX = 90  # At 75, one special card in four was not read surely.
PROMPT_S, SAME_SLAP_S, SHOWS_SHARE = 0.5, 0.15, 0.15
WHEN = {GestureMistake.FORGOTTEN: "at once", GestureMistake.IDLE: "after a second"}
VIEWS = {True: "a high camera,", False: "a close camera,"}


@dataclass(frozen=True)
class AboveTrial:
    """One special card. Every other camera hangs as high as its cards can still be read.

    With `real`, it is a collage of real hands under a high camera.
    """

    seed: int
    real: Path | None = None

    @property
    def is_high(self) -> bool:
        return self.seed % 2 == 0 or self.real is not None

    @property
    def lapse(self) -> GestureMistake | None:
        return LAPSES[self.seed % len(LAPSES)]

    @property
    def script(self) -> Script:
        seed, rng = self.seed, random_stream(self.seed, "special habits")
        cards = [(BOX_SPECIALS[seed % len(BOX_SPECIALS)], self.lapse)]
        script = special_drill(seed, PLAYERS[seed % len(PLAYERS)], cards, SLOPPY_SHARE)
        habits = (each for each in PICTURE_HABITS if rng.random() < HABIT_SHARE)
        return replace(script, habits=frozenset(habits) - {Habit.MIRRORED})

    @property
    def camera(self) -> PinholeCamera:
        camera = choose_camera(self.seed)
        return camera.raised(camera.card_width_px / HIGH_CARD_PX) if self.is_high else camera

    def filmed(self, keep: Path) -> Path:
        """Returns the film. One that is already in `keep` is not made again."""
        seed, script = self.seed, self.script
        folder = keep / ("above-collage" if self.real else "above") / str(seed)
        if (folder / "table.toml").exists():
            return folder / "game.mkv"
        if self.real:
            film_collage(script, folder, self.real, self.camera)
        else:
            room = choose_surroundings(seed)
            camera, room = with_hard_conditions(seed, self.camera, room, script.duration)
            film(script, folder, camera=camera, room=room)
        return folder / "game.mkv"

    def shows_hand_of(self, player: str) -> bool:
        """Is at least a finger's joint of the slapping hand in the picture while it waits?"""
        script, camera = self.script, self.camera
        players = with_habits(script, seat_players(self.seed, script.players, camera))
        strokes = Choreography(script, players, camera.position).strokes
        hand = next(hand for slap, hand in strokes if slap.player == player)
        tip, *_, wrist = hand.arm.landmarks(hand.track.at(0.0))[:4]
        joint = camera.project(tip + SHOWS_SHARE * (wrist - tip))
        return bool(np.all((joint > 0) & (joint < (camera.width, camera.height))))


def rows(seeds: Sequence[int], keep: Path, with_misses: bool, real: Path | None = None) -> Rows:
    counts, delays, notes = Counter[str](), list[float](), list[str]()
    for trial in (AboveTrial(seed, real) for seed in seeds):
        log = judged_to_time_up(trial.filmed(keep))
        found = Counter(_findings(trial, log, delays))
        counts += found
        if faults := found.keys() & {"penalised", "wrong", "not right", "let off", "stray"}:
            notes.append(f"seed {trial.seed}, {trial.lapse and trial.lapse.name}: {sorted(faults)}")

    def of(kind: str) -> str:
        return share(counts[f"{kind} right"], counts[kind])

    yield "Special cards read", share(counts["read"], len(seeds))
    yield "A player who makes no gesture loses", of("cheat")
    kinds = (f"{view} {when}" for view in VIEWS.values() for when in WHEN.values())
    yield from ((f"  {kind}", of(kind)) for kind in kinds if counts[kind])
    if not real:
        yield "  their waiting hand is in the picture", of("shown")
        yield "  it is not", of("hidden")
        yield "    let off, though no gesture had sounded", counts["silent"]
    yield "  another player takes the pile", share(counts["blamed"], counts["cheat"])
    yield "Honest players who lose for a gesture", share(counts["penalised"], counts["honest"])
    yield "  whose hand is said to have stayed", share(counts["stayed"], counts["honest"])
    yield "Races where all made the gesture: right", of("race")
    yield "  given to the wrong player", counts["race wrong"]
    yield f"  ruled within {PROMPT_S} s", share(sum(d <= PROMPT_S for d in delays), len(delays))
    yield "  delay", spread(delays)
    yield "Races with a hasty slap and a second try: right", of("retry")
    yield "  given to the wrong player", counts["retry wrong"]
    yield "Slaps found", share(counts["slaps found"], counts["slaps"])
    yield "Gestures taken for a slap or a foul", counts["stray"]
    yield from ((note, "") for note in notes if with_misses)


def judged_to_time_up(film_path: Path) -> list[JsonEvent]:
    """A film may end before its race's time is up, which would hide the call on a missed hand."""
    log = list(judge(film_path))
    if of_type(log, "takes_pile", "unsure"):
        return log
    later = {"type": "end", "t": log[-1]["t"] + TIME_UP_S}
    events = [each for each in log if each["type"] not in ("end", "state")]
    return list(judge([*events, later], film_path.with_name("table.toml")))


def _findings(trial: AboveTrial, log: list[JsonEvent], delays: list[float]) -> Iterator[str]:
    """Yields the name of each count that this film adds to."""
    script = trial.script
    (flip,), (outcome,) = [a for a in script.acts if isinstance(a, ScriptedFlip)], script.outcomes
    ruling = next(iter(of_type(log, "takes_pile", "unsure")), {})
    loser, is_for_gesture = ruling.get("player"), ruling.get("reason") == "no_gesture"
    yield from ["read"] * any(each["card"] == flip.card for each in of_type(log, "flip"))
    yield from _slap_findings(script, log)
    slaps = [act for act in script.acts if isinstance(act, ScriptedSlap)]
    gestures = [act for act in script.acts if isinstance(act, ScriptedGesture)]
    for made in gestures:
        own = [each for each in of_type(log, "slap") if each["player"] == made.player]
        yield "honest"
        yield from ["penalised"] * (is_for_gesture and loser == made.player)
        yield from ["stayed"] * any(each.get("stayed") and each["t"] > made.t for each in own)
    is_right = loser == outcome.player
    if trial.lapse in WHEN:
        is_caught, is_shown = is_right and is_for_gesture, trial.shows_hand_of(outcome.player)
        kinds = ("cheat", f"{VIEWS[trial.is_high]} {WHEN[trial.lapse]}")
        for kind in (*kinds, "shown" if is_shown else "hidden"):
            yield from (kind, *[f"{kind} right"] * is_caught)
        (slap,) = (each for each in slaps if each.player == outcome.player)
        is_silent = flip.card != "gorilla" and all(slap.t < g.beats[0] for g in gestures)
        yield from ["silent"] * (is_silent and not is_caught and not is_shown)
        yield from ["let off"] * (is_shown and not is_caught)
        yield from ["blamed"] * (loser not in (None, outcome.player))
        return
    kind, is_wrong = "retry" if trial.lapse else "race", bool(loser) and not is_right
    yield from (kind, f"{kind} right" if is_right else "not right")
    yield from (f"{kind} wrong", "wrong") * is_wrong
    delays += [ruling["t"] - outcome.t] if ruling and not trial.lapse else []


def _slap_findings(script: Script, log: list[JsonEvent]) -> Iterator[str]:
    true = [act for act in script.acts if isinstance(act, ScriptedSlap)]
    seen = [each for each in of_type(log, "slap") if each.get("confidence", 1) >= 0.5]
    for slap in true:
        near = (each for each in seen if abs(each["t"] - slap.t) < SAME_SLAP_S)
        yield from ("slaps", *["slaps found"] * any(e["player"] == slap.player for e in near))
    strays = [each for each in seen if all(abs(each["t"] - s.t) > SAME_SLAP_S for s in true)]
    yield from ["stray"] * (len(strays) + len(of_type(log, "suggestion")))
