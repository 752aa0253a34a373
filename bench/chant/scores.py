"""These scores set what was heard against what was said, and called fouls against true ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bench.common.tally import Summable
from bench.games.lost_flips import judge, lossy_log
from engine.events import Din, End, Event, Ruling, Senses, Suggestion, TakesPile, Word
from engine.house_rules import SUGGEST
from engine.tacocat import HouseRules
from engine.tacocat.chant_trust import CHANT_FOULS
from simulator.scripts.acts import CHANT, Script, ScriptedFlip
from simulator.sound.traced_room import SpokenWord

# Half a turn of the briskest chant, so that a report can belong to one spoken word only.
SAME_WORD_SECONDS = 0.3
RULED_WITHIN_SECONDS = (-0.5, 2.5)
# Every silence that the ear reports then shows, however firm the rules would make it.
SILENCES_SUGGESTED = HouseRules(calls={"no_word": SUGGEST})


@dataclass(frozen=True)
class ReportedEvent:
    """The sound had got as far as `known_at` when the `event` was known."""

    event: Word | Din
    known_at: float


@dataclass(frozen=True)
class WordScore(Summable):
    """`delays` run from the end of each right word until it was known."""

    said: int = 0
    right: int = 0
    wrong: int = 0
    extra: int = 0
    delays: tuple[float, ...] = ()
    start_errors: tuple[float, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class FoulScore(Summable):
    """`silences` are the turns on which a player flipped and truly said nothing."""

    wrong_words: int = 0
    caught: int = 0
    false: int = 0
    false_suggestions: int = 0
    silences: int = 0
    silences_noticed: int = 0
    false_silences: int = 0
    notes: tuple[str, ...] = ()


def score_words(spoken: Sequence[SpokenWord], reports: Sequence[ReportedEvent]) -> WordScore:
    """Pair each spoken word with the report nearest in time, whatever that report says."""
    left = {each.event: each.known_at for each in reports if isinstance(each.event, Word)}
    score = WordScore(said=len(spoken))
    for truth in spoken:
        word = min(left, key=lambda each: abs(each.t - truth.start), default=None)
        if word is None or abs(word.t - truth.start) > SAME_WORD_SECONDS:
            score += WordScore(notes=(f"{truth.word} at {truth.start:.1f} s was missed",))
            continue
        delay = left.pop(word) - truth.end
        if word.word == truth.word:
            score += WordScore(right=1, delays=(delay,), start_errors=(abs(word.t - truth.start),))
        else:
            score += WordScore(wrong=1, notes=(f"{truth.word} was heard as {word}",))
    return score + WordScore(extra=len(left), notes=tuple(f"nobody said {word}" for word in left))


def score_fouls(
    script: Script,
    reports: Sequence[ReportedEvent],
    chant: Sequence[str],
    sees: bool,
    silences: Sequence[ScriptedFlip] = (),
) -> FoulScore:
    """With `sees`, the rules get the script's own flips and slaps, as from a faultless camera."""
    seen = lossy_log(script, 0.0, drop_words=1.0) if sees else [End(script.duration)]
    heard = [_in_english(each.event, chant) for each in reports if each.event.t < script.duration]
    log: list[Event] = [Senses(0.0, picture=sees), *sorted([*heard, *seen], key=lambda e: e.t)]
    rulings = judge(script, log, SILENCES_SUGGESTED)
    calls = [each for each in rulings if getattr(each, "reason", "") in CHANT_FOULS]
    true = [outcome.t for outcome in script.outcomes if outcome.reason == "wrong_word"]
    fouls = [call for call in calls if isinstance(call, TakesPile)]
    hints = [call for call in calls if isinstance(call, Suggestion) and call.reason == "wrong_word"]
    mute = [call for call in calls if isinstance(call, Suggestion) and call.reason == "no_word"]
    false = [call for call in fouls if not any(_answers(call, t) for t in true)]
    return FoulScore(
        wrong_words=len(true),
        caught=sum(any(_answers(call, t) for call in fouls) for t in true),
        false=len(false),
        false_suggestions=sum(not any(_answers(hint, t) for t in true) for hint in hints),
        silences=len(silences),
        silences_noticed=sum(any(_answers(call, flip.t) for call in mute) for flip in silences),
        false_silences=sum(not any(_answers(call, flip.t) for flip in silences) for call in mute),
        notes=tuple(f"false: {call}" for call in false),
    )


def _answers(ruling: Ruling, t: float) -> bool:
    return RULED_WITHIN_SECONDS[0] < ruling.t - t < RULED_WITHIN_SECONDS[1]


def _in_english(event: Word | Din, chant: Sequence[str]) -> Word | Din:
    if isinstance(event, Word) and event.word in chant:
        return replace(event, word=CHANT[chant.index(event.word)])
    return event
