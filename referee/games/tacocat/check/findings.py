"""Works out what to change at the table, from what a check has measured."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.slapping.thresholds import STRONG_CONFIDENCE
from referee.games.tacocat.check import scoring
from referee.games.tacocat.check import thresholds as tuned
from referee.games.tacocat.check.gauge import Gauge
from referee.games.tacocat.check.scoring import COUNTED, MISSED, RIGHT, UNSURE, MarkedRound
from vision.frame import Camera
from vision.setup.advice import advise


@dataclass(frozen=True)
class CheckFinding:
    """It may concern some `players`. Most were `measured` so many times, of those `needed`.

    The set-up's advice on the picture is a finding too, under its own code.
    """

    code: str
    measured: int = 0
    needed: int = 0
    players: tuple[str, ...] = ()


def findings(rounds: Sequence[MarkedRound], camera: Camera, gauge: Gauge) -> list[CheckFinding]:
    """The one that most needs mending comes first."""
    marks = [mark.outcome for each in rounds for mark in (each.flip, each.race)]
    has_mistakes = any(mark in COUNTED and mark != RIGHT for mark in marks)
    found = list(_about_the_drill(rounds, marks))
    causes: list[CheckFinding] = []
    # Where the box or the light is wrong, all else that was seen is wrong for that reason.
    if has_mistakes and _is_out_of_the_box(rounds, camera, gauge):
        causes.append(CheckFinding("pile_box"))
    elif not gauge.is_dark:
        causes += [*_about_the_seats(rounds), *_about_the_hands(rounds, camera)]
        causes += _about_the_flips(rounds, camera)
    causes += _about_the_picture(camera, gauge)
    found += causes or [CheckFinding("unexplained")] * has_mistakes
    return [*found, *_about_the_sound(rounds, gauge)]


def _is_telling(count: int, total: int) -> bool:
    return count > 0 and count >= tuned.TELLING_SHARE * total


def _about_the_drill(rounds: Sequence[MarkedRound], marks: Sequence[str]) -> Iterator[CheckFinding]:
    if lost := sum(each.race.outcome == scoring.NOT_FILMED for each in rounds):
        yield CheckFinding("not_filmed", lost, len(rounds))
    ignored = marks.count(scoring.NOT_FOLLOWED)
    if _is_telling(ignored, len(rounds)):
        yield CheckFinding("not_followed", ignored, len(marks))


def _is_out_of_the_box(rounds: Sequence[MarkedRound], camera: Camera, gauge: Gauge) -> bool:
    """Cards are read only in and near the box, so it is right enough if most were."""
    places = gauge.landing_places(scoring.flipping_time(each.played.cues) for each in rounds)
    unread = len(rounds) - _cards_read(rounds)
    if not places or camera.pile is None or not _is_telling(unread, len(rounds)):
        return False
    left, top, right, bottom = camera.pile
    offsets = (
        complex((2 * x - left - right) / (right - left), (2 * y - top - bottom) / (bottom - top))
        for x, y in places
    )
    return min(map(abs, offsets)) > tuned.OUT_OF_THE_BOX


def _cards_read(rounds: Sequence[MarkedRound]) -> int:
    flips = filter(None, (each.played.flip for each in rounds))
    return sum(flip.card is not None and flip.confidence >= STRONG_CONFIDENCE for flip in flips)


def _about_the_seats(rounds: Sequence[MarkedRound]) -> Iterator[CheckFinding]:
    """Only a player's flip and last hand are known to be theirs."""
    given, moves = Counter[tuple[str, str]](), Counter[str]()
    for each in rounds:
        played = each.played
        for move in (played.flip, played.last_hand):
            if move and move.player:
                given[played.cues.player, move.player] += 1
                moves[played.cues.player] += 1
    mostly = {pair for pair, count in given.items() if 2 * count > moves[pair[0]]}
    told = set[tuple[str, str]]()
    for (player, other), count in given.most_common():
        if player == other or (player, other) in told:
            continue
        if {(player, other), (other, player)} <= mostly:
            told.add((other, player))
            both = count + given[other, player], moves[player] + moves[other]
            yield CheckFinding("swapped", *both, (player, other))
        elif _is_telling(count, moves[player]):
            yield CheckFinding("given_to", count, moves[player], (player, other))


def _about_the_hands(rounds: Sequence[MarkedRound], camera: Camera) -> Iterator[CheckFinding]:
    races = [each for each in rounds if each.race.outcome in COUNTED]
    missed = {
        player: [each for each in races if not each.played.saw(player)] for player in camera.seats
    }
    lacking, hands = sum(map(len, missed.values())), len(races) * len(missed)
    if 2 * lacking > hands:
        yield CheckFinding("no_hands", lacking, hands)
        return
    for player, own in missed.items():
        if _is_telling(len(own), len(races)) or any(each.race.outcome != RIGHT for each in own):
            yield CheckFinding("unseen", len(own), len(races), (player,))


def _about_the_flips(rounds: Sequence[MarkedRound], camera: Camera) -> Iterator[CheckFinding]:
    made = [each.flip.outcome for each in rounds if each.flip.outcome in COUNTED]
    extra = sum(len(each.played.flips) - bool(each.played.flip) for each in rounds)
    counts = {"unnamed": made.count(UNSURE), "missed_flips": made.count(MISSED)}
    for code, count in (counts | {"extra_flips": extra}).items():
        if _is_telling(count, len(made)):
            yield CheckFinding(code, count, len(made))
    flips, read = sum(each.played.flip is not None for each in rounds), _cards_read(rounds)
    if camera.reads_cards and _is_telling(flips - read, flips):
        yield CheckFinding("unreadable", read, flips)


def _about_the_picture(camera: Camera, gauge: Gauge) -> Iterator[CheckFinding]:
    sent = gauge.frames + gauge.skipped_frames
    if is_busy := gauge.skipped_frames > tuned.SKIPPED_SHARE * sent:
        yield CheckFinding("busy", gauge.skipped_frames, sent)
    if gauge.picture is not None:
        for advice in advise(gauge.picture, None if is_busy else gauge.fps, camera.pile):
            if camera.reads_cards or advice.code != "small_card":
                yield CheckFinding(advice.code, advice.measured, advice.needed)


def _about_the_sound(rounds: Sequence[MarkedRound], gauge: Gauge) -> Iterator[CheckFinding]:
    races = [each.played.cues for each in rounds if each.race.outcome in COUNTED]
    silent = sum(not scoring.has_thuds(cues, gauge) for cues in races)
    if not gauge.has_sound:
        yield CheckFinding("no_microphone")
    elif 2 * silent > len(races):
        yield CheckFinding("no_thuds", silent, len(races))
