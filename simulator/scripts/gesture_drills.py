"""These short scripts are for the room camera: special cards, peeks, and movements for training."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from simulator.scripts.acts import (
    GESTURE_OF_CARD,
    GESTURES,
    Act,
    PileOutcome,
    Script,
    ScriptedFidget,
    ScriptedFlip,
    ScriptedGesture,
    ScriptedSlap,
)
from simulator.scripts.drills import CLOSING_S, DEAL, Drill
from simulator.scripts.games import NAMES, SHOWN_BEFORE_REST_S, Span

REACTION_S: Span = (0.22, 0.55)
HANDS_ARRIVE_S: Span = (0.27, 0.45)
OVERHEAD_LONGER_S = 0.17
BEAT_S: Mapping[str, Span] = {
    "chest_beat": (0.15, 0.3),
    "knock": (0.14, 0.27),
    "overhead_clap": (0.18, 0.3),
    "belly_rub": (0.13, 0.26),
    "double_clap": (0.15, 0.3),
}
BEATS: Mapping[str, Sequence[int]] = {
    "chest_beat": (2, 2, 3, 4),
    "knock": (2, 2, 3, 4),
    "overhead_clap": (1, 1, 1, 2),
    "belly_rub": (2, 3, 4),
    "double_clap": (2, 2, 2, 3),
}
SLAP_AFTER_GESTURE_S: Span = (0.27, 0.45)
# Sloppy players know the cards well, hurry, and make the least gesture that will pass.
SLOPPY_REACTION_S: Span = (0.25, 0.45)
SLOPPY_PACE: Span = (0.7, 1.0)
SLOPPY_SIZE: Span = (0.4, 0.95)
SLOPPY_SLAP_AFTER_GESTURE_S: Span = (0.2, 0.36)
ONE_HANDED_SHARE, GENTLE_SHARE = 0.5, 0.25
GENTLE_LATER_S = 0.12
IDLES_UNTIL_S: Span = (0.9, 1.4)  # from the card's rest to a late slap with no gesture
TIME_UP_S = 3.0
LAST_GAP_S = 0.05  # closer races are for the other drills
PEEKS_FOR_S: Span = (0.9, 1.5)  # from taking the card to showing it
LINGERS_S: Span = (0.2, 0.9)


class GestureMistake(StrEnum):
    """One player makes this mistake on a special card."""

    CORRECTED = "a wrong gesture, and then the right one"
    HASTY = "a slap, and then the gesture and another slap"
    WRONG = "a wrong gesture and a slap"
    FORGOTTEN = "a slap and no gesture"
    IDLE = "a wait of about a second, and then a slap and no gesture"


_FOULS = (GestureMistake.WRONG, GestureMistake.FORGOTTEN, GestureMistake.IDLE)


def special_drill(
    seed: int,
    players: int,
    cards: Sequence[tuple[str, GestureMistake | None]],
    sloppy_share: float = 0.0,
    offenders: int = 1,
) -> Script:
    """Script races in which each pile's first card is special. It ends just after the last.

    So many `offenders` make each mistake. With more than one, the outcome names any of them.
    """
    drill = _GestureDrill(seed, players, sloppy_share)
    for number, (card, mistake) in enumerate(cards, start=1):
        drill.special(card, mistake, offenders, is_gathered=number < len(cards))
    return drill.script()


def every_special_card(seed: int) -> Script:
    """Script each special card for three players. One corrects a gesture, and one forgets it."""
    mistakes = {"narwhal": GestureMistake.CORRECTED, "flapjack": GestureMistake.FORGOTTEN}
    return special_drill(seed, 3, [(card, mistakes.get(card)) for card in GESTURE_OF_CARD])


def peek_drill(seed: int, players: int, turns: int, peek_share: float) -> Script:
    """Script turns with no match. Honest players wait with a hand on the deck, or fidget."""
    drill = _GestureDrill(seed, players)
    for _ in range(turns):
        drill.turn(peek_share)
    return drill.script()


def movement_drill(
    seed: int,
    players: int,
    seconds: float,
    stands: bool = False,
    favoured: tuple[str, float] = ("", 0.0),
    is_hurried: bool = False,
) -> Script:
    """Each player goes through movements of their own, at a game's pace or far slower.

    `favoured` names a gesture and its share. The rest are of any kind. Players who are hurried
    make more gestures, and most of those are sloppy.
    """
    rng = random.Random(f"workout {seed}")
    acts: list[Act] = [ScriptedFlip(-1.0, NAMES[0], "cat", -1.2)]  # something to slap
    gestures = [each for each in GESTURES if not (stands and each == "knock")]
    for name in NAMES[:players]:
        t = rng.uniform(0.2, 0.9)
        while t < seconds - 0.8:
            draw, may_slap = rng.random(), not stands and rng.random() < 0.55
            if is_hurried and rng.random() < 0.6:
                gesture = favoured[0] if rng.random() < favoured[1] else rng.choice(gestures)
                acts.append(made := make_sloppy_gesture(rng, name, gesture, t))
                t = made.beats[-1] + 0.05
            elif draw < 0.5:
                slowness = rng.uniform(1, 2.2) if stands or rng.random() < 0.15 else 1
                gesture = favoured[0] if rng.random() < favoured[1] else rng.choice(gestures)
                acts.append(made := make_gesture(rng, name, gesture, t, slowness))
                t = made.beats[-1] + 0.1
            elif draw < 0.77 or stands:
                acts.append(fidget := ScriptedFidget(t, name, t + rng.uniform(0.7, 2.2)))
                t, may_slap = fidget.until, may_slap and rng.random() < 0.3
            elif draw < 0.97:
                flip = _with_habits(
                    rng, ScriptedFlip(0, name, "cat", -rng.uniform(*SHOWN_BEFORE_REST_S)), 0.5
                )
                ahead = t + 0.3 - _taken_at(flip)
                peeked = None if flip.peeked is None else flip.peeked + ahead
                acts.append(replace(flip, t=ahead, shown=flip.shown + ahead, peeked=peeked))
                t, may_slap = ahead + 0.1, False
            if may_slap:
                t += rng.uniform(0.2, 0.4)
                acts.append(
                    slap := ScriptedSlap(
                        t, name, t + rng.uniform(0.15, 0.4), steepness=rng.random()
                    )
                )
                t = slap.lifted
            t += rng.choice([0.05, rng.uniform(0.3, 0.9)])
    return Script(seed, NAMES[:players], DEAL, seconds, tuple(sorted(acts, key=_time)), ())


def make_gesture(
    rng: random.Random, player: str, name: str, started: float, slowness: float = 1.0
) -> ScriptedGesture:
    period = rng.uniform(*BEAT_S[name]) * slowness
    first = started + rng.uniform(*HANDS_ARRIVE_S) * slowness
    first += {"overhead_clap": OVERHEAD_LONGER_S * slowness, "belly_rub": period}.get(name, 0)
    count = rng.choice(BEATS[name]) + (slowness > 1) * rng.randrange(3)
    beats = tuple(first + period * beat for beat in range(count))
    return ScriptedGesture(beats[name != "overhead_clap"], player, name, started, beats)


def make_sloppy_gesture(
    rng: random.Random, player: str, name: str, started: float
) -> ScriptedGesture:
    made = make_gesture(rng, player, name, started, rng.uniform(*SLOPPY_PACE))
    beats = made.beats[: min(BEATS[name]) + (rng.random() < 0.2)]
    is_one_handed = name in ("chest_beat", "knock") and rng.random() < ONE_HANDED_SHARE
    return replace(made, beats=beats, size=rng.uniform(*SLOPPY_SIZE), one_handed=is_one_handed)


class _GestureDrill(Drill):
    def __init__(self, seed: int, players: int, sloppy_share: float = 0.0) -> None:
        super().__init__(seed, players)
        manners = random.Random(f"manners {seed}")
        self._sloppy = {name for name in self._players if manners.random() < sloppy_share}

    def special(
        self, card: str, mistake: GestureMistake | None, count: int, is_gathered: bool
    ) -> None:
        rng = self._rng
        flip = self._flip(self._on_turn, matches=False, special=card)
        offender = rng.choice(self._players) if mistake else None
        offenders = [offender, *rng.sample(self._others(offender), count - 1)] if offender else []
        while True:
            answers = [
                self._answer(flip, player, mistake if player in offenders else None)
                for player in self._players
            ]
            *_, before, last = sorted((acts[-1] for acts in answers), key=_time)
            if last.t - before.t > LAST_GAP_S and last.t < flip.t + TIME_UP_S - 0.3:
                break
        slaps = [acts[-1] for acts in answers if isinstance(acts[-1], ScriptedSlap)]
        stays = {slap: max(slap.lifted, min(last.t, slap.t + 1.2) + 0.2) for slap in slaps}
        for acts in answers:
            self._acts += [replace(a, lifted=stays[a]) if a in slaps else a for a in acts]
        outcome = PileOutcome(last.t, last.player, "last_slap", 1, last.t - before.t)
        if offender and mistake in _FOULS:
            outcome = PileOutcome(flip.t + TIME_UP_S, offender, "no_gesture", 1)
        self._outcomes.append(outcome)
        self._ends = outcome.t + 2 * CLOSING_S
        if is_gathered:
            self._gather(outcome.player, max(outcome.t, *stays.values()))

    def turn(self, peek_share: float) -> None:
        rng, player = self._rng, self._on_turn
        free = max((act.t for act in self._acts if act.player == player), default=-1.0) + 0.4
        habits = _with_habits(rng, ScriptedFlip(0, player, "", -SHOWN_BEFORE_REST_S[1]), peek_share)
        fidgets_s = rng.uniform(0.6, 1.2) * (rng.random() < 0.3)
        self._next_rest = max(self._next_rest, max(free, 0.2) + fidgets_s - _taken_at(habits) + 0.4)
        flip = self._flip(player, matches=False)
        peeked = None if habits.peeked is None else flip.t + habits.peeked
        self._acts[self._acts.index(flip)] = replace(flip, peeked=peeked, lingered=habits.lingered)
        if fidgets_s:
            until = flip.t + _taken_at(habits) - 0.35
            self._acts.append(ScriptedFidget(until - fidgets_s, player, until))
        self._ends = flip.t + 1.6

    def _answer(
        self, flip: ScriptedFlip, player: str, mistake: GestureMistake | None
    ) -> list[ScriptedGesture | ScriptedSlap]:
        """Returns a player's answer to a special card, ending with the slap that should count."""
        rng, right = self._rng, GESTURE_OF_CARD[flip.card]
        is_sloppy = player in self._sloppy
        t = flip.shown + rng.uniform(*(SLOPPY_REACTION_S if is_sloppy else REACTION_S))
        t = max(t, flip.t + 0.12) if player == flip.player else t
        acts: list[ScriptedGesture | ScriptedSlap] = []
        if mistake is GestureMistake.HASTY:
            acts.append(ScriptedSlap(t + 0.25, player, t + 0.4))
            t += 0.4
        wrong = rng.choice([name for name in GESTURES if name != right])
        names = {
            GestureMistake.CORRECTED: [wrong, right],
            GestureMistake.WRONG: [wrong],
            GestureMistake.FORGOTTEN: [],
            GestureMistake.IDLE: [],
        }
        for name in names.get(mistake, [right]) if mistake else [right]:
            made = (make_sloppy_gesture if is_sloppy else make_gesture)(rng, player, name, t)
            acts.append(made)
            t = made.beats[-1] + (0.35 if name == "overhead_clap" else 0.05) * rng.random()
        t += rng.uniform(*(SLOPPY_SLAP_AFTER_GESTURE_S if is_sloppy else SLAP_AFTER_GESTURE_S))
        if mistake is GestureMistake.IDLE:
            t = flip.t + rng.uniform(*IDLES_UNTIL_S)
        is_gentle = is_sloppy and rng.random() < GENTLE_SHARE
        t += GENTLE_LATER_S * is_gentle
        lifted, steepness = t + rng.uniform(0.3, 0.7), rng.random()
        return [*acts, ScriptedSlap(t, player, lifted, steepness=steepness, gentle=is_gentle)]


def _with_habits(rng: random.Random, flip: ScriptedFlip, peek_share: float) -> ScriptedFlip:
    if rng.random() < peek_share:
        return replace(flip, peeked=flip.shown - rng.uniform(*PEEKS_FOR_S))
    return replace(flip, lingered=rng.uniform(*LINGERS_S) * (rng.random() < 0.45))


def _taken_at(flip: ScriptedFlip) -> float:
    """Returns about when the fingers close on the card."""
    return flip.shown - 0.38 - flip.lingered if flip.peeked is None else flip.peeked


def _time(act: Act) -> float:
    return act.t
