"""Between piles: let the strays go by, then follow whatever the table does next."""

from dataclasses import replace

from engine.events import Gather, Slap, TakesPile, Word
from engine.slapping.position import Position
from engine.tacocat import fouls, piles, races
from engine.tacocat.following import flips, openers, turns
from engine.tacocat.state import BetweenPiles, PlayerTurn, State
from engine.tacocat.thresholds import (
    MOMENTUM_SECONDS,
    PEEK_SECONDS,
    REMEMBERED_MOVES,
    STRAY_SECONDS,
)


def on_turn(state: State, turn: PlayerTurn) -> State:
    lull = _lull(state)
    if turn.flip is None:
        return state if turn.word is None else _on_lone_word(state, turn.word)
    if _is_momentum(state, turn):
        before = turns.after_momentum(state, lull.before, turn)
        position = before if lull.taker is None else before.taken_by(lull.taker)
        history = state.history
        if lull.taker is not None:
            ruling = history[-1].ruling
            assert isinstance(ruling, TakesPile)
            ruling = replace(ruling, cards=before.pile)
            history = (*history[:-1], replace(history[-1], ruling=ruling, before=before))
        return replace(state, position=position, lull=replace(lull, before=before), history=history)
    state = _find_place(state, turn)
    state = replace(state, is_joining=False)
    state = replace(state, lull=None, rival_openers=openers.rivals(state, lull, turn))
    state = flips.on_flip(state, turn, turn.flip)
    peek = lull.peek
    if peek is not None and peek.player == turn.flip.player and turn.t - peek.t <= PEEK_SECONDS:
        return fouls.on_shown_peek(state, peek)
    return state


def on_slap(state: State, slap: Slap) -> State:
    """A stray, unless the whole table races again: then the new pile's first flip was missed."""
    lull = _lull(state)
    opening = _opening_words(state)
    if slap.t < lull.t + STRAY_SECONDS:
        return state
    recent = (each for each in lull.slaps if slap.t - each.t <= state.setup.house.slap_seconds)
    slaps = (*recent, slap)[-REMEMBERED_MOVES:]
    state = replace(state, lull=replace(lull, slaps=slaps))
    if opening:
        slaps = tuple(each for each in slaps if each.t >= opening[0].t - MOMENTUM_SECONDS)
    hands = {each.player for each in slaps}
    everyone = len(hands) >= 2 and hands.union(state.unseen).issuperset(state.setup.players)
    if not everyone or not _has_starter(state) or (state.hears and not opening):
        return state
    first_turn = PlayerTurn(opening[0].t, word=opening[0]) if opening else PlayerTurn(slaps[0].t)
    gestures = tuple(each for each in state.gestures if each.t >= lull.t + STRAY_SECONDS)
    state = replace(turns.play_flipless(replace(state, lull=None), first_turn), gestures=gestures)
    for each in slaps:
        if state.race is not None:
            state = races.on_slap(state, each)
    return state


def on_gather(state: State, gather: Gather) -> State:
    lull = _lull(state)
    state = replace(state, lull=replace(lull, gather=gather))
    if lull.taker is not None or not state.pile or state.position.all_played:
        return state  # against a ruling, only the restart counts: arms cross while gathering
    if gather.player is not None:
        return piles.hand_over(state, state.seat_of(gather.player))
    if len(lull.concessions) == 1 and not state.unseen:
        return piles.hand_over(state, lull.concessions[0][0])
    return state


def _lull(state: State) -> BetweenPiles:
    assert state.lull is not None
    return state.lull


def _has_starter(state: State) -> bool:
    """Has the pile been cleared, so that the player on turn starts the next?"""
    return state.pile == 0


def _is_momentum(state: State, turn: PlayerTurn) -> bool:
    lull = _lull(state)
    assert turn.flip is not None
    stopped_in_play = lull.foul is not None or (lull.raced and not state.rewinding)
    restarts = state.said(turn.word) == 0 and turn.flip.player == state.on_turn
    return stopped_in_play and not restarts and turn.t - lull.t < MOMENTUM_SECONDS


def _on_lone_word(state: State, word: Word) -> State:
    lull = _lull(state)
    state = replace(state, lull=replace(lull, words=(*lull.words, word)[-REMEMBERED_MOVES:]))
    opening = _opening_words(state)
    if len(opening) < 2 or not _has_starter(state):
        return state
    state = replace(state, lull=None)
    for each in opening:
        state = turns.play_flipless(state, PlayerTurn(each.t, word=each))
    return state


def _opening_words(state: State) -> tuple[Word, ...]:
    """The latest words, if they are the start of a chant whose flips were missed."""
    lull = _lull(state)
    strays_until = lull.t + STRAY_SECONDS if lull.before.pile else lull.t
    words = [word for word in lull.words if word.t >= strays_until]
    count = (state.said(words[-1]) or 0) + 1 if words else 0
    opening = tuple(words[-count:])
    return opening if [state.said(word) for word in opening] == list(range(count)) else ()


def _find_place(state: State, turn: PlayerTurn) -> State:
    """The position from which this flip was played, with the rulings that get there."""
    lull, said = _lull(state), state.said(turn.word)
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
        if seat == lull.taker:  # or did they restart with the wrong word?
            resumed = replace(resumed.doubting(seat), pile_doubtful=True)
        resumed = replace(resumed, place_uncertain=said is None and lull.foul is not None)
        return replace(piles.cancel(state, "table"), position=resumed)
    if said == 0:
        return _restarted_by(state, seat)
    if said is None:
        return _after_silent_flip(state, seat)
    if lull.taker is not None and said == state.position.turns_until(seat):
        return _after_missed_opening(state, turn, said)
    return _after_odd_word(state, turn, seat)


def _starter(state: State) -> int:
    """Who most likely starts the next pile."""
    lull = _lull(state)
    if _has_starter(state):
        return state.position.seat
    if lull.concessions:
        return lull.concessions[0][0]
    return state.seat_of(lull.unsure[-1]) if lull.unsure else state.position.seat


def _resumed(state: State, turn: PlayerTurn) -> Position | None:
    """The old pile's position at this flip, if the chant went on where it stopped."""
    lull, said = _lull(state), state.said(turn.word)
    before = replace(lull.before, place_uncertain=False)
    if not before.pile and not lull.dealt:
        return None
    heard = {state.said(word) for word in lull.words}
    others = lull.foul.resumptions if lull.foul else ()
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
    lull, said = _lull(state), state.said(turn.word)
    if said not in (0, None):
        return lull.gather is not None and state.position.turns_until(seat) in (0, said)
    if lull.gather is not None or lull.dealt:
        return True
    return lull.raced and not state.rewinding


def _restarted_by(state: State, seat: int) -> State:
    lull = _lull(state)
    if not lull.before.pile:
        # At the very start the first player is known; after a deal, anyone may begin.
        is_open = lull.dealt or lull.slaps or not state.is_perfect_input
        return replace(state, position=replace(state.position, seat=seat)) if is_open else state
    if lull.before.all_played and lull.taker is None and not lull.raced:
        return _restarted_by(piles.redeal(state), seat)
    opening = _opening_words(state)
    raced_again = bool(lull.slaps) and (bool(opening) or not state.hears)
    if raced_again and lull.taker is not None:
        position = state.position.after_flipless_turns().doubting(seat, lull.taker)
        return piles.award(replace(state, position=position), seat, "table")
    muddled = opening or raced_again or _foul_may_be_mistaken(state)
    state = piles.hand_over(state, seat)
    if not muddled:
        return state
    if lull.taker is None:
        return replace(state, position=state.position.doubting_all())
    return replace(state, position=state.position.doubting(seat, lull.taker))


def _foul_may_be_mistaken(state: State) -> bool:
    """Would a missed flip explain this lull's foul? Then more than the taker may be wrong."""
    lull = _lull(state)
    if lull.foul is None:
        return False
    turn_followed = any(state.said(word) == lull.before.due for word in lull.words)
    return lull.foul.like_a_restart or turn_followed or not state.hears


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
    lull, position = _lull(state), state.position
    gatherer = lull.gather.player if lull.gather else None
    if gatherer == state.setup.players[seat] or (state.is_perfect_input and not lull.slaps):
        return _restarted_by(state, seat)
    if _has_starter(state):
        second = position.after_flipless_turns()
        unheard = second.turns_until_holder()
        if seat == second.seat_after(unheard) and not lull.slaps:
            second = replace(second.after_flipless_turns(unheard), place_uncertain=True)
            confirmed = gatherer == state.on_turn or not lull.before.pile
            return replace(state, position=second if confirmed else second.doubting(seat))
    state = _restarted_by(state, seat)
    named = [state.seat_of(player) for player in lull.unsure or ()]
    suspects = (seat, position.seat, *named)
    return replace(
        state, position=replace(state.position.doubting(*suspects), place_uncertain=True)
    )


def _after_odd_word(state: State, turn: PlayerTurn, seat: int) -> State:
    """The word fits neither the old chant nor a new one."""
    lull, position = _lull(state), state.position
    if not lull.before.pile or (_has_starter(state) and seat == position.seat):
        return state  # an ordinary foul on the first turn
    if not _has_starter(state) and lull.gather is None and (state.rewinding or not lull.raced):
        return state  # an ordinary foul on a pile that never left
    if state.said(turn.word) == lull.before.due and lull.gather is None:
        state = piles.cancel(state, "table")
    elif not _has_starter(state):
        state = piles.hand_over(state, seat)
        return replace(state, position=state.position.doubting_all())
    return replace(
        state, position=replace(state.position.doubting_all(), seat=seat, place_uncertain=True)
    )
