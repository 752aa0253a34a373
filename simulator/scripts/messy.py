"""This module scripts a whole game as untidy people play it.

No habit breaks a rule: the only fouls are those that a tidy game has too. The rates and times are
guesses at a lively table, and none was measured on real play.
"""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from simulator.scripts.acts import (
    CARD_NAMES,
    CHANT,
    GESTURE_OF_CARD,
    Refreshment,
    Script,
    ScriptedFlip,
    ScriptedRefreshment,
    ScriptedSlap,
    ScriptedTidying,
    ScriptedWord,
    SlapStyle,
    Tidying,
)
from simulator.scripts.games import (
    BOX_MATCH_RATE,
    BOX_SPECIAL_RATE,
    FOULS,
    LAST_GAP_S,
    MIDDLE_GAP_S,
    SAME_PLAYER_AGAIN_S,
    ScriptWriter,
    Span,
    StagedTurn,
    play_out,
    seat_and_deal,
)
from simulator.scripts.habits import ALL_HABITS, Habit

FAST_TURN_S: Span = (0.45, 0.7)
FAST_WORD_TO_WORD_S = 0.36
FAST_WORD_LAG_SHARE = 0.6

# The shares of races with a card flipped into them, and of those on a special card with a second.
INTO_RACE_SHARE = 0.35
SECOND_INTO_RACE_SHARE = 0.35
INTO_RACE_WORD_SHARE = 0.8
# In so many of those races, nobody's hand comes until that card is down.
SLOW_TO_NOTICE_SHARE = 0.5
NOTICED_AFTER_S: Span = (0.05, 0.3)
MOMENTUM_S: Span = (0.45, 0.75)
LATEST_MOMENTUM_S = 1.4
SLAP_AFTER_OWN_FLIP_S: Span = (0.28, 0.6)
GESTURE_AND_SLAP_AFTER_OWN_FLIP_S: Span = (0.95, 1.25)
CLOSEST_HANDS_S = 0.01

BETWEEN_PILES_CHAT_SHARE = 0.4
REMARKS = (("taco", "cat"), CHANT[:3], CHANT, ("cheese", "pizza"), *((word,) for word in CHANT))
REMARK_WORD_S: Span = (0.3, 0.45)
REMARK_BEFORE_FLIP_S: Span = (0.9, 1.6)
SHOUT_SHARE = 0.4
STRAY_WORD_SHARE = 0.03
STRAY_BEFORE_WORD_S: Span = (0.3, 0.55)
PAUSE_SHARE = 0.03
# A turn is missed after 5 s, but never before a pile's first flip.
PAUSE_S: Span = (2.0, 4.2)
# Most breaks outlast that. Half of them are over within 15 s.
BREAK_S: Span = (3.5, 60.0)
BETWEEN_PILES_PAUSE_SHARE = 0.12
BETWEEN_PILES_PAUSE_S: Span = (2.0, 6.0)

TIDYING_SHARE = 0.25
SLIDES_OFF_SHARE = 0.07
SLOW_PLACING_SHARE = 0.07
SLIDES_S: Span = (0.3, 0.7)
SCATTER_SHARE = 0.3
SETS_OFF_S: Span = (0.1, 0.45)
REACH_S: Span = (0.4, 0.6)
TIDYING_S: Span = (0.3, 0.9)
NEXT_FLIP_AFTER_S: Span = (0.45, 0.9)
REFRESHMENT_SHARE = 0.06
REFRESHMENT_S: Span = (0.9, 1.6)

# Each is the share of a race's hands.
HOVER_SHARE = DOUBLE_SHARE = GENTLE_SHARE = 0.2
HOVER_LATER_S: Span = (0.1, 0.3)
HOVER_AFTER_SHOWN_S = 0.6
AGAIN_AFTER_S: Span = (0.18, 0.3)


def messy_script(
    seed: int,
    *,
    players: int | None = None,
    habits: Iterable[Habit] = ALL_HABITS,
    max_seconds: float | None = None,
    deal: int | None = None,
    match_rate: float = BOX_MATCH_RATE,
    special_rate: float = BOX_SPECIAL_RATE,
    foul_rate: float = 0.03,
    fouls: Sequence[str] = FOULS,
    break_share: float = 0.0,
) -> Script:
    """Play with `habits` until somebody wins. The other arguments are as for `write_script`.

    Before the `break_share` of a pile's later turns, the whole table stops to drink or talk.
    """
    rng = random.Random(f"messy script {seed}")
    game = _MessyWriter(rng, *seat_and_deal(rng, players, deal), frozenset(habits), break_share)
    script = play_out(seed, game, max_seconds, match_rate, special_rate, foul_rate, fouls)
    return replace(script, habits=game.habits)


class _MessyWriter(ScriptWriter):
    def __init__(
        self,
        rng: random.Random,
        players: tuple[str, ...],
        deal: int,
        habits: frozenset[Habit],
        break_share: float,
    ) -> None:
        super().__init__(rng, players, deal, False, MIDDLE_GAP_S, LAST_GAP_S)
        self.habits, self._break_share = habits, break_share
        if Habit.FAST_FLIPS in habits:
            self.word_to_word_s = FAST_WORD_TO_WORD_S
        self._hovering: set[str] = set()
        self._scatterer: str | None = None
        self._has_waited = False

    def play(self, play: StagedTurn) -> None:
        if self.outcomes and not self.pile:
            self._between_piles()
        elif self.pile and not self._has_waited:
            self._between_turns()
        self._has_waited = False
        if play.card is None or play.foul:
            super().play(play)
            return
        has_stray_word = self._happens(Habit.CHAT, STRAY_WORD_SHARE)
        is_slow = not play.slaps and self._happens(Habit.TIDYING, SLOW_PLACING_SHARE)
        slides = self.rng.uniform(*SLIDES_S) if is_slow else 0.0
        free = self._last_flip[self.on_turn] + SAME_PLAYER_AGAIN_S
        self._next_rest = max(self._next_rest, free) + slides
        self._next_rest += STRAY_BEFORE_WORD_S[1] * has_stray_word
        place = len(self.acts)
        super().play(play)
        word, flip = self.acts[place : place + 2]
        assert isinstance(word, ScriptedWord) and isinstance(flip, ScriptedFlip)
        if has_stray_word:
            t = word.t - self.rng.uniform(*STRAY_BEFORE_WORD_S)
            self._remark(t, [self.rng.choice([each for each in CHANT if each != word.word])])
        if is_slow:
            self.acts[place + 1] = replace(flip, shown=flip.shown - slides, slides=slides)
        elif not play.slaps and self.pile > 1 and self._happens(Habit.TIDYING, SLIDES_OFF_SHARE):
            self.acts[place + 1] = replace(flip, slides_off=True)
            self._tidy(Tidying.PUT_BACK)

    def _happens(self, habit: Habit, share: float) -> bool:
        return habit in self.habits and self.rng.random() < share

    def _turn_seconds(self) -> float:
        if Habit.FAST_FLIPS in self.habits:
            return self.rng.uniform(*FAST_TURN_S)
        return super()._turn_seconds()

    def _word_lag(self, player: str) -> float:
        share = FAST_WORD_LAG_SHARE if Habit.FAST_FLIPS in self.habits else 1
        return share * super()._word_lag(player)

    def _between_piles(self) -> None:
        rng = self.rng
        if self._happens(Habit.CHAT, BETWEEN_PILES_PAUSE_SHARE):
            self._next_rest += rng.uniform(*BETWEEN_PILES_PAUSE_S)
        if self._happens(Habit.CHAT, BETWEEN_PILES_CHAT_SHARE):
            t = rng.uniform(self.outcomes[-1].t + 0.7, self._next_rest - 1)
            said = self._remark(t, rng.choice(REMARKS))
            self._next_rest = max(self._next_rest, said + rng.uniform(*REMARK_BEFORE_FLIP_S))
        if self._happens(Habit.SNACKS, 4 * REFRESHMENT_SHARE):
            self._refresh()

    def _between_turns(self) -> None:
        if self._break_share and self.rng.random() < self._break_share:
            self._next_rest = self.busy_until + math.exp(self.rng.uniform(*map(math.log, BREAK_S)))
        elif self._happens(Habit.TIDYING, TIDYING_SHARE):
            self._tidy(self.rng.choice([Tidying.PUSH, Tidying.SQUARE][: self.pile]))
        elif self._happens(Habit.SNACKS, REFRESHMENT_SHARE):
            self._refresh()
        elif self._happens(Habit.CHAT, PAUSE_SHARE):
            self._next_rest = self.busy_until + self.rng.uniform(*PAUSE_S) - SLIDES_S[1]

    def _tidy(self, tidying: Tidying) -> None:
        t, player, arrives, leaves = self._interrupt(TIDYING_S)
        self.acts.append(ScriptedTidying(t, player, tidying, arrives, leaves))

    def _refresh(self) -> None:
        t, player, arrives, leaves = self._interrupt(REFRESHMENT_S)
        kind = self.rng.choice(list(Refreshment))
        self.acts.append(ScriptedRefreshment(t, player, kind, arrives, leaves))

    def _interrupt(self, lasts: Span) -> tuple[float, str, float, float]:
        """Hold up the play for somebody's hand. Returns when it sets off, whose it is, and more."""
        rng, player = self.rng, self.rng.choice(self.players)
        t = self.busy_until + rng.uniform(*SETS_OFF_S)
        arrives = t + rng.uniform(*REACH_S)
        self.busy_until = self._last_flip[player] = leaves = arrives + rng.uniform(*lasts)
        self._next_rest = max(self._next_rest, leaves + rng.uniform(*NEXT_FLIP_AFTER_S))
        self._has_waited = True
        return t, player, arrives, leaves

    def _remark(self, t: float, words: Sequence[str]) -> float:
        """Have somebody say `words` from `t`. Returns when the last one starts."""
        player, period = self.rng.choice(self.players), self.rng.uniform(*REMARK_WORD_S)
        for number, word in enumerate(words):
            self.acts.append(ScriptedWord(t + number * period, player, word, stray=True))
        return t + (len(words) - 1) * period

    def _landings(self, flip: ScriptedFlip, order: Sequence[str]) -> dict[str, float]:
        rng, landings = self.rng, super()._landings(flip, order)
        is_special = flip.card in GESTURE_OF_CARD
        late_flips = self._flips_into_race(flip)
        if late_flips and not is_special and rng.random() < SLOW_TO_NOTICE_SHARE:
            delay = late_flips[0].t + rng.uniform(*NOTICED_AFTER_S) - min(landings.values())
            landings = {player: t + max(delay, 0) for player, t in landings.items()}
        flippers = {each.player for each in (flip, *late_flips)}
        self._hovering = {
            player
            for player in order
            if not (is_special or player in flippers)
            and self._happens(Habit.HOVERING_SLAPS, HOVER_SHARE)
        }
        for player in order:
            if player in self._hovering:
                later = landings[player] + rng.uniform(*HOVER_LATER_S)
                landings[player] = max(later, flip.shown + HOVER_AFTER_SHOWN_S)
        for late in late_flips:
            needs = GESTURE_AND_SLAP_AFTER_OWN_FLIP_S if is_special else SLAP_AFTER_OWN_FLIP_S
            landings[late.player] = max(landings[late.player], late.t + rng.uniform(*needs))
        spaced, earliest = {}, 0.0
        for player in sorted(landings, key=landings.__getitem__):
            spaced[player] = max(landings[player], earliest)
            earliest = spaced[player] + CLOSEST_HANDS_S
        scatters = self.pile > 1 and self._happens(Habit.TIDYING, SCATTER_SHARE)
        self._scatterer = next(iter(spaced)) if scatters else None
        if self._happens(Habit.CHAT, SHOUT_SHARE):
            for _ in range(rng.randint(1, 2)):
                self._remark(rng.uniform(self._last_word + 0.25, earliest + 0.4), [flip.card])
        return spaced

    def _flips_into_race(self, flip: ScriptedFlip) -> list[ScriptedFlip]:
        """The next players go on by momentum. Each keeps a card, so that no win rests on one."""
        rng, flips = self.rng, [flip]
        shares = (INTO_RACE_SHARE, SECOND_INTO_RACE_SHARE * (flip.card in GESTURE_OF_CARD))
        for turn, share in enumerate(shares, start=self.turns_in_pile + 1):
            player = self._after(flips[-1].player)
            free = self._last_flip[player] + SAME_PLAYER_AGAIN_S
            rest = max(flips[-1].t + rng.uniform(*MOMENTUM_S), free)
            is_able = player != flip.player and self.cards[player] > 1
            is_in_time = rest < flip.t + LATEST_MOMENTUM_S
            if not (is_able and is_in_time and self._happens(Habit.FLIPS_INTO_RACES, share)):
                break
            if rng.random() < INTO_RACE_WORD_SHARE:
                said = max(rest + self._word_lag(player), self._last_word + FAST_WORD_TO_WORD_S)
                self.acts.append(ScriptedWord(said, player, CHANT[turn % len(CHANT)]))
                self._last_word = said
            flips.append(replace(self._flip(player, rng.choice(CARD_NAMES), rest), into_race=True))
            self.acts[-1] = flips[-1]
        return flips[1:]

    def _slap(self, slap: ScriptedSlap) -> ScriptedSlap:
        rng = self.rng
        slap = replace(slap, steepness=rng.random(), scatters=slap.player == self._scatterer)
        if slap.player in self._hovering:
            return replace(slap, style=SlapStyle.HOVER)
        if self._happens(Habit.DOUBLE_SLAPS, DOUBLE_SHARE):
            again = slap.t + rng.uniform(*AGAIN_AFTER_S)
            lifted = max(slap.lifted, again + 0.3)
            return replace(slap, style=SlapStyle.REPEATED, again=again, lifted=lifted)
        is_gentle = not slap.scatters and self._happens(Habit.GENTLE_SLAPS, GENTLE_SHARE)
        return replace(slap, gentle=is_gentle)
