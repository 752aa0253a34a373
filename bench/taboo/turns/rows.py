"""These parts play whole games and single turns in each setting, and count the calls."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence

from bench.common.shares import Rows, share
from bench.taboo.turns.judging import judge
from bench.taboo.turns.marking import CAUSES, MarkedLine, mark
from bench.taboo.turns.takes import WHOLE_GAME, TurnSetting, make_take
from simulator.taboo.lines import CLUE, RIGHT_GUESS, SLIP
from simulator.taboo.room import EQUAL, HOLDER, PHONE, SHOULDER

_USUAL_GAMES = 6


def synthetic_rows(options: Namespace) -> Rows:
    return _setting_rows(options, TurnSetting(HOLDER, is_synthetic=True), games=0, single_turns=3)


def real_rows(options: Namespace) -> Rows:
    return _setting_rows(options, TurnSetting(HOLDER), games=3, single_turns=3)


def phone_rows(options: Namespace) -> Rows:
    return _setting_rows(options, TurnSetting(PHONE, is_loud=True), games=3, single_turns=3)


def layout_rows(options: Namespace) -> Rows:
    for layout in (SHOULDER, EQUAL):
        yield f"Layout: {layout}", ""
        yield from _setting_rows(options, TurnSetting(layout), games=1, single_turns=1)


def count_rows(marked: Sequence[MarkedLine], with_misses: bool) -> Rows:
    slips, clues, answers = (
        [each for each in marked if each.line.kind == kind] for kind in (SLIP, CLUE, RIGHT_GUESS)
    )
    guesses = [each for each in marked if not each.is_speakers and each.line.entry]
    chatter = [each for each in marked if not each.is_speakers and not each.line.entry]
    yield from _called_rows("Slips buzzed", slips, with_misses)
    yield "Guessers buzzed for a word of the card", _buzzed(guesses)
    yield "  of those whose word was heard", _buzzed([each for each in guesses if each.heard])
    yield "  only suggested", sum(each.is_suggested for each in guesses)
    yield "Their other lines buzzed", _buzzed(chatter)
    yield "Fair clues buzzed", _buzzed(clues)
    yield "  only suggested", sum(each.is_suggested for each in clues)
    yield from _called_rows("Right guesses that scored with no tap", answers, with_misses)
    said_target = sum(each.holds_target for each in slips)
    own = sum(each.has_scored for each in (*slips, *clues))
    yield "Points for the speaker's own words", f"{own}; they said the target {said_target} times"
    wrong = sum(each.has_scored and not each.holds_target for each in (*guesses, *chatter))
    yield "Points for a wrong guess", wrong


def _setting_rows(options: Namespace, setting: TurnSetting, games: int, single_turns: int) -> Rows:
    """The counts are for the usual `--games`, and grow or shrink with it."""
    marked: list[MarkedLine] = []
    notes: list[str] = []
    for seed, turns in enumerate(_lengths(options, games, single_turns), options.first_seed):
        take = make_take(seed, setting, options.real, turns)
        for turn, judged in zip(take.turns, judge(take), strict=True):
            marked += (lines := list(mark(turn, judged, take.language)))
            wrong = (each for each in lines if not each.is_right)
            notes += [_note(seed, take.voices[each.line.seat], each) for each in wrong]
    yield from count_rows(marked, options.misses)
    if options.misses:
        yield from ((note, "") for note in notes)


def _lengths(options: Namespace, games: int, single_turns: int) -> Iterator[int]:
    """Yields the number of turns in each take. There is always a single turn."""
    scale = options.games / _USUAL_GAMES
    yield from [WHOLE_GAME] * int(games * scale)
    yield from [1] * max(int(single_turns * scale), 1)


def _called_rows(label: str, lines: Sequence[MarkedLine], with_misses: bool) -> Rows:
    clear = [each for each in lines if not each.is_talked_over]
    for name, some in ((label, lines), ("  of those that nobody talked over", clear)):
        yield name, share(sum(each.is_right for each in some), len(some))
    missed = [each for each in lines if not each.is_right]
    yield "  missed, but with a suggestion", sum(each.is_suggested for each in missed)
    if with_misses:
        causes = Counter(each.cause for each in missed)
        yield from ((f"  missed: {cause}", causes[cause]) for cause in CAUSES)


def _buzzed(lines: Sequence[MarkedLine]) -> str:
    return share(sum(each.is_buzzed for each in lines), len(lines))


def _note(seed: int, voice: str, marked: MarkedLine) -> str:
    line = marked.line
    calls = {"buzzed": marked.is_buzzed, "scored": marked.has_scored, "missed": True}
    call = next(name for name, is_so in calls.items() if is_so)
    text = " ".join(
        word.text.upper() if word == line.card_word else word.text for word in line.words
    )
    facts = [f'seed {seed} at {line.start:.1f} s: {line.kind} "{text}" by {voice} {call}']
    facts += [marked.cause] if line.entry else []
    return ", ".join([*facts, *["talked over"] * marked.is_talked_over])
