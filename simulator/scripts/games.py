"""This module scripts a whole game from a seed, with human timing.

The rules are written here a second time, on purpose: truth that came from the engine could not
show the engine's mistakes.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from simulator.scripts.acts import (
    BOX_SPECIALS,
    CHANT,
    GESTURE_OF_CARD,
    Act,
    PileOutcome,
    Script,
    ScriptedFlip,
    ScriptedGather,
    ScriptedGesture,
    ScriptedSlap,
    ScriptedWord,
)

__all__ = ["Script", "StagedTurn", "demo_script", "stage_script", "write_script"]

NAMES = ("Ana", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gil", "Hana")
DECK_CARDS = 64
BOX_MATCH_RATE = 11 / DECK_CARDS
BOX_SPECIAL_RATE = 9 / DECK_CARDS
FOULS = ("wrong_word", "false_slap", "out_of_turn")
# The table leaves these to the referee: it waits in silence until the house's time is well past.
SILENT_FOULS = ("no_word", "missed_turn")
NO_WORD_S, MISSED_TURN_S = 2.0, 5.0

Span = tuple[float, float]
FIRST_FLIP_S: Span = (1.6, 2.2)
TURN_S: Span = (0.7, 1.6)
# One hand needs this long to go back to its deck and return with another card.
SAME_PLAYER_AGAIN_S = 1.1
WORD_AFTER_REST_S: Span = (-0.35, 0.3)
WORD_TO_WORD_S = 0.55
SHOWN_BEFORE_REST_S: Span = (0.09, 0.2)
# People react in about 230 ms, and the hand then has to travel.
COVERED_AFTER_S: Span = (0.33, 0.7)
FAST_COVERED_AFTER_S = 0.25
SPECIAL_COVERED_AFTER_S: Span = (1.2, 1.6)
# The flipper has to let go of the card and lift the hand before it can slap.
FLIPPER_SLAP_AFTER_REST_S = 0.22
MIDDLE_GAP_S: Span = (0.01, 0.15)
LAST_GAP_S: Span = (0.01, 0.4)
HAND_STAYS_S: Span = (0.3, 0.9)
EARLY_WITHDRAWAL_RATE = 0.15
GESTURE_BEFORE_SLAP_S: Span = (0.3, 0.42)
GESTURE_LASTS_S: Span = (0.45, 0.7)
GESTURE_BEAT_S: Span = (0.13, 0.17)
FOUL_NOTICED_S: Span = (0.9, 1.5)
REACH_FOR_PILE_S: Span = (0.45, 0.8)
SQUARE_PILE_S: Span = (0.2, 0.45)
PULL_PILE_S: Span = (0.45, 0.7)
RESTART_S: Span = (1.0, 1.7)
CLOSING_S = 1.0


@dataclass(frozen=True)
class StagedTurn:
    """A staged turn fixes what is played, and leaves the timing to chance.

    `card` is None for a player with no cards. `slaps` is the order in which every hand lands, for
    a match or a special card. `offender` makes a `false_slap`, or flips `out_of_turn`.
    """

    card: str | None
    slaps: tuple[str, ...] = ()
    foul: str | None = None
    offender: str | None = None


def write_script(
    seed: int,
    *,
    players: int | None = None,
    deal: int | None = None,
    max_seconds: float | None = None,
    fast: bool = False,
    match_rate: float = BOX_MATCH_RATE,
    special_rate: float = BOX_SPECIAL_RATE,
    foul_rate: float = 0.03,
    last_gap: Span = LAST_GAP_S,
    fouls: Sequence[str] = FOULS,
) -> Script:
    """Play until somebody wins, or as many whole turns as fit in `max_seconds`.

    `players=None` seats 2 to 8, and `deal=None` divides the whole deck. The rates are shares of
    the turns. With `fast`, the first hand covers a matching card 250 ms after its face shows.
    `last_gap` bounds the seconds between the last two hands.
    """
    rng = random.Random(f"script {seed}")
    game = ScriptWriter(rng, *seat_and_deal(rng, players, deal), fast, MIDDLE_GAP_S, last_gap)
    return play_out(seed, game, max_seconds, match_rate, special_rate, foul_rate, fouls)


def seat_and_deal(
    rng: random.Random, players: int | None, deal: int | None
) -> tuple[tuple[str, ...], int]:
    """Returns the players' names, and how many cards each is dealt."""
    count = rng.randint(2, len(NAMES)) if players is None else players
    if not 2 <= count <= len(NAMES):
        raise ValueError(f"a game has 2 to {len(NAMES)} players, not {count}")
    return NAMES[:count], DECK_CARDS // count if deal is None else deal


def play_out(
    seed: int,
    game: "ScriptWriter",
    max_seconds: float | None,
    match_rate: float,
    special_rate: float,
    foul_rate: float,
    fouls: Sequence[str],
) -> Script:
    """Have `game` play turns drawn by chance, until somebody wins or the time is up."""
    slowness = {name: game.rng.gauss(0, 0.5) for name in game.players}
    script_so_far = (0, 0, CLOSING_S)
    while not game.won:
        game.play(_choose_turn(game, slowness, match_rate, special_rate, foul_rate, fouls))
        if max_seconds is not None and game.busy_until + CLOSING_S > max_seconds:
            break
        script_so_far = (len(game.acts), len(game.outcomes), game.busy_until + CLOSING_S)
    acts, outcomes, duration = script_so_far
    return _finished_script(seed, game, game.acts[:acts], game.outcomes[:outcomes], duration)


def stage_script(
    plays: Sequence[StagedTurn],
    *,
    players: Sequence[str],
    deal: int,
    seed: int = 0,
    fast: bool = False,
    gaps: Span = (0.12, 0.22),
) -> Script:
    """Give human timing to the turns in `plays`. `gaps` bounds the seconds between hands."""
    game = ScriptWriter(random.Random(f"script {seed}"), tuple(players), deal, fast, gaps, gaps)
    for play in plays:
        game.play(play)
    return _finished_script(seed, game, game.acts, game.outcomes, game.busy_until + CLOSING_S)


def demo_script(seed: int = 0) -> Script:
    """Returns a short game with a match, a special card, a foul and a winner."""
    plays = (
        StagedTurn("pizza"),
        StagedTurn("cheese"),
        StagedTurn("goat", slaps=("Ana", "Cleo", "Ben")),
        StagedTurn("cat"),
        StagedTurn("groundhog", slaps=("Ben", "Ana", "Cleo")),
        StagedTurn("goat"),
        StagedTurn("taco", foul="false_slap", offender="Ben"),
        StagedTurn("cheese"),
        StagedTurn("pizza"),
        StagedTurn(None),
        StagedTurn("cheese", slaps=("Ana", "Cleo", "Ben")),
    )
    return stage_script(plays, players=NAMES[:3], deal=2, seed=seed)


class ScriptWriter:
    """The writer follows the table as play goes on. `play` turns one turn into timed acts."""

    word_to_word_s = WORD_TO_WORD_S

    def __init__(
        self,
        rng: random.Random,
        players: tuple[str, ...],
        deal: int,
        fast: bool,
        middle_gap: Span,
        last_gap: Span,
    ) -> None:
        if deal < 1:
            raise ValueError(f"each player needs at least one card, not {deal}")
        self.rng, self.players, self.deal, self.fast = rng, players, deal, fast
        self.middle_gap, self.last_gap = middle_gap, last_gap
        self.cards = dict.fromkeys(players, deal)
        self.on_turn = players[0]
        self.pile = 0
        self.turns_in_pile = 0
        self.won = False
        self.acts: list[Act] = []
        self.outcomes: list[PileOutcome] = []
        self.busy_until = 0.0
        self._next_rest = rng.uniform(*FIRST_FLIP_S)
        self._last_word = -math.inf
        self._last_flip = dict.fromkeys(players, -math.inf)
        self._usual_turn_s = rng.uniform(0.9, 1.3)
        self._usual_word_lag = {name: rng.uniform(-0.22, 0.15) for name in players}

    @property
    def word_due(self) -> str:
        return CHANT[self.turns_in_pile % len(CHANT)]

    def play(self, play: StagedTurn) -> None:
        player = play.offender if play.foul == "out_of_turn" and play.offender else self.on_turn
        self._check(play, player)
        rest = max(self._next_rest, self._last_flip[player] + SAME_PLAYER_AGAIN_S)
        if play.foul in SILENT_FOULS:
            self._keep_silent(play, rest)
            return
        word = self._say(player, rest, play)
        self.busy_until = max(rest, word.t)
        flip = self._flip(player, play.card, rest) if play.card else None
        if play.foul:
            self._foul(play.foul, play.offender or player, rest, word)
        elif flip and play.slaps:
            self._race(flip, play.slaps)
        else:
            self.turns_in_pile += 1
            self.on_turn = self._after(player)
            self._next_rest = rest + self._turn_seconds()

    def _turn_seconds(self) -> float:
        return _clamp(self.rng.gauss(self._usual_turn_s, 0.2), TURN_S)

    def _word_lag(self, player: str) -> float:
        return _clamp(self.rng.gauss(self._usual_word_lag[player], 0.09), WORD_AFTER_REST_S)

    def _after(self, player: str) -> str:
        return self.players[(self.players.index(player) + 1) % len(self.players)]

    def _check(self, play: StagedTurn, player: str) -> None:
        if self.won:
            raise ValueError(f"{play} comes after the game is won")
        known_fouls = (*FOULS, *SILENT_FOULS, None)
        if play.card not in (*CHANT, *GESTURE_OF_CARD, None) or play.foul not in known_fouls:
            raise ValueError(f"{play} names an unknown card or foul")
        if (play.card is None) != (self.cards[player] == 0):
            raise ValueError(f"{play} does not fit {player}, who has {self.cards[player]} cards")
        is_race = not play.foul and (play.card == self.word_due or play.card in GESTURE_OF_CARD)
        if sorted(play.slaps) != (sorted(self.players) if is_race else []):
            raise ValueError(f"{play}: everyone slaps on a match or special card, and only then")

    def _say(self, player: str, rest: float, play: StagedTurn) -> ScriptedWord:
        text = self.word_due
        if play.foul == "wrong_word":
            text = self.rng.choice([word for word in CHANT if word not in (text, play.card)])
        self._last_word = max(rest + self._word_lag(player), self._last_word + self.word_to_word_s)
        word = ScriptedWord(self._last_word, player, text)
        self.acts.append(word)
        return word

    def _flip(self, player: str, card: str, rest: float) -> ScriptedFlip:
        flip = ScriptedFlip(rest, player, card, shown=rest - self.rng.uniform(*SHOWN_BEFORE_REST_S))
        self.acts.append(flip)
        self.cards[player] -= 1
        self.pile += 1
        self._last_flip[player] = rest
        return flip

    def _foul(self, foul: str, offender: str, rest: float, word: ScriptedWord) -> None:
        t = word.t if foul == "wrong_word" else rest
        hands_clear = max(rest, word.t) + self.rng.uniform(*FOUL_NOTICED_S)
        if foul == "false_slap":
            t = rest + self.rng.uniform(0.35, 0.6)
            slap = ScriptedSlap(t, offender, lifted=t + self.rng.uniform(*HAND_STAYS_S))
            self.acts.append(slap)
            hands_clear = slap.lifted + self.rng.uniform(0.2, 0.5)
        self._take_pile(PileOutcome(t, offender, foul, self.pile), hands_clear)

    def _keep_silent(self, play: StagedTurn, rest: float) -> None:
        """The player on turn flips without a word, or does nothing at all."""
        assert play.card is not None and play.foul is not None
        if play.foul == "no_word":
            t = self._flip(self.on_turn, play.card, rest).t + NO_WORD_S
        else:
            turns = (act for act in self.acts if isinstance(act, ScriptedFlip | ScriptedWord))
            t = max(self.busy_until, max(act.t for act in turns) + MISSED_TURN_S)
        outcome = PileOutcome(t, self.on_turn, play.foul, self.pile)
        self._take_pile(outcome, t + self.rng.uniform(*FOUL_NOTICED_S))

    def _race(self, flip: ScriptedFlip, order: Sequence[str]) -> None:
        landings = self._landings(flip, order)
        times = sorted(landings.values())
        hands_clear = 0.0
        for player, t in landings.items():
            if flip.card in GESTURE_OF_CARD:
                self._gesture(player, flip, t)
            lifted = t + self.rng.uniform(*HAND_STAYS_S)
            if self.rng.random() > EARLY_WITHDRAWAL_RATE:
                lifted = max(lifted, times[-1] + self.rng.uniform(0.15, 0.4))
            self.acts.append(slap := self._slap(ScriptedSlap(t, player, lifted)))
            hands_clear = max(hands_clear, slap.lifted)
        first, *_, last = landings
        covered_after = times[0] - flip.shown
        if self.cards[first] == 0:
            gap = times[1] - times[0]
            self.outcomes.append(
                PileOutcome(times[0], first, "wins", self.pile, gap, covered_after)
            )
            self.won = True
            self.busy_until = hands_clear
        else:
            gap = times[-1] - times[-2]
            outcome = PileOutcome(times[-1], last, "last_slap", self.pile, gap, covered_after)
            self._take_pile(outcome, hands_clear)

    def _slap(self, slap: ScriptedSlap) -> ScriptedSlap:
        """Returns a race's slap in its player's manner, which here is plain."""
        return slap

    def _landings(self, flip: ScriptedFlip, order: Sequence[str]) -> dict[str, float]:
        """Returns when each hand lands, earliest first."""
        if flip.card in GESTURE_OF_CARD:
            t = flip.shown + self.rng.uniform(*SPECIAL_COVERED_AFTER_S)
        elif self.fast:
            t = flip.shown + FAST_COVERED_AFTER_S
        else:
            t = flip.shown + self.rng.uniform(*COVERED_AFTER_S)
        landings = {}
        for place, player in enumerate(order):
            if place:
                low, high = self.last_gap if place == len(order) - 1 else self.middle_gap
                # Skewed towards close races, while leaving most of them clear.
                t += low + (high - low) * self.rng.random() ** 1.6
            if player == flip.player:
                t = max(t, flip.t + FLIPPER_SLAP_AFTER_REST_S)
            landings[player] = t
        return landings

    def _gesture(self, player: str, flip: ScriptedFlip, slap_t: float) -> None:
        gesture = GESTURE_OF_CARD[flip.card]
        t = slap_t - self.rng.uniform(*GESTURE_BEFORE_SLAP_S)
        free = max(flip.shown + 0.25, self._last_flip[player])
        started = max(free, t - self.rng.uniform(*GESTURE_LASTS_S))
        beats = (t,) if gesture == "overhead_clap" else (t - self.rng.uniform(*GESTURE_BEAT_S), t)
        self.acts.append(ScriptedGesture(t, player, gesture, started, beats))

    def _take_pile(self, outcome: PileOutcome, hands_clear: float) -> None:
        grabbed = hands_clear + self.rng.uniform(*REACH_FOR_PILE_S)
        pulled = grabbed + self.rng.uniform(*SQUARE_PILE_S)
        stowed = pulled + self.rng.uniform(*PULL_PILE_S)
        self.outcomes.append(outcome)
        self.acts.append(ScriptedGather(pulled, outcome.player, self.pile, grabbed, stowed))
        self.cards[outcome.player] += self.pile
        self.pile = self.turns_in_pile = 0
        self.on_turn = outcome.player
        self.busy_until = stowed
        self._next_rest = stowed + self.rng.uniform(*RESTART_S)


def _choose_turn(
    game: ScriptWriter,
    slowness: dict[str, float],
    match_rate: float,
    special_rate: float,
    foul_rate: float,
    fouls: Sequence[str],
) -> StagedTurn:
    """Choose the next turn. Cards are drawn afresh, so no count of them can be relied on."""
    rng = game.rng
    if game.cards[game.on_turn] == 0:
        return StagedTurn(None)
    plain_card = rng.choice([word for word in CHANT if word != game.word_due])
    # The table's very last card always matches, so that a pile never has to be dealt again.
    is_last_card = sum(game.cards.values()) == 1
    if game.pile and not is_last_card and rng.random() < foul_rate:
        foul = rng.choice(fouls)
        if foul in ("wrong_word", *SILENT_FOULS):
            return StagedTurn(plain_card, foul=foul)
        others = [name for name in game.players if name != game.on_turn and game.cards[name]]
        offenders = game.players if foul == "false_slap" else others
        if offenders:
            return StagedTurn(plain_card, foul=foul, offender=rng.choice(offenders))
    draw = 0.0 if is_last_card else rng.random()
    if draw > match_rate + special_rate:
        return StagedTurn(plain_card)
    card = game.word_due if draw <= match_rate else rng.choice(BOX_SPECIALS)
    order = sorted(game.players, key=lambda name: rng.gauss(slowness[name], 1))
    if game.fast and card == game.word_due and order[0] == game.on_turn:
        # The flipper's hand is not free that soon.
        order[:2] = order[1], order[0]
    return StagedTurn(card, slaps=tuple(order))


def _finished_script(
    seed: int, game: ScriptWriter, acts: list[Act], outcomes: list[PileOutcome], duration: float
) -> Script:
    in_order = tuple(sorted(acts, key=lambda act: act.t))
    return Script(seed, game.players, game.deal, duration, in_order, tuple(outcomes))


def _clamp(value: float, span: Span) -> float:
    return min(max(value, span[0]), span[1])
