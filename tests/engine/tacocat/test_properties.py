"""These properties hold for any log at all, sensible or not."""

from dataclasses import dataclass, field, replace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine import events as ev
from engine.tacocat import FOULS, HouseRules, Setup, start, step
from tests.engine.tacocat.table import CHANT, Table

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)

NAMES = ("Ana", "Ben", "Cleo", "Dan")
GAPS = (0, 0.05, 0.1, 0.2, 0.4, 0.7, 1, 1, 2, 3, 6)
CARDS = (*CHANT, "gorilla", "narwhal", None, "joker")


def random_event(rng, state, t, corrections):
    """Most events are what would come next, so that logs get far enough to be of interest."""
    player = rng.choice(state.setup.players)
    confidence = rng.choice((1, 1, 1, 0.5))
    choices = {
        ev.Flip(t, state.on_turn, rng.choice((*CARDS, state.due_word)), confidence): 16,
        ev.Word(t, state.due_word): 16,
        ev.Slap(t, player, rng.choice((0, 0.02, 0.3)), confidence): 20,
        ev.Flip(t, rng.choice((player, None, "Zed")), rng.choice(CARDS)): 5,
        ev.Word(t, rng.choice((*CHANT, "hello")), confidence): 5,
        ev.Gesture(t, player, rng.choice(("chest_beat", "overhead_clap"))): 5,
        ev.Gather(t, rng.choice((player, None))): 2,
        ev.Senses(t, rng.random() < 0.8, rng.random() < 0.7, rng.choice((None, ()))): 1,
        ev.Senses(t, unseen=rng.choice(((player,), state.setup.players))): 1,
        ev.SetCards(t, player, rng.randrange(3)): corrections,
        ev.Undo(t): 3,
        ev.Resume(t): 4,
        **{kind(t, player): 1 for kind in (ev.Flinch, ev.Peek, ev.GivePile)},
        **{kind(t): 1 for kind in (ev.Confirm, ev.Pause, ev.End)},
    }
    return rng.choices(list(choices), list(choices.values()))[0]


@dataclass
class Played:
    """`steps` has the state and the rulings after each event, since playing again is slow."""

    setup: Setup
    log: list
    steps: list = field(repr=False)

    @property
    def outcome(self):
        """Returns what `fold` would."""
        return self.steps[-1][0], [ruling for _, rulings in self.steps for ruling in rulings]


def games(**kind):
    return played_games(**kind).map(lambda game: (game.setup, game.log))


@st.composite
def played_games(draw, corrections=1, in_order=True):
    house = HouseRules(
        strict_gestures=draw(st.booleans()),
        calls=draw(
            st.dictionaries(st.sampled_from(FOULS), st.sampled_from(["call", "suggest", "off"]))
        ),
    )
    setup = Setup(NAMES[: draw(st.integers(2, 4))], draw(st.integers(1, 6)), house=house)
    rng = draw(st.randoms(use_true_random=True))
    state, log, steps, t = start(setup), [], [], 0.0
    for _ in range(120 - draw(st.integers(0, 119))):
        t += rng.choice(GAPS)
        late = 0 if in_order else min(t, rng.choice((0, 0, 0.3, 5)))
        log.append(random_event(rng, state, t - late, corrections))
        state, rulings = step(state, log[-1])
        steps.append((state, rulings))
    return Played(setup, log, steps)


def fold(setup, log):
    state, rulings = start(setup), []
    for event in log:
        state, new = step(state, event)
        rulings += new
    return state, rulings


@seeded
@given(played_games(corrections=0, in_order=False))
def test_no_card_is_made_or_lost_and_the_clock_never_goes_back(game):
    setup, earlier = game.setup, start(game.setup).t
    for state, rulings in game.steps:
        counts = [*state.cards.values(), state.pile]
        assert (sum(counts), min(counts) >= 0) == (setup.deal * len(setup.players), True)
        assert all(earlier - 1e-6 <= ruling.t <= state.t + 1e-6 for ruling in rulings)
        assert state.t >= earlier
        earlier = state.t


@seeded
@given(played_games())
def test_the_same_log_gives_the_same_game(game):
    assert fold(game.setup, game.log) == game.outcome


@seeded
@given(played_games(), st.sampled_from([0.13, 0.5, 1]))
def test_ticks_change_nothing(game, interval):
    setup, log = game.setup, game.log
    ticks = [ev.Tick(n * interval) for n in range(int(log[-1].t / interval))]
    assert fold(setup, sorted([*ticks, *log], key=lambda event: event.t)) == game.outcome


@seeded
@given(played_games(), st.integers(0, 1))
def test_undo_restores_the_position_exactly(game, seat):
    t = game.log[-1].t
    before, _ = step(game.outcome[0], ev.End(t))
    given_away, rulings = step(before, ev.GivePile(t, NAMES[seat]))
    if any(isinstance(ruling, ev.TakesPile) for ruling in rulings):
        after, _ = step(given_away, ev.Undo(t))
        assert (after.cards, after.pile) == (before.cards, before.pile)
        assert (after.position, after.history) == (before.position, before.history)


@seeded
@given(played_games())
def test_undo_of_any_pile_returns_its_cards_and_stays_undone(game):
    for state, rulings in game.steps:
        taking = rulings[-1] if rulings else None
        is_latest = state.between_piles and state.tracker is None  # Nothing has followed it.
        if isinstance(taking, ev.TakesPile) and len(rulings) == 1 and is_latest:
            undone, _ = step(state, ev.Undo(state.t))
            later, new = step(undone, ev.Tick(state.t + 60))
            if state.history[-1].overruled is None:
                assert undone.position == state.history[-1].before
                assert undone.pile >= taking.cards
            assert (later.position, new) == (undone.position, ())


@seeded
@given(games(in_order=False))
def test_ordinary_play_gets_rulings_after_any_garbage(game):
    setup, log = game
    table = Table(players=setup.players)
    table.state, _ = fold(replace(setup, house=HouseRules()), log)
    table.t = table.state.t
    table.do(ev.Resume).do(ev.Senses).wait(9)
    if table.state.winner:
        table.do(ev.Undo)
    for player in setup.players:
        table.do(ev.SetCards, player, 20)
    loser = setup.players[-1]
    for _ in range(2):  # The first pile may go on finding the place.
        table.wait(2).chant(3, seat=-1)
        table.turn(setup.players[2 % len(setup.players)], "cheese", "cheese").slaps(*setup.players)
    assert table.calls[-1] == ("takes_pile", loser, 4, "last_slap")
