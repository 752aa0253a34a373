"""This module compares the referee's calls with the lines that were said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from audio.lexicon import lexicon_for
from bench.taboo.turns.judging import JudgedTurn
from engine.taboo.cards import Card
from engine.taboo.events import OTHER, SPEAKER, Buzz, Doubt, Said
from simulator.taboo.lines import RIGHT_GUESS, SLIP, PlayedCard, PlayedTurn, SpokenLine

NOT_HEARD, DOUBTFUL, UNPLACED, MISPLACED = CAUSES = (
    "word not heard",
    "word doubtful",
    "voice unplaced",
    "voice wrong",
)
_SLACK_S = 0.8  # The referee's time for a word may be this far out.


@dataclass(frozen=True)
class MarkedLine:
    """`heard` is what the referee made of the line's card word, if it heard that at all."""

    line: SpokenLine
    is_speakers: bool
    holds_target: bool
    is_talked_over: bool
    is_buzzed: bool
    is_suggested: bool
    has_scored: bool
    heard: Said | None

    @property
    def is_right(self) -> bool:
        kind = self.line.kind
        return (self.is_buzzed, self.has_scored) == (kind == SLIP, kind == RIGHT_GUESS)

    @property
    def cause(self) -> str:
        """Returns the one of CAUSES that explains a missed slip or guess."""
        if self.heard is None:
            return NOT_HEARD
        if self.heard.voice is None:
            return UNPLACED
        is_placed = self.heard.voice == (SPEAKER if self.is_speakers else OTHER)
        return DOUBTFUL if is_placed else MISPLACED


def mark(turn: PlayedTurn, judged: JudgedTurn, language: str) -> Iterator[MarkedLine]:
    """A line is left out if an earlier one had decided its card, which was then out of play."""
    for card, left_at in zip(
        turn.cards, [*(each.shown_at for each in turn.cards[1:]), turn.end], strict=True
    ):
        buzzed, suggested = (
            [_cause(call, card) for call in calls if card.shown_at <= call.said_at < left_at]
            for calls in (judged.buzzes, judged.suggestions)
        )
        scored = [
            _line_at(t, card.target, card)
            for t in judged.guessed_at
            if card.shown_at <= t < left_at
        ]
        decided_at = min(map(_moment, (*buzzed, *scored)), default=left_at)
        for line in card.lines:
            if _moment(line) <= decided_at or line in (*buzzed, *scored):
                yield MarkedLine(
                    line,
                    is_speakers=line.seat == turn.speaker,
                    holds_target=line.entry == card.target,
                    is_talked_over=card.is_talked_over(line),
                    is_buzzed=line in buzzed,
                    is_suggested=line in suggested and line not in buzzed,
                    has_scored=line in scored,
                    heard=_heard(line, judged.heard, language),
                )


def _cause(call: Buzz | Doubt, card: PlayedCard) -> SpokenLine:
    return _line_at(call.said_at, call.word, card)


def _line_at(t: float, entry: str | None, card: PlayedCard) -> SpokenLine:
    """When two people talk at once, the call is about the one who said its `entry`."""

    def distance(line: SpokenLine) -> float:
        has_entry = line.entry is not None and line.entry == entry
        return max(line.start - t, t - line.end, 0) - _SLACK_S * has_entry

    return min(card.lines, key=distance)


def _moment(line: SpokenLine) -> float:
    return (line.card_word or line).start


def _heard(line: SpokenLine, heard: Sequence[Said], language: str) -> Said | None:
    if line.entry is None:
        return None
    lexicon, card = lexicon_for(language), Card(line.entry, ())
    near = (said for said in heard if line.start - _SLACK_S <= said.t <= line.end + _SLACK_S)
    same = (said for said in near if lexicon.breach([said.word.lower()], card))
    return max(same, key=lambda said: said.confidence, default=None)
