"""These properties hold for any log at all, sensible or not."""

import json
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from engine import events as shared
from engine.codec import to_json
from engine.taboo import events as ev
from engine.taboo.events import TABOO_EVENTS
from engine.taboo.game import step
from engine.taboo.setup import DEFAULT_CALLS
from tests.engine.taboo.table import DECK, TEAMS, Table
from tests.engine.tacocat.test_properties import seeded as seeded_at_length

seeded = settings(seeded_at_length, max_examples=30)

GAPS = (0, 0, 0.25, 0.5, 0.5, 1, 3)
WORDS = ("sounds", "like", "ice", "cream", "winter", "cone", "moon", "tigers", "", "hello", "shark")
VOICES = (*ev.VOICES, None)


def random_event(rng, state, t, late, corrections):
    """Most events are about the latest cards, so that logs get far enough to be of interest."""
    card = rng.choice([deal.card for deal in state.deals[-2:] if deal.card] or DECK)
    player, shown, then = rng.choice(state.setup.players), rng.choice(DECK), max(t - late, 0)
    choices = {
        ev.Said(then, rng.choice(card.entries), rng.choice(VOICES), rng.choice((1, 1, 0.6))): 14,
        ev.Said(then, card.target, ev.OTHER): 6,
        ev.Said(then, rng.choice(WORDS), rng.choice(VOICES)): 6,
        ev.Said(then, f"{card.target} shark", ev.OTHER): 2,
        ev.Noise(then, rng.choice(VOICES)): 1,
        shared.Gesture(then, player, ev.MIME): 2,
        ev.Shown(then, shown.target, shown.forbidden): 8 * state.setup.printed,
        shared.Senses(t, sound=rng.random() < 0.7): 1,
        ev.StartTurn(t, rng.choice((None, player))): 3 if state.turn else 20,
        ev.SetScore(t, rng.choice(list(TEAMS)), rng.randrange(3)): corrections,
        shared.Undo(t): 6,
        **{kind(t): 3 for kind in (ev.Pass, ev.Guessed, shared.Confirm, shared.Resume)},
        **{kind(t): 1 for kind in (ev.BuzzIn, shared.Pause, shared.End)},
    }
    return rng.choices(list(choices), list(choices.values()))[0]


@st.composite
def games(draw, corrections=1, delays=(0, 0, 0.25, 1, 4)):
    modes = st.sampled_from(["call", "suggest", "off"])
    keys = {
        "teams": TEAMS | draw(st.sampled_from([{}, {"Red": ("Ana", "Ben", "Eve")}])),
        "deck": DECK[: 5 - draw(st.integers(0, 4))],
        "turn_seconds": draw(st.sampled_from([8, 3, 20])),
        "calls": draw(st.dictionaries(st.sampled_from(list(DEFAULT_CALLS)), modes, max_size=2)),
        **{switch: draw(st.booleans()) for switch in ("shuffle", "reshuffle", "printed")},
    }
    rng = draw(st.randoms(use_true_random=True))
    table, log, t = Table(**keys), [], 0.0
    for _ in range(100 - draw(st.integers(0, 60))):
        t += rng.choice(GAPS)
        log.append(random_event(rng, table.state, t, rng.choice(delays), corrections))
        table.send(log[-1])
    return keys, log


def steps(game):
    keys, log = game
    state = Table(**keys).state
    for event in log:
        before, (state, rulings) = state, step(state, event)
        yield before, rulings, state


@seeded
@given(games(corrections=0))
def test_the_rulings_add_up_to_the_score_and_the_winner(game):
    points, winners, buzzes = Counter(), Counter(), 0
    for _, rulings, state in steps(game):
        for ruling in rulings:
            kind, sign = (ruling.ruling, -1) if ruling.type == "cancelled" else (ruling.type, 1)
            buzzes += sign * (kind == "buzz")
            if kind in ("point", "wins"):
                (points if kind == "point" else winners)[ruling.team] += sign
        assert state.score == {team: points[team] for team in TEAMS}
        assert winners == Counter(filter(None, [state.winner]))
        assert buzzes == sum(deal.outcome == ev.BUZZED for deal in state.deals)


@seeded
@given(games())
def test_no_card_is_lost_the_clock_never_goes_back_and_a_win_is_fair(game):
    for before, rulings, state in steps(game):
        times = [before.t, *(ruling.t for ruling in rulings), state.t]
        assert times == sorted(times)
        assert sorted((*state.draw_pile.waiting, *state.draw_pile.used)) == [
            *range(len(state.setup.deck))
        ]
        assert 0 <= state.seconds_left <= state.setup.house.turn_seconds
        assert state.turn is None or state.deals[-1].outcome is None
        assert state.suggested is None or state.suggested.deal < len(state.deals)
        if state.winner:
            spells = Counter(turn.team for turn in state.turns)
            assert spells["Red"] == spells["Blue"] >= max(map(len, state.setup.teams.values()))
            assert state.score[state.winner] > state.score[state.setup.opponents_of(state.winner)]


@seeded
@given(games(delays=(0,)), st.sampled_from([0.13, 0.5]))
def test_the_same_log_gives_the_same_game_whatever_the_ticks(game, interval):
    keys, log = game
    ticks = [shared.Tick(n * interval) for n in range(int(log[-1].t / interval))]
    ticked = Table(**keys).send(*sorted([*ticks, *log], key=lambda event: event.t))
    assert vars(ticked) == vars(Table(**keys).send(*log))


@seeded
@given(games(corrections=0))
def test_undo_restores_the_score_and_in_the_end_takes_back_every_point(game):
    for before, _, state in steps(game):
        if len(state.history) > len(before.history):
            assert step(state, shared.Undo(state.t))[0].score == before.score
    for _ in range(len(state.history) + 1):
        state, _ = step(state, shared.Undo(state.t))
    assert (state.score, state.winner, state.can_undo) == ({"Red": 0, "Blue": 0}, None, False)


@seeded
@given(games())
def test_every_event_and_ruling_survives_the_log(game):
    keys, log = game
    for line in (*log, *Table(**keys).send(*log).rulings):
        assert TABOO_EVENTS.read(json.loads(json.dumps(to_json(line)))) == line


@seeded
@given(st.data())
def test_the_order_in_which_words_are_recognised_does_not_change_who_gets_a_card(data):
    word = st.sampled_from(["snowman", "winter", "carrots", "hello"])
    spoken = data.draw(st.lists(st.tuples(word, st.sampled_from(VOICES)), min_size=2, max_size=6))
    words = [ev.Said(10 + n / 4, *each) for n, each in enumerate(spoken)]
    late = Table().begin().at(12).send(*data.draw(st.permutations(words)))
    assert late.score == Table().begin().send(*words).score


@seeded
@given(games())
def test_ordinary_play_scores_after_any_garbage(game):
    keys, log = game
    table = Table(**keys | {"printed": False, "calls": {}}).send(*log).do(shared.Resume)
    table.at(table.state.t + 30)
    table.send(*(ev.SetScore(table.state.t, team, 0) for team in TEAMS)).begin()
    assert table.guess(table.state.card.target).say(table.state.card.target).score == (1, 1)
