"""A check is scored from what the detectors reported, through the check's own rules."""

from dataclasses import replace

import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from engine.events import End, Flip, Slap
from referee.errors import BadInput
from referee.games.tacocat.check import cues
from referee.games.tacocat.check.gauge import Gauge
from referee.games.tacocat.check.result import in_words, result_of
from referee.media.file import SoundBlock
from referee.pipeline.umpire import Umpire
from tests.tables import tacocat
from vision.frame import Frame

SEATS = {"Ana": [0.0, 0.5], "Ben": [0.5, 0.0], "Cleo": [1.0, 0.5]}
ROUNDS = cues.plan(list(SEATS))
WIDTH, HEIGHT, FPS = 64, 36, 5


class Drill:
    """The table follows every cue and the referee sees it all, until a test changes `seen`."""

    def __init__(self):
        self.seen, self.thuds, self.skipped_frames, self.light = [], [], 0, 120
        for each in ROUNDS:
            self.seen.append(Flip(each.flip + 1.0, each.player, "gorilla"))
            others = [player for player in SEATS if player != each.player]
            times = (each.others + 0.3, each.others + 0.4, each.last + 0.4)
            hands = zip(times, (*others, each.player), strict=True)
            self.seen += [Slap(t, player, 0.01) for t, player in hands]
            self.thuds += times
        self.pile, self.moves, self.has_sound, self.films_until = (0.5, 0.5), True, True, 99.0

    def hand(self, number, player):
        cued = ROUNDS[number]
        slaps = (each for each in self.seen if isinstance(each, Slap))
        return next(each for each in slaps if each.player == player and each.t > cued.others)

    def move(self, hand, t):
        self.seen[self.seen.index(hand)] = replace(hand, t=t)
        self.thuds[self.thuds.index(hand.t)] = t

    def rename(self, **names):
        self.seen = [
            replace(each, player=names.get(each.player, each.player)) for each in self.seen
        ]

    def result(self):
        camera = {"pile": [0.4, 0.35, 0.6, 0.65], "seats": SEATS}
        game = tacocat(*SEATS, camera=[camera], check=True)
        log = [*sorted(self.seen, key=lambda each: each.t), End(cues.length_of(ROUNDS))]
        return result_of(ROUNDS, game.table, Umpire(game).replay(log), self._gauge())

    def races(self):
        return [each["race"]["outcome"] for each in self.result()["rounds"]]

    def findings(self):
        """The picture is tiny and slow, to be quick."""
        found = ((f["code"], *f["players"]) for f in self.result()["findings"])
        return [each for each in found if each[0] not in ("too_slow", "small_card")]

    def _gauge(self):
        gauge, length = Gauge(), cues.length_of(ROUNDS)
        gauge.skipped_frames = self.skipped_frames
        x, y = (round(share * side) for share, side in zip(self.pile, (WIDTH, HEIGHT), strict=True))
        for number in range(round(min(length, self.films_until) * FPS)):
            image = np.full((HEIGHT, WIDTH, 3), self.light, np.uint8)
            moves = sum(number / FPS > t for each in ROUNDS for t in (each.flip + 1, each.last))
            image[y - 3 : y + 3, x - 3 : x + 3] += 60 * (moves % 2) * self.moves
            gauge.add(Frame(number / FPS, image))
        hiss = np.random.default_rng(0).normal(0, 1, SAMPLE_RATE // 4).astype(np.float32)
        crack = hiss * np.exp(-np.arange(len(hiss)) / 200) * 0.3
        if self.has_sound:
            gauge.add(SoundBlock(0.0, np.zeros_like(hiss)))
            for t in sorted(self.thuds):
                gauge.add(SoundBlock(t - 0.05, np.concatenate([np.zeros(800), crack[:700]])))
            for each in ROUNDS:  # The room's noise swells by 6 dB, which is no thud.
                swell = np.concatenate([hiss[:800], 2 * hiss[800:1600]]) / 100
                gauge.add(SoundBlock(each.last + 0.6, swell))
        return gauge


@pytest.fixture
def drill():
    return Drill()


@pytest.mark.parametrize("players", range(2, 9))
def test_everyone_flips_and_is_last_in_about_half_a_minute(players):
    names = [f"Player {seat}" for seat in range(players)]
    rounds = cues.plan(names)
    assert {each.player for each in rounds} == set(names)
    assert 25 < cues.length_of(rounds) < 40


def test_a_good_table_has_nothing_to_change_whatever_its_cards(drill):
    assert drill.findings() == []
    assert "I got 12 of 12 right." in in_words(drill.result())


def test_swapped_seats_are_named_once(drill):
    drill.rename(Ana="Ben", Ben="Ana")
    assert drill.races() == ["wrong", "wrong", "right"] * 2
    assert drill.findings() == [("swapped", "Ana", "Ben")]


def test_a_hand_that_goes_to_a_neighbour_names_both(drill):
    drill.rename(Cleo="Ben")
    assert drill.findings() == [("given_to", "Cleo", "Ben"), ("unseen", "Cleo")]


def test_a_hand_that_is_never_seen_is_the_referees_fault_even_in_silence(drill):
    drill.thuds = [t for t in drill.thuds if t != drill.hand(2, "Cleo").t]
    drill.seen = [each for each in drill.seen if (type(each), each.player) != (Slap, "Cleo")]
    assert drill.races() == ["wrong", "wrong", "right"] * 2
    assert drill.findings() == [("unseen", "Cleo")]


@pytest.mark.parametrize(("player", "after_others"), [("Ana", 0.35), ("Ben", 1.05)])
def test_a_hand_that_is_early_or_late_does_not_count(drill, player, after_others):
    drill.move(drill.hand(0, player), ROUNDS[0].others + after_others)
    assert drill.races() == ["not_followed", *["right"] * 5]
    assert (drill.result()["counted"], drill.findings()) == (11, [])


def test_a_thud_on_cue_shows_that_the_referee_took_the_last_hand_for_early(drill):
    hand = drill.hand(0, "Ana")
    drill.seen[drill.seen.index(hand)] = replace(hand, t=ROUNDS[0].others + 0.2)
    assert drill.races()[0] == "wrong"


def test_a_last_hand_that_is_neither_seen_nor_heard_never_came(drill):
    hand = drill.hand(0, "Ana")
    drill.seen.remove(hand)
    assert drill.findings() == []  # The race was called right, since a missing hand is last.
    assert drill.races()[0] == "right"
    drill.thuds.remove(hand.t)
    assert drill.races()[0] == "not_followed"


def test_a_table_that_sits_still_is_told_from_a_box_in_the_wrong_place(drill):
    drill.seen, drill.pile = [], (0.75, 0.5)
    assert (drill.races(), drill.findings()) == (["missed"] * 6, [("pile_box",)])
    drill.pile = (0.5, 0.5)
    assert drill.findings() == [("no_hands",), ("missed_flips",)]
    drill.moves = False
    assert (drill.result()["counted"], drill.findings()) == (0, [("not_followed",)])
    drill.light = 10
    assert (drill.races(), drill.findings()) == (["missed"] * 6, [("dark",)])


@pytest.mark.parametrize(
    ("change", "code"), [({"card": None}, "unreadable"), ({"player": None}, "unnamed")]
)
def test_flips_that_say_too_little_are_found(drill, change, code):
    drill.seen = [replace(e, **change) if isinstance(e, Flip) else e for e in drill.seen]
    assert drill.findings() == [(code,)]


def test_the_picture_and_the_sound_are_measured(drill):
    drill.thuds = []
    found = {each["code"]: each["measured"] for each in drill.result()["findings"]}
    assert found == {"too_slow": FPS, "small_card": 5, "no_thuds": 6}
    drill.skipped_frames = 100
    assert [f["code"] for f in drill.result()["findings"]] == ["busy", "small_card", "no_thuds"]
    drill.skipped_frames = 0
    drill.has_sound, drill.films_until = False, ROUNDS[4].flip
    assert drill.findings() == [("not_filmed",), ("no_microphone",)]
    assert drill.result()["counted"] == 8


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"Ben"', '"Bem"', '"Bem" is not at this table'),
        ("flip = 4.0", 'flip = "soon"', '"flip" cannot be'),
        ("last = 6.6", "last = 5", "out of order"),
        ("others = 6.0", "", '"others" is missing'),
    ],
)
def test_a_damaged_file_of_cues_is_refused(tmp_path, old, new, complaint):
    (path := tmp_path / "check.toml").write_text(cues.as_toml(ROUNDS))
    assert cues.read_rounds(path, list(SEATS)) == ROUNDS
    path.write_text(cues.as_toml(ROUNDS).replace(old, new))
    with pytest.raises(BadInput, match=complaint):
        cues.read_rounds(path, list(SEATS))
