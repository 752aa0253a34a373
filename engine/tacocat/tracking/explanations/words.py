"""A word completes the latest turn, begins the next one, or is talk or noise."""

from engine.events import Word
from engine.slapping.thresholds import EARLY_SLAP_SECONDS, EVEN_CONFIDENCE, PAIRING_SECONDS
from engine.tacocat import thresholds
from engine.tacocat.tracking import costs, openings, stops
from engine.tacocat.tracking.costs import cost_of
from engine.tacocat.tracking.moves import Foul, PlayerTurn
from engine.tacocat.tracking.reading import (
    SPECIAL_NAME,
    Circumstances,
    GameReading,
    Limit,
    Readings,
    is_faint,
    is_weak,
)
from engine.tacocat.tracking.turn_costs import paid


def explain(reading: GameReading, word: Word, table: Circumstances, limit: Limit) -> Readings:
    turn, said = reading.turn, table.said(word)
    if turn is not None and said == turn.due and _corrects(turn, word, table):
        return  # Whoever says the due word with their flip has made no foul.
    if turn is not None and turn.word is None and table.may_pair(turn, word.t):
        yield from _spoken(reading, turn._replace(word=word), table)
    if said != SPECIAL_NAME:
        yield _with_stray(reading, word, table)
    elif reading.race is not None or reading.stop is not None:
        yield _with_shout(reading, word, table)
        if not reading.is_waiting:
            return  # The name is shouted at the card on top, and begins no turn.
    else:
        yield _with_stray_name(reading, word, table)
    for opening in openings.openings(reading, word.t, table, limit):
        is_due = (opening.due + opening.skipped) % reading.position.words == said
        if is_due or (opening.may_be_a_foul and opening.cost + costs.WEAK_FOUL <= limit.cost):
            begun, turn = openings.begin(reading, opening, word.t, table)
            flipless = openings.without_a_flip(begun, turn, table)
            yield from _spoken(flipless, turn._replace(word=word), table)


def _corrects(turn: PlayerTurn, word: Word, table: Circumstances) -> bool:
    if table.said(turn.word) in (None, turn.due) or turn.flipper != turn.seat or turn.is_misheard:
        return False
    return word.t - turn.t <= (thresholds.TOGETHER_SECONDS if turn.flip else PAIRING_SECONDS)


def _spoken(reading: GameReading, turn: PlayerTurn, table: Circumstances) -> Readings:
    """Yields the readings in which the word that has just come is this turn's."""
    word = turn.word
    assert word is not None
    if table.said(word) == turn.due or turn.flipper != turn.seat:
        yield paid(reading, turn, table)
    elif word.confidence >= EVEN_CONFIDENCE:
        if not is_weak(word.confidence):
            yield paid(reading, turn._replace(is_misheard=True), table)
        if turn.may_be_a_foul:
            foul = _wrong_word(reading, turn, table)
            yield stops.for_foul(paid(reading, turn, table), foul, table)


def _wrong_word(reading: GameReading, turn: PlayerTurn, table: Circumstances) -> Foul:
    word, said, position = turn.word, table.said(turn.word), reading.position
    assert word is not None and said is not None
    # Hands that were right to go for the card did not foul ahead of the word that cancels it.
    t = min(word.t, turn.t - EARLY_SLAP_SECONDS) if reading.race else word.t
    awaits_its_flip = table.sees and turn.flip is None and turn.before.hands[turn.seat].cards
    wait = PAIRING_SECONDS if awaits_its_flip else thresholds.TOGETHER_SECONDS
    may_be_in_step = turn.follows_a_guess and (said == turn.before.due_after(1) or not table.sees)
    # With no picture, a long pause may hold a race, and the word be a shout over its pile.
    is_late = turn.t - turn.since > thresholds.RACE_TURNS * reading.tally.pace
    is_doubtful = is_weak(word.confidence) or may_be_in_step or (is_late and not table.sees)
    goes_on_from = () if said == SPECIAL_NAME else ((position.seat, (said + 1) % position.words),)
    ready_at = max(word.t, turn.t + wait)
    return Foul(
        t,
        turn.seat,
        "wrong_word",
        ready_at,
        is_doubtful,
        goes_on_from,
        is_faint=is_faint(word),
    )


def _with_stray(reading: GameReading, word: Word, table: Circumstances) -> GameReading:
    """Returns the reading in which the word was no turn."""
    tally, turn, words = reading.tally, reading.turn, reading.position.words
    if is_talk := _is_talk(reading, word, table):
        is_lost_pile = table.sees and reading.is_waiting and reading.position.pile
        rate = table.mishaps.talk_rate * (costs.MORE_TALK_OVER_A_PILE if is_lost_pile else 1)
        rate = min(rate + tally.stray_words, costs.MOST_TALK_RATE)
        counted = costs.TALK_AS_STRAYS
    else:
        rate, counted = tally.share(tally.stray_words, table.mishaps.stray_word) / tally.pace, 1.0
    cost = cost_of(rate / words + costs.FAINT_STRAY_RATE * (1 - word.confidence) ** 3)
    if _goes_on_chatting(reading, word, table):
        cost, counted = min(cost, costs.RUN_OF_CHAT), 0.0
    latest = turn.word if turn else None
    if latest and latest.word == word.word and word.t - latest.t <= thresholds.ECHO_SECONDS:
        cost = min(cost, costs.ECHO)
    is_next = table.said(word) == reading.position.due
    if is_talk and is_next and reading.stop is not None and word.t <= reading.stop.until:
        cost = min(cost, costs.WORD_BY_MOMENTUM)
    if not is_weak(word.confidence):
        tally = tally._replace(stray_words=tally.stray_words + counted)
    return reading._replace(cost=reading.cost + cost, tally=tally, stray=word)


def _with_shout(reading: GameReading, name: Word, table: Circumstances) -> GameReading:
    """Returns the reading in which somebody called out a special card's name over a race.

    Before the others can have read the card, only a stray could pass for the flipper's word.
    """
    turn = reading.turn
    awaits_its_word = turn is not None and turn.word is None and not turn.is_momentum
    if awaits_its_word and name.t - reading.turn_t <= table.mishaps.word_wait:
        return _with_stray_name(reading, name, table)
    return reading.costing(cost_of(costs.SHOUT_RATE))


def _with_stray_name(reading: GameReading, name: Word, table: Circumstances) -> GameReading:
    """People speak of the special cards, however few other strays this table has had."""
    tally, usual = reading.tally, table.mishaps.stray_word
    rate = max(tally.share(tally.stray_words, usual), usual) / tally.pace
    return reading.costing(cost_of(rate + costs.FAINT_STRAY_RATE * (1 - name.confidence) ** 3))


def _is_talk(reading: GameReading, word: Word, table: Circumstances) -> bool:
    """People talk freely once the play has stopped, and its last card has had its word."""
    turn, stop = reading.turn, reading.stop
    if stop is None or word.t <= stop.t:
        return False
    if turn is None or turn.word is not None or turn.is_momentum:
        return True
    return word.t - turn.t > table.mishaps.word_wait


def _goes_on_chatting(reading: GameReading, word: Word, table: Circumstances) -> bool:
    stray, earlier = reading.stray, table.said(reading.stray)
    if stray is None or earlier is None or stray.t < reading.turn_t:
        return False
    is_next = table.said(word) == (earlier + 1) % reading.position.words
    return is_next and word.t - stray.t <= thresholds.CHAT_SECONDS
