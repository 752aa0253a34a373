"""Works out what an export says of a race."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from referee.errors import Warn
from referee.review.export.drawn_text import Colour
from referee.review.export.names import names_of
from referee.review.export.pen import can_write
from referee.review.export.shapes import colour_of
from referee.review.export.text_runs import letters_of
from referee.review.replay.race import COLOURS, INKS, ReplayedRace, SlapHand
from referee.wording import clock, spoken

_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
_TOO_CLOSE = ("too_close", "timed_close")
_NO_GESTURE = ("no_gesture", "too_soon", "at_once", "hand_stayed")
_LACKS = {"too_soon": "too soon", "hand_stayed": "hand lay still"}


@dataclass(frozen=True)
class Racer:
    """A racer's `hand` is None if none was seen. One that the call is about `is_named`.

    A player who slapped again, after a slap that did not count, is two racers.
    """

    name: str
    colour: Colour
    ink: Colour
    hand: SlapHand | None
    rank: str
    timing: str
    is_named: bool


@dataclass(frozen=True)
class Summary:
    """`racers` are in the order of landing. `outcome` is what the table made of the call.

    The `note` says why some names are not written as they were given.
    """

    race: ReplayedRace
    title: str
    headline: str
    sentence: str
    outcome: str
    note: str
    racers: tuple[Racer, ...]

    @property
    def hands(self) -> list[tuple[Racer, SlapHand]]:
        return [(racer, racer.hand) for racer in self.racers if racer.hand]

    @property
    def start(self) -> float:
        """A race starts with its first landing, or with its card if a slap did not count."""
        race = self.race
        first = race.hands[0].t if race.hands else race.moment
        all_count = all(hand.counts for hand in race.hands)
        return first if race.card is None or all_count else min(first, race.card.t)

    @property
    def end(self) -> float:
        """A race ends with the last landing, or when the time of a named, missing hand was up."""
        last = self.race.hands[-1].t if self.race.hands else self.race.moment
        call, card = self.race.call, self.race.card
        if not any(each.is_named and not each.hand for each in self.racers):
            return last
        time_up = (card.t if card else self.start) + call.setup.slap_seconds
        return max(last, min(time_up, call.ruling.t) if call.ruling else time_up)


def summary_of(race: ReplayedRace, warn: Warn) -> Summary:
    names, note = names_of(race.players, warn)
    values = dict(race.why.values)
    values |= {key: names.get(values[key]) for key in ("last", "first", "rival") if key in values}
    values["players"] = [names[player] for player in race.tied]
    racers = [_racer(race, hand.player, names[hand.player], hand) for hand in race.hands]
    racers += [_racer(race, player, names[player], None) for player in race.missing]
    sentence = replace(race.why, values=values).sentence
    headline, outcome = _headline(race, names), _outcome(race, names)
    return Summary(race, _title(race), headline, sentence, outcome, note, tuple(racers))


def _title(race: ReplayedRace) -> str:
    title = f"Slap {race.call.slap} at {clock(race.moment)}"
    card = spoken(race.card.card).upper() if race.card and race.card.card else ""
    return f"{title}, on {card}" if card and all(map(can_write, letters_of(card))) else title


def _headline(race: ReplayedRace, names: Mapping[str, str]) -> str:
    if race.winner:
        return f"{names[race.winner]} was first, and wins"
    if race.last and race.why.code in _NO_GESTURE:
        return f"No gesture from {names[race.last]}"
    if race.last and race.why.code == "wrong_gesture":
        return f"The wrong gesture from {names[race.last]}"
    if race.last:
        is_ruled = race.why.code != "timed"
        return f"{names[race.last]} was last" if is_ruled else f"Last seen: {names[race.last]}"
    return "Too close to call" if race.why.code in _TOO_CLOSE else "No call"


def _outcome(race: ReplayedRace, names: Mapping[str, str]) -> str:
    call = race.call
    if not (call.is_overruled or call.is_answered):
        return ""
    if call.stands is None:
        return "The table took this call back."
    who = "overruled this, and gave" if call.is_overruled else "gave"
    return f"The table {who} the pile to {names.get(call.stands, 'another player')}."


def _racer(race: ReplayedRace, player: str, name: str, hand: SlapHand | None) -> Racer:
    place = race.players.index(player)
    colours = colour_of(COLOURS[place]), colour_of(INKS[place])
    if hand and any(each.player == player and each.t > hand.t for each in race.hands):
        return Racer(name, *colours, hand, "", _timing(race, hand), is_named=False)
    is_named = player in (race.last, race.winner, *race.tied)
    return Racer(name, *colours, hand, _rank(race, player, hand), _timing(race, hand), is_named)


def _rank(race: ReplayedRace, player: str, hand: SlapHand | None) -> str:
    if player in (race.last, race.winner):
        return "WINS" if player == race.winner else "LAST"
    if player in race.tied:
        return "TIED" if race.why.code in _TOO_CLOSE else "?"
    counted = [each for each in race.hands if each.counts]
    if hand is None or hand not in counted:
        return ""
    level = [
        place
        for place, other in enumerate(counted)
        if _are_level(*sorted((hand, other), key=counted.index))
    ]
    return "=" * (len(level) > 1) + _ORDINALS[level[0]]


def _are_level(one: SlapHand, later: SlapHand) -> bool:
    return later.t - one.t <= later.error + one.error and one.player not in later.after


def _timing(race: ReplayedRace, hand: SlapHand | None) -> str:
    if hand is None:
        return "no slap seen"
    if hand.lack is not None:
        return _LACKS.get(hand.lack, "before the gesture")
    if hand.is_guessed:
        return "hidden: a guess"
    after = round(1000 * (hand.t - race.zero))
    return f"{'+' * (after > 0)}{after} ± {max(round(1000 * hand.error), 1)} ms"
