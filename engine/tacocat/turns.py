"""One turn of a pile in play: who took it, what they said, and whether it starts a race."""

from dataclasses import replace

from engine.events import Flip, Word
from engine.tacocat import fouls, piles, races
from engine.tacocat.position import Position
from engine.tacocat.state import Foul, Played, Race, State, Suggested, Turn
from engine.tacocat.thresholds import EARLY_SLAP_SECONDS, HURRIED_TURNS, PACE_WEIGHT


def on_turn(state: State, turn: Turn) -> State:
    if turn.flip is not None:
        return _on_flip(state, turn, turn.flip)
    if turn.word is not None:
        return _on_lone_word(state, turn, turn.word)
    unheard = state.position.turns_until_holder()
    state = replace(state, position=state.position.after_flipless_turns(unheard))
    return replace(play_flipless(state, turn), gestures=state.gestures)


def play_flipless(state: State, turn: Turn) -> State:
    """The player on turn played, but was not seen to flip."""
    state = begin(state, turn, state.position.after_flipless_turns())
    assert state.last is not None
    if state.sees and (state.last.flip_missed or state.position.adrift):
        return replace(state, race=Race(turn.t, certain=False, blind_spot=True))
    return state


def flipper(state: State, position: Position, turn: Turn) -> int:
    """Who made this turn's flip, going by the turn order if the camera could not tell."""
    assert turn.flip is not None
    if turn.flip.player is not None:
        return state.seat_of(turn.flip.player)
    if state.said(turn.word) == position.due:
        return position.seat
    return position.seat_after(position.turns_until_holder())


def after_momentum(state: State, position: Position, turn: Turn) -> Position:
    """Count a card that was on its way when the play stopped."""
    seat = flipper(state, position, turn)
    counted = position.after_flip(seat)
    return counted.advanced() if seat == position.seat else counted


def wrong_word(state: State, word: Word, seat: int, t: float) -> Foul:
    """The foul for a word that was not due, once the turn has moved on from `seat`."""
    position, said = state.position, state.said(word)
    assert said is not None
    from_wrong_word = ((position.seat, (said + 1) % position.words),) if said else ()
    return Foul(t, seat, "wrong_word", word.t, from_wrong_word, like_a_restart=not said)


def is_late_word(state: State, word: Word) -> bool:
    """Is this the word of the latest flip, which was taken to have none or a more distant one?"""
    last = state.last
    if last is None:
        return False
    said, delay = state.said(word), state.since_last_turn(word.t)
    if last.turn.word is not None:
        return said == last.due and delay < last.turn.t - last.turn.word.t
    in_time = delay <= state.setup.house.no_word_seconds
    return said == last.due or (in_time and said != state.position.due)


def begin(state: State, turn: Turn, after: Position) -> State:
    """Make `turn` the latest one. It was played from the current position, and led to `after`."""
    if state.race is not None:
        state = races.dismiss(state)
    before = state.position
    if state.said(turn.word) == before.due:
        after = replace(after, adrift=False)
    return replace(
        state,
        position=after,
        last=Played(turn, before.seat, before.due, before),
        measured_pace=_pace_with(state, turn),
        suggested=_suggested_after_turn(state),
        gestures=(),
        rewinding=False,
    )


def _suggested_after_turn(state: State) -> Suggested | None:
    """Play has gone on past the suggestion, unless this is the very card that was peeked at."""
    suggested = state.suggested
    if suggested is None or suggested == Suggested(state.position.seat, "peek"):
        return suggested
    return replace(suggested, fresh=False)


def _pace_with(state: State, turn: Turn) -> float | None:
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


def _on_lone_word(state: State, turn: Turn, word: Word) -> State:
    position, said = state.position, state.said(word)
    assert said is not None
    if is_late_word(state, word):
        return _on_late_word(state, word)
    if position.all_played:
        return state
    if said == position.due:
        return play_flipless(state, turn)
    ahead = (said - position.due) % position.words
    if not position.holders_within(ahead + 1) and state.had_time_for(ahead, turn.t):
        return play_flipless(replace(state, position=position.after_flipless_turns(ahead)), turn)
    holds_cards = position.hands[position.seat].cards > 0
    # A chant word with no flip from someone who has cards is more often talk than a turn.
    weak = fouls.is_weak(word.confidence) or position.adrift or (holds_cards and not state.bare)
    if holds_cards:
        foul = Foul(word.t, position.seat, "wrong_word", word.t, like_a_restart=not said)
        return fouls.charge(state, foul, weak)
    state = begin(state, turn, replace(position.after_flipless_turns(), adrift=True))
    return fouls.charge(state, wrong_word(state, word, position.seat, word.t), weak)


def _on_late_word(state: State, word: Word) -> State:
    last = state.last
    assert last is not None
    state = replace(state, last=replace(last, turn=replace(last.turn, word=word)))
    if state.said(word) == last.due:
        return state
    weak = fouls.is_weak(word.confidence) or state.position.adrift or not state.bare
    return fouls.charge(state, wrong_word(state, word, last.seat, word.t), weak)


def _on_flip(state: State, turn: Turn, flip: Flip) -> State:
    last = state.last
    if last is not None and _is_late_flip(state, last, turn):
        turn = replace(turn, word=turn.word or last.turn.word)
        state = replace(state, position=last.before, last=None, race=None)
    seat = flipper(state, state.position, turn)
    if _is_restart(state, turn, seat):
        state = _follow_restart(state, seat)
    elif _may_hide_restart(state, turn):
        state = replace(state, position=state.position.doubting_all())
    if not state.hears and state.last and state.had_time_for(len(state.setup.players), turn.t):
        # A whole round may have gone by unseen, and with it the due word.
        state = replace(state, position=replace(state.position, adrift=True))
    if seat == state.position.seat:
        return _play_flip(state, turn, flip)
    return _on_flip_by_another(state, turn, flip, seat)


def _is_late_flip(state: State, last: Played, turn: Turn) -> bool:
    """Does this flip belong to the latest turn, which was taken to have none?"""
    assert turn.flip is not None
    if last.turn.flip is not None or state.said(last.turn.word) != last.due:
        return False
    same_player = turn.flip.player == state.setup.players[last.seat]
    return same_player and state.said(turn.word) in (None, last.due)


def _is_restart(state: State, turn: Turn, seat: int) -> bool:
    """Did `seat` take the pile without a ruling, and start again?"""
    position, last, said = state.position, state.last, state.said(turn.word)
    if last is None or said not in (0, None):
        return False
    skipped = position.turns_until(seat)
    in_step = not position.holders_within(skipped) and said in (position.due_after(skipped), None)
    if in_step:
        return False
    suggested = state.suggested
    if suggested is not None and suggested.fresh and suggested.seat == seat:
        return True
    if said is None or (skipped and position.due_after(skipped) == 0 and not last.flip_missed):
        return False
    if seat == last.seat and last.turn.word is None:
        return True  # the table punished a word that the referee did not hear
    if last.flip_missed or position.adrift:
        return state.had_time_for(1, turn.t)
    wrong_player_and_word = skipped > 0 and position.due != 0
    return state.had_time_to_gather(turn.t) and (wrong_player_and_word or not state.bare)


def _follow_restart(state: State, seat: int) -> State:
    last, suggested = state.last, state.suggested
    assert last is not None
    foreseen = suggested is not None and suggested.seat == seat
    if last.flip_missed or state.position.adrift or not foreseen:
        state = replace(state, position=state.position.doubting(seat, last.seat))
    return replace(piles.award(state, seat, "table"), lull=None)


def _may_hide_restart(state: State, turn: Turn) -> bool:
    """After a missed flip and a pause, a "taco" that is due may as well be a new pile."""
    missed = state.last is not None and state.last.flip_missed
    return missed and state.said(turn.word) == 0 and state.had_time_to_gather(turn.t)


def _on_flip_by_another(state: State, turn: Turn, flip: Flip, seat: int) -> State:
    """Either turns went by unnoticed, or this flip is out of turn."""
    position, said = state.position, state.said(turn.word)
    skipped = position.turns_until(seat)
    holders = position.holders_within(skipped)
    had_time = state.last is not None and state.had_time_for(skipped, turn.t)
    own_word = said == position.due_after(skipped)
    unheard = said is None and not state.bare
    if own_word or unheard or (said is None and not holders and had_time):
        if not holders or (had_time and own_word):
            caught_up = position.after_flipless_turns(skipped)
            return _play_flip(replace(state, position=caught_up), turn, flip)
        hurried = state.since_last_turn(turn.t) < HURRIED_TURNS * state.pace
        if had_time or position.adrift or not (state.bare or hurried):
            return _guess_missed_flips(state, turn, flip, seat)
    gave_up_waiting = state.suggested == Suggested(position.seat, "missed_turn")
    if position.adrift or gave_up_waiting:
        moved = replace(position.doubting(position.seat), seat=seat)
        return _play_flip(replace(state, position=moved), turn, flip)
    return _play_out_of_turn(state, turn, flip, seat)


def _guess_missed_flips(state: State, turn: Turn, flip: Flip, seat: int) -> State:
    """With no word to go by, a missed flip looks just like a flip out of turn."""
    skipped = state.position.turns_until(seat)
    passed_over = (state.position.seat_after(turns) for turns in range(skipped))
    guess = state.position.after_flipless_turns(skipped)
    if state.position.holders_within(skipped) > 1:
        guess = replace(guess.doubting(seat, *passed_over), pile_doubtful=True)
    state = _play_flip(replace(state, position=replace(guess, adrift=True)), turn, flip)
    if turn.word is not None:
        return state
    return fouls.charge(state, Foul(flip.t, seat, "out_of_turn", flip.t), weak=True)


def _play_out_of_turn(state: State, turn: Turn, flip: Flip, seat: int) -> State:
    position, word = state.position, turn.word
    skipped = position.turns_until(seat)
    resumptions = ((position.seat, position.due), (position.seat, position.due_after(1)))
    foul = Foul(flip.t, seat, "out_of_turn", flip.t, resumptions, state.said(word) == 0)
    weak = fouls.is_weak(flip.confidence)
    if weak:  # the camera more likely mistook the arm
        played = replace(position.doubting(seat, position.seat), adrift=True)
    else:
        played = replace(position, seat=seat, adrift=True)
    state = begin(replace(state, position=played), turn, played.after_flip(played.seat).advanced())
    state = replace(
        state, position=replace(state.position, adrift=True), race=_race_on(state, flip, played)
    )
    spoke_first = word is not None and word.t < flip.t and not fouls.is_weak(word.confidence)
    if word and spoke_first and state.said(word) not in (position.due, position.due_after(skipped)):
        foul = wrong_word(state, word, position.seat, word.t)
    return fouls.charge(state, foul, weak)


def _play_flip(state: State, turn: Turn, flip: Flip) -> State:
    position, word, said = state.position, turn.word, state.said(turn.word)
    if said is not None and position.adrift and word and not fouls.is_weak(word.confidence):
        position = replace(position, due=said, adrift=said != position.due)
    after = position.after_flip(position.seat).advanced()
    state = begin(replace(state, position=position), turn, after)
    race = _race_on(state, flip, position)
    if word is None or said == position.due:
        return replace(state, race=race)
    # Hands that were right to go for the card did not foul ahead of the word that cancels it.
    since = word.t if race is None else min(word.t, flip.t - EARLY_SLAP_SECONDS)
    foul = wrong_word(state, word, position.seat, since)
    state = replace(
        state,
        position=replace(after, adrift=True),
        race=Race(flip.t, certain=False, gesture=race.gesture if race else None, blind_spot=True),
    )
    return fouls.charge(state, foul, fouls.is_weak(word.confidence))


def _race_on(state: State, flip: Flip, position: Position) -> Race | None:
    """The race that this card starts or may start, flipped from `position`."""
    edition = state.setup.edition
    read_well = not fouls.is_weak(flip.confidence)
    if flip.card is not None and flip.card in edition.specials:
        return Race(flip.t, read_well, edition.specials[flip.card] if read_well else None)
    if flip.card is None or not read_well or position.adrift:
        return Race(flip.t, certain=False, blind_spot=position.adrift)
    return Race(flip.t, certain=True) if flip.card == edition.cards[position.due] else None
