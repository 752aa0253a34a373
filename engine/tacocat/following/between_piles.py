"""Between piles, the referee lets strays go by, and follows whatever the table does next."""

from dataclasses import replace

from engine.events import Gather, Slap, TakesPile, Word
from engine.slapping.position import Position
from engine.tacocat import fouls, piles, races
from engine.tacocat.following import flips, openers, turns
from engine.tacocat.state import BetweenPiles, PlayerTurn, State, remembered
from engine.tacocat.thresholds import MOMENTUM_SECONDS, PEEK_SECONDS, STRAY_SECONDS


def on_turn(state: State, turn: PlayerTurn) -> State:
    between = _between(state)
    if turn.flip is None:
        return state if turn.word is None else _on_lone_word(state, turn.word)
    if _is_momentum(state, turn):
        before = turns.after_momentum(state, between.before, turn)
        position = before if between.taker is None else before.taken_by(between.taker)
        history = state.history
        if between.taker is not None:
            ruling = history[-1].ruling
            assert isinstance(ruling, TakesPile)
            ruling = replace(ruling, cards=before.pile)
            history = (*history[:-1], replace(history[-1], ruling=ruling, before=before))
        return replace(state.with_between_piles(before=before), position=position, history=history)
    state = replace(_find_place(state, turn), is_joining=False)
    state = replace(state, between_piles=None, rival_openers=openers.rivals(state, between, turn))
    state = flips.on_flip(state, turn, turn.flip)
    peek = between.peek
    if peek is not None and peek.player == turn.flip.player and turn.t - peek.t <= PEEK_SECONDS:
        return fouls.on_shown_peek(state, peek)
    return state


def on_slap(state: State, slap: Slap) -> State:
    """A slap is a stray, unless all race again. Then the new pile's first flip was missed."""
    between = _between(state)
    opening = _opening_words(state)
    if slap.t < between.t + STRAY_SECONDS:
        return state
    state = with_stray_slap(state, slap)
    slaps = _between(state).slaps
    if opening:
        slaps = tuple(each for each in slaps if each.t >= opening[0].t - MOMENTUM_SECONDS)
    may_have_begun = _has_starter(state) and (opening or not state.hears)
    if not may_have_begun or not everyone_slapped(state, slaps):
        return state
    first_turn = PlayerTurn(opening[0].t, word=opening[0]) if opening else PlayerTurn(slaps[0].t)
    gestures = tuple(each for each in state.gestures if each.t >= between.t + STRAY_SECONDS)
    state = turns.play_flipless(replace(state, between_piles=None), first_turn)
    state = replace(state, gestures=gestures)
    for each in slaps:
        if state.race is not None:
            state = races.on_slap(state, each)
    return state


def with_stray_slap(state: State, slap: Slap) -> State:
    """Remembers the slap, and forgets those that are too old to be of the same race."""
    recent = (s for s in _between(state).slaps if slap.t - s.t <= state.setup.house.slap_seconds)
    return state.with_between_piles(slaps=remembered(*recent, slap))


def everyone_slapped(state: State, slaps: tuple[Slap, ...]) -> bool:
    hands = {each.player for each in slaps}
    return len(hands) >= 2 and hands.union(state.unseen).issuperset(state.setup.players)


def on_gather(state: State, gather: Gather) -> State:
    between = _between(state)
    state = state.with_between_piles(gather=gather)
    if between.taker is not None or not state.pile or state.position.all_played:
        return state  # Only the restart counts against a ruling, since arms cross while gathering.
    if gather.player is not None:
        return piles.hand_over(state, state.seat_of(gather.player))
    if len(between.missing_hands) == 1 and not state.unseen:
        return piles.hand_over(state, between.missing_hands[0][0])
    return state


def _between(state: State) -> BetweenPiles:
    assert state.between_piles is not None
    return state.between_piles


def _has_starter(state: State) -> bool:
    """Has the pile been cleared, so that the player on turn starts the next?"""
    return state.pile == 0


def _is_momentum(state: State, turn: PlayerTurn) -> bool:
    between = _between(state)
    assert turn.flip is not None
    stopped_in_play = between.foul is not None or (between.raced and not state.just_undone)
    restarts = state.said(turn.word) == 0 and turn.flip.player == state.on_turn
    return stopped_in_play and not restarts and turn.t - between.t < MOMENTUM_SECONDS


def _on_lone_word(state: State, word: Word) -> State:
    state = state.with_between_piles(words=remembered(*_between(state).words, word))
    opening = _opening_words(state)
    if len(opening) < 2 or not _has_starter(state):
        return state
    state = replace(state, between_piles=None)
    for each in opening:
        state = turns.play_flipless(state, PlayerTurn(each.t, word=each))
    return state


def _opening_words(state: State) -> tuple[Word, ...]:
    """Returns the latest words, if they are the start of a chant whose flips were missed."""
    between = _between(state)
    strays_until = between.t + STRAY_SECONDS if between.before.pile else between.t
    words = [word for word in between.words if word.t >= strays_until]
    count = (state.said(words[-1]) or 0) + 1 if words else 0
    opening = tuple(words[-count:])
    return opening if [state.said(word) for word in opening] == list(range(count)) else ()


def _find_place(state: State, turn: PlayerTurn) -> State:
    """Moves to the position from which this flip was played, with the rulings that get there."""
    between, said = _between(state), state.said(turn.word)
    assert turn.flip is not None
    seat = _starter(state) if turn.flip.player is None else state.seat_of(turn.flip.player)
    if said in (0, None) and seat == state.position.seat and _has_starter(state):
        return state
    opening = _opening_words(state)
    follows_opening = _has_starter(state) and seat == state.position.seat_after(len(opening))
    if opening and (said in (len(opening), None) or (follows_opening and said != 0)):
        return _after_missed_opening(state, turn, len(opening))
    resumed = _resumed(state, turn)
    if resumed is not None and not _restart_is_likelier(state, turn, seat):
        if seat == between.taker:  # They may instead have restarted with the wrong word.
            resumed = replace(resumed.doubting(seat), pile_doubtful=True)
        resumed = replace(resumed, place_uncertain=said is None and between.foul is not None)
        return replace(piles.cancel(state, "table"), position=resumed)
    if said == 0:
        return _restarted_by(state, seat)
    if said is None:
        return _after_silent_flip(state, seat)
    if between.taker is not None and said == state.position.turns_until(seat):
        return _after_missed_opening(state, turn, said)
    return _after_odd_word(state, turn, seat)


def _starter(state: State) -> int:
    """Returns the seat that most likely starts the next pile."""
    between = _between(state)
    if _has_starter(state):
        return state.position.seat
    if between.missing_hands:
        return between.missing_hands[0][0]
    return state.seat_of(between.unsure[-1]) if between.unsure else state.position.seat


def _resumed(state: State, turn: PlayerTurn) -> Position | None:
    """Returns the old pile's position at this flip, if the chant went on where it stopped."""
    between, said = _between(state), state.said(turn.word)
    before = replace(between.before, place_uncertain=False)
    if not before.pile and not between.dealt:
        return None
    heard = {state.said(word) for word in between.words}
    others = between.foul.resumptions if between.foul else ()
    for seat, due in ((before.seat, before.due), *others):
        position = replace(before, seat=seat, due=due)
        assert turn.flip is not None
        if turn.flip.player is None and said is not None:
            skipped = (said - due) % before.words
        else:
            skipped = position.turns_until(turns.flipper(state, position, turn))
        accounted_for = all(
            position.due_after(ahead) in heard
            or not (state.is_perfect_input or position.hands[position.seat_after(ahead)].cards)
            for ahead in range(skipped)
        )
        if accounted_for and said in (position.due_after(skipped), None):
            return position.after_flipless_turns(skipped)
    return None


def _restart_is_likelier(state: State, turn: PlayerTurn, seat: int) -> bool:
    """A "taco" or a silent flip can fit both the old chant and a new one."""
    between, said = _between(state), state.said(turn.word)
    if said not in (0, None):
        return between.gather is not None and state.position.turns_until(seat) in (0, said)
    if between.gather is not None or between.dealt:
        return True
    return between.raced and not state.just_undone


def _restarted_by(state: State, seat: int) -> State:
    between = _between(state)
    if not between.before.pile:
        # At the very start the first player is known; after a deal, anyone may begin.
        is_open = between.dealt or between.slaps or not state.is_perfect_input
        return replace(state, position=replace(state.position, seat=seat)) if is_open else state
    if between.before.all_played and between.taker is None and not between.raced:
        return _restarted_by(piles.redeal(state), seat)
    opening = _opening_words(state)
    raced_again = bool(between.slaps) and (bool(opening) or not state.hears)
    if raced_again and between.taker is not None:
        position = state.position.after_flipless_turns().doubting(seat, between.taker)
        return piles.award(replace(state, position=position), seat, "table")
    muddled = opening or raced_again or _foul_may_be_mistaken(state)
    state = piles.hand_over(state, seat)
    if not muddled:
        return state
    if between.taker is None:
        return replace(state, position=state.position.doubting_all())
    return replace(state, position=state.position.doubting(seat, between.taker))


def _foul_may_be_mistaken(state: State) -> bool:
    """Would a missed flip explain the last pile's foul? Then more than the taker may be wrong."""
    between = _between(state)
    if between.foul is None:
        return False
    turn_followed = any(state.said(word) == between.before.due for word in between.words)
    return between.foul.like_a_restart or turn_followed or not state.hears


def _after_missed_opening(state: State, turn: PlayerTurn, missed: int) -> State:
    """The new pile is `missed` turns old already."""
    assert turn.flip is not None
    starter = _starter(state)
    if turn.flip.player is not None and not _has_starter(state):
        starter = (state.seat_of(turn.flip.player) - missed) % len(state.setup.players)
    if not _has_starter(state):
        state = piles.hand_over(state, starter)
    return replace(state, position=state.position.after_flipless_turns(missed))


def _after_silent_flip(state: State, seat: int) -> State:
    """With no word, a flip by the starter's neighbour may be the second of the new pile."""
    between, position = _between(state), state.position
    gatherer = between.gather.player if between.gather else None
    if gatherer == state.setup.players[seat] or (state.is_perfect_input and not between.slaps):
        return _restarted_by(state, seat)
    if _has_starter(state):
        second = position.after_flipless_turns()
        unheard = second.turns_until_holder()
        if seat == second.seat_after(unheard) and not between.slaps:
            second = second.after_flipless_turns(unheard).doubting_place()
            confirmed = gatherer == state.on_turn or not between.before.pile
            return replace(state, position=second if confirmed else second.doubting(seat))
    state = _restarted_by(state, seat)
    named = [state.seat_of(player) for player in between.unsure or ()]
    suspects = (seat, position.seat, *named)
    return replace(state, position=state.position.doubting(*suspects).doubting_place())


def _after_odd_word(state: State, turn: PlayerTurn, seat: int) -> State:
    """The word fits neither the old chant nor a new one."""
    between, position = _between(state), state.position
    if not between.before.pile or (_has_starter(state) and seat == position.seat):
        return state  # This is an ordinary foul on the first turn.
    may_have_left = between.gather is not None or (between.raced and not state.just_undone)
    if not _has_starter(state) and not may_have_left:
        return state  # This is an ordinary foul on a pile that never left.
    if state.said(turn.word) == between.before.due and between.gather is None:
        state = piles.cancel(state, "table")
    elif not _has_starter(state):
        state = piles.hand_over(state, seat)
        return replace(state, position=state.position.doubting_all())
    position = replace(state.position.doubting_all(), seat=seat, place_uncertain=True)
    return replace(state, position=position)
