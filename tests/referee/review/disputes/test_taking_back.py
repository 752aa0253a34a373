"""A verdict that is taken back leaves the game as it was, for all who read its log."""

import json
import random
import shutil
from dataclasses import replace

import pytest

from engine import events as ev
from engine import tacocat
from engine.taboo import events as taboo
from engine.taboo import game as taboo_game
from referee.games.registry import GAMES
from referee.review.calls import read_calls
from referee.review.disputes import verdicts
from referee.storage.entry import describe
from tests.engine.taboo import test_properties as taboo_games
from tests.engine.taboo.table import Table as TabooTable
from tests.engine.tacocat import test_properties as tacocat_games
from tests.engine.tacocat.table import Table
from tests.referee.review.disputes.games import (
    TABOO,
    TABOO_LOG,
    TACOCAT,
    TACOCAT_LOG,
    event,
    recorded,
    slaps,
    turn,
)

COMMITTED = ["demo", "every-special", "six-fast", "two-silent", "wrong-word", "taboo-en"]
WRITTEN = {"written": (TACOCAT, TACOCAT_LOG), "written-taboo": (TABOO, TABOO_LOG)}


@pytest.fixture(params=[*COMMITTED, *WRITTEN])
def game(request, copy_of, tmp_path):
    if request.param in WRITTEN:
        return recorded(tmp_path / "game", *WRITTEN[request.param], with_sound=False)
    return copy_of(request.param, with_media=False)


def as_shown(folder):
    """Returns what the replay, `referee dispute` and the list of recordings show."""
    calls = read_calls(GAMES, folder, pytest.fail).all
    return (
        verdicts.standing(GAMES, folder, pytest.fail),
        describe(folder).winner,
        [(call.kind, call.stands, call.is_win, call.is_overruled) for call in calls],
    )


def names_in(calls):
    setup = calls.game.table.setup
    return [None, *getattr(setup, "teams", setup.players)]


def give(calls, call, name, wins=False):
    calls = read_calls(GAMES, calls.folder, pytest.fail)
    call = calls.all[call.number - 1]
    verdicts.record(GAMES, calls.folder, verdicts.verdict_for(calls, call, name, wins), pytest.fail)


def take_back(calls, call):
    give(calls, call, call.stands, call.is_win)


def test_overruling_the_demos_first_slap_and_taking_that_back_keeps_the_win(copy_of, referee):
    demo = copy_of("demo", with_media=False)
    calls, before = read_calls(GAMES, demo, pytest.fail), as_shown(demo)
    give(calls, calls.race(1), "Ana")
    assert describe(demo).winner is None
    calls = read_calls(GAMES, demo, pytest.fail)
    verdicts.record(GAMES, demo, verdicts.upholding(calls, calls.race(1)), pytest.fail)
    assert (describe(demo).winner, as_shown(demo)) == ("Ana", before)
    listed = referee("dispute", demo, "--json").lines
    assert [line["stands"] for line in listed] == ["Ben", "Cleo", "Ben", "Ana"]
    judged = referee("judge", demo / "events.jsonl", "--json").lines
    assert [line["type"] for line in judged if "wins" in line.values()][-1] == "wins"
    assert judged[-1] == json.loads((demo / "events.jsonl").read_text().splitlines()[-1])


def test_any_verdict_on_any_call_can_be_taken_back(game):
    calls, before, log = read_calls(GAMES, game, pytest.fail), as_shown(game), game / "events.jsonl"
    first = shutil.copy(log, game.parent)
    for call in calls.all:
        for name in names_in(calls):
            give(calls, call, name)
            take_back(calls, call)
            assert as_shown(game) == before, (call.number, name)
            shutil.copy(first, log)


def test_many_verdicts_can_be_taken_back_in_any_order(game):
    calls, before, rng = read_calls(GAMES, game, pytest.fail), as_shown(game), random.Random(1)
    for _ in range(3):
        overruled = rng.choices(calls.all, k=4)
        for call in overruled:
            give(calls, call, rng.choice(names_in(calls)))
        for call in rng.sample(overruled, len(overruled)):
            take_back(calls, call)
        assert as_shown(game) == before


@pytest.mark.parametrize(
    ("table", "log", "name"),
    [
        # A guess is undone, and the same card is guessed again.
        (
            TABOO,
            [
                event("start_turn", 0),
                *(event("guessed", 3), event("undo", 5), event("guessed", 8), event("end", 50)),
            ],
            "Blue",
        ),
        # The winner had flinched, which was only suggested.
        (
            TACOCAT.replace("deal = 5", "deal = 1"),
            [
                *turn(1, "Ana", "goat", "taco"),
                event("flinch", 1.4, player="Ana"),
                *turn(4, "Ben", "cat", "cat"),
                *slaps(4.4, "Ana", "Ben", "Cleo"),
                event("end", 8),
            ],
            "Ana",
        ),
    ],
    ids=["guessed twice", "a winner's flinch"],
)
def test_a_call_that_stood_for_nobody_is_nobodys_again(table, log, name, tmp_path):
    game = recorded(tmp_path / "game", table, log, with_sound=False)
    calls, before = read_calls(GAMES, game, pytest.fail), as_shown(game)
    give(calls, calls.all[0], name)
    assert as_shown(game)[:2] != before[:2]
    give(calls, calls.all[0], None)
    assert as_shown(game) == before


def test_a_verdict_from_before_more_play_is_taken_back_too():
    table = Table().match().slaps("Ana", "Ben", "Cleo").wait(2).chant(1, seat=2).wait(0.8)
    table.do(ev.Verdict, 2.6, "race", "Ana").turn("Ana", "goat", "cat").wait(0.5)
    table.do(ev.Verdict, 2.6, "race", "Ben").do(ev.Verdict, 2.6, "race", "Cleo", takes_back=True)
    assert table.counts == (3, 4, 6, 2)


def test_a_win_comes_back_after_a_pause_and_some_talk():
    table = Table(deal=2).match().slaps("Ana", "Ben", "Cleo").wait(2)
    table.chant(1, seat=2).turn("Ana", "cat", "cat").slaps("Ana", "Ben", "Cleo").wait(1)
    before = table.counts
    assert table.do(ev.Verdict, 2.6, "race", "Ana").state.winner is None
    table.do(ev.Pause).do(ev.Resume).do(ev.Word, "pizza").wait(20)
    table.do(ev.Verdict, 2.6, "race", "Cleo")
    assert (table.state.winner, table.counts) == ("Ana", before)


def counts_after(counts, rulings, pile):
    """Returns the counts that follow from the rulings alone. None stands for the pile."""
    counts = dict(counts)
    for ruling in rulings:
        match ruling:
            case ev.Moved():
                cards, giver, taker = ruling.cards, ruling.giver, ruling.taker
            case ev.TakesPile():
                cards, giver, taker = ruling.cards, None, ruling.player
            case ev.Cancelled(ruling="takes_pile"):
                cards, giver, taker = pile, ruling.player, None
            case _:
                continue
        counts[giver] -= cards
        counts[taker] += cards
    return counts


@pytest.mark.parametrize("seed", range(20))
def test_in_any_taco_cat_game_a_replaced_verdict_leaves_no_trace(seed):
    rng, t = random.Random(seed), 0.0
    setup = tacocat.Setup(tacocat_games.NAMES[: rng.randint(2, 4)], rng.randint(1, 4))
    state = tacocat.start(setup)
    for _ in range(100):
        t += rng.choice(tacocat_games.GAPS)
        state, _ = tacocat.step(state, tacocat_games.random_event(rng, state, t, corrections=0))
        settled, _ = tacocat.step(state, ev.Pause(t))
        if not settled.incidents or settled.race:  # A race is ruled by the counts of its moment.
            continue
        call = rng.choice(settled.incidents)
        first, last = (
            ev.Verdict(t, call.until, call.about, rng.choice((None, *setup.players)))
            for _ in range(2)
        )
        between, _ = tacocat.step(settled, first)
        twice, rulings = tacocat.step(between, last)
        assert twice == tacocat.step(settled, last)[0]
        pile = between.between_piles.before.pile if between.between_piles else 0
        told = counts_after({**between.cards, None: between.pile}, rulings, pile)
        assert told == {**twice.cards, None: twice.pile}


@pytest.mark.parametrize("seed", range(20))
def test_in_any_taboo_game_a_replaced_verdict_leaves_no_trace(seed):
    rng, t, state = random.Random(seed), 0.0, TabooTable(turn_seconds=8).state
    for _ in range(80):
        t += rng.choice(taboo_games.GAPS)
        state, _ = taboo_game.step(state, taboo_games.random_event(rng, state, t, 0, corrections=1))
        if not state.deals:
            continue
        deal = rng.choice(state.deals)
        at = deal.buzz.said_at if deal.buzz else min(deal.decided_at, deal.left_at, t)
        first, last = (
            taboo.TabooVerdict(t, at, rng.choice(taboo.ABOUTS), rng.random() < 0.5)
            for _ in range(2)
        )
        twice, _ = taboo_game.step(taboo_game.step(state, first)[0], last)
        once, _ = taboo_game.step(state, last)
        assert shown_now(twice) == shown_now(once)


def shown_now(state):
    """A card that was away for a moment counts as just shown."""
    latest = replace(state.deals[-1], shown_at=state.t)
    return replace(state.with_deal(len(state.deals) - 1, latest), recent=())
