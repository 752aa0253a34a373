"""These rules play one turn: the card, the word, and the race that may begin."""

from dataclasses import replace

from engine.events import Flip, Word
from engine.slapping.position import Position
from engine.slapping.thresholds import EARLY_SLAP_SECONDS
from engine.tacocat import fouls, races
from engine.tacocat.chant_trust import WordsHeardRight
from engine.tacocat.state import Foul, LatestTurn, PlayerTurn, Race, State, Suggested
from engine.tacocat.thresholds import PACE_WEIGHT


def play_flip(state: State, turn: PlayerTurn, flip: Flip) -> State:
    """The player on turn flipped."""
    position, word, said = state.position, turn.word, state.said(turn.word)
    is_heard_well = word is not None and not fouls.is_weak(word.confidence)
    if said is not None and is_heard_well and position.place_uncertain:
        position = replace(position, due=said, place_uncertain=said != position.due)
    after = position.after_flip(position.seat).advanced()
    may_be_in_step = said == position.due_after(1) and _lost_the_last_word(state)
    state = begin(replace(state, position=position), turn, after)
    race = race_on(state, flip, position)
    if word is None or said == position.due:
        return replace(state, race=race)
    # Hands that were right to go for the card did not foul ahead of the word that cancels it.
    since = word.t if race is None else min(word.t, flip.t - EARLY_SLAP_SECONDS)
    foul = wrong_word(state, word, position.seat, since)
    possible = Race(flip.t, certain=False, gesture=race.gesture if race else None, blind_spot=True)
    state = replace(state, position=after.doubting_place(), race=possible)
    return fouls.charge(state, foul, may_be_in_step or fouls.is_weak(word.confidence))


def _lost_the_last_word(state: State) -> bool:
    """Was the latest word lost in a din? The referee may then be a turn behind the table."""
    word = state.last_word
    return state.may_have_missed_a_word() and (word is None or fouls.is_weak(word.confidence))


def play_flipless(state: State, turn: PlayerTurn) -> State:
    """The player on turn played, but was not seen to flip."""
    state = begin(state, turn, state.position.after_flipless_turns())
    assert state.last is not None
    if state.sees and (state.last.flip_missed or state.position.place_uncertain):
        return replace(state, race=Race(turn.t, certain=False, blind_spot=True))
    return state


def play_unnoticed(state: State, turn: PlayerTurn) -> State:
    """A race shows that the next card fell, though it was neither seen nor heard."""
    unheard = state.position.turns_until_holder()
    state = replace(state, position=state.position.after_flipless_turns(unheard))
    return replace(play_flipless(state, turn), gestures=state.gestures)


def flipper(state: State, position: Position, turn: PlayerTurn) -> int:
    """Returns the seat that flipped, going by the turn order if the camera could not tell."""
    assert turn.flip is not None
    if turn.flip.player is not None:
        return state.seat_of(turn.flip.player)
    if state.said(turn.word) == position.due:
        return position.seat
    return position.seat_after(position.turns_until_holder())


def after_momentum(state: State, position: Position, turn: PlayerTurn) -> Position:
    """Count a card that was on its way when the play stopped."""
    seat = flipper(state, position, turn)
    counted = position.after_flip(seat)
    return counted.advanced() if seat == position.seat else counted


def wrong_word(state: State, word: Word, seat: int, t: float) -> Foul:
    """Returns the foul for a word that was not due, once the turn has moved on from `seat`."""
    position, said = state.position, state.said(word)
    assert said is not None
    from_wrong_word = ((position.seat, (said + 1) % position.words),) if said else ()
    return Foul(t, seat, "wrong_word", word.t, from_wrong_word, like_a_restart=not said)


def race_on(state: State, flip: Flip, position: Position) -> Race | None:
    """Returns the race that this card starts or may start, when flipped from `position`."""
    edition = state.setup.edition
    read_well = not fouls.is_weak(flip.confidence)
    if flip.card is not None and flip.card in edition.specials:
        return Race(flip.t, read_well, edition.specials[flip.card] if read_well else None)
    if flip.card is None or not read_well or position.place_uncertain:
        return Race(flip.t, certain=False, blind_spot=position.place_uncertain)
    return Race(flip.t, certain=True) if flip.card == edition.cards[position.due] else None


def begin(state: State, turn: PlayerTurn, after: Position) -> State:
    """Make `turn` the latest one. It was played from the current position, and led to `after`."""
    if state.race is not None:
        state = races.dismiss(state)
    before = state.position
    if state.said(turn.word) == before.due:
        after = replace(after, place_uncertain=False)
    return replace(
        state,
        position=after,
        last=LatestTurn(turn, before.seat, before.due, before),
        heard_right=_heard_right_after(state, turn.word),
        measured_pace=_pace_with(state, turn),
        suggested=_suggested_after_turn(state),
        incident=state.incident if state.returned_cards else None,
        gestures=(),
        just_undone=False,
    )


def _heard_right_after(state: State, word: Word | None) -> WordsHeardRight | None:
    position = state.position
    if state.heard_right is None or word is None or fouls.is_weak(word.confidence):
        return state.heard_right
    if position.place_uncertain or state.said(word) != position.due:
        return state.heard_right
    return state.heard_right.after_hearing(state.on_turn, position.due)


def _suggested_after_turn(state: State) -> Suggested | None:
    """Play has gone on past the suggestion, unless this is the very card that was peeked at."""
    suggested = state.suggested
    if suggested is None or suggested == Suggested(state.position.seat, "peek"):
        return suggested
    return replace(suggested, fresh=False)


def _pace_with(state: State, turn: PlayerTurn) -> float | None:
    last = state.last
    if last is None or state.position.due != (last.due + 1) % state.position.words:
        return state.measured_pace
    seconds = turn.t - last.turn.t
    if not 0 < seconds < state.setup.house.missed_turn_seconds:
        return state.measured_pace
    if state.measured_pace is None:
        return seconds
    # One long think says little about the next turn.
    return state.pace + PACE_WEIGHT * (min(seconds, 2 * state.pace) - state.pace)
