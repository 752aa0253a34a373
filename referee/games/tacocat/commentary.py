"""Puts the game's log into words for people."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine import events
from referee.perception.report import Late
from referee.pipeline.judging import Line, Standing

_DEEDS = {
    "last_slap": "slapped last",
    "no_gesture": "did not make the gesture",
    "peek": "peeked at the card",
    "wrong_word": "said the wrong word",
    "no_word": "flipped and said nothing",
    "missed_turn": "missed their turn",
    "flinch": "flinched",
    "false_slap": "slapped with no match",
    "out_of_turn": "flipped out of turn",
}
_DOUBTS = {
    "too_close": "Too close to call between {}",
    "no_slap": "No slap was seen from {}",
    "doubtful_count": "{} may have won, but the count of cards is in doubt",
    "weak_evidence": "The camera is not sure of this race, for {}",
    "unseen": "Not every hand can be seen, so this race is open between {}",
}
_RULING_NAMES = {"takes_pile": "The pile given to {}", "wins": "The win of {}"}


def comment(line: Line) -> str | None:
    """One line of commentary, or None for what people need not be told."""
    if isinstance(line, Standing):
        counts = ", ".join(f"{player} {cards}" for player, cards in line.cards.items())
        return f"\nCards left: {counts}. On the pile: {line.pile}."
    line = line.event if isinstance(line, Late) else line
    words = _WORDS.get(type(line), lambda _: None)(line)
    return words and timed(line.t, words, isinstance(line, events.Ruling))


def timed(t: float, words: str, is_ruling: bool) -> str:
    return f"{clock(t):>7} {'>>' if is_ruling else '  '} {words}"


def on_call(at: float, verdict: str) -> str:
    return f"The table's verdict on the call at {clock(at)}: {verdict}"


def verdict_in_words(verdict: events.Verdict) -> str:
    if verdict.winner is not None:
        return f"{verdict.winner} won."
    return f"{verdict.loser or 'Nobody'} takes that pile."


def spoken(label: str) -> str:
    return label.replace("_", " ")


def clock(t: float) -> str:
    minutes, tenths = divmod(round(t * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def _cards(count: int) -> str:
    return f"{count} card" if count == 1 else f"{count} cards"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:]))) or "anyone"


def _flip(flip: events.Flip) -> str:
    card = spoken(flip.card).upper() if flip.card else "a card that cannot be read"
    return f"{flip.player or 'Someone'} flips {card}"


def _senses(senses: events.Senses) -> str | None:
    lacks = [] if senses.picture else ["no picture, so no cards or slaps"]
    lacks += [] if senses.sound else ["no sound, so no chant fouls"]
    lacks += [f"no slap by {listed(senses.unseen)} can be seen"] if senses.unseen else []
    if lacks:
        return f"({'; '.join(lacks)})"
    return "(picture and sound are both back)" if senses.t else None


def _watching(watching: events.Watching) -> str:
    return f"(checking the gesture of {listed(watching.players) if watching.players else 'nobody'})"


def _takes_pile(ruling: events.TakesPile) -> str:
    takes = f"takes the pile ({_cards(ruling.cards)})"
    if ruling.reason == "table":
        return f"{ruling.player} {takes}, as the table decided."
    margin = f", by {ruling.margin * 1000:.0f} ms," if ruling.margin else ""
    deed = _DEEDS.get(ruling.reason, spoken(ruling.reason))
    first = f" {ruling.first} was first." if ruling.first else ""
    return f"{ruling.player} {deed}{margin} and {takes}.{first}"


def _unsure(ruling: events.Unsure) -> str:
    doubt = _DOUBTS.get(ruling.reason, f"Unsure about {{}} ({spoken(ruling.reason)})")
    return f"{doubt.format(listed(ruling.players))}. The table decides."


def _cancelled(ruling: events.Cancelled) -> str:
    what = _RULING_NAMES.get(ruling.ruling, "The last call").format(ruling.player)
    return f"{what} no longer stands ({spoken(ruling.reason)})."


def _moved(moved: events.Moved) -> str:
    giver, taker = (name or "the pile" for name in (moved.giver, moved.taker))
    return f"{_cards(moved.cards)} {'goes' if moved.cards == 1 else 'go'} from {giver} to {taker}."


_WORDS: Mapping[type, Callable[[Any], str | None]] = {
    events.Flip: _flip,
    events.Word: lambda word: f'"{word.word}"',
    events.Slap: lambda slap: f"{slap.player} slaps",
    events.Gesture: lambda made: f"{made.player} makes the {spoken(made.gesture)}",
    events.Watching: _watching,
    events.Flinch: lambda flinch: f"{flinch.player} flinches",
    events.Peek: lambda peek: f"{peek.player} peeks",
    events.Gather: lambda gather: f"{gather.player or 'Someone'} gathers the pile",
    events.Senses: _senses,
    events.GivePile: lambda given: f"The table gives the pile to {given.player}",
    events.SetCards: lambda count: f"The table counts {_cards(count.cards)} for {count.player}",
    events.SetPlayers: lambda change: f"Now playing: {listed(change.players)}",
    events.Audition: lambda _: "(chant fouls are suggestions until I have heard you right)",
    events.Confirm: lambda _: "The table confirms",
    events.Pause: lambda _: "Paused",
    events.Resume: lambda _: "Play goes on",
    events.Undo: lambda _: "The table takes back the last ruling",
    events.Verdict: lambda verdict: on_call(verdict.at, verdict_in_words(verdict)),
    events.Moved: _moved,
    events.TakesPile: _takes_pile,
    events.Unsure: _unsure,
    events.Suggestion: lambda s: f"Perhaps {s.player} {_DEEDS[s.reason]}? Only a suggestion.",
    events.Wins: lambda ruling: f"{ruling.player} wins!",
    events.Cancelled: _cancelled,
    events.Redeal: lambda ruling: f"Nobody has a card left: deal the {ruling.cards} again.",
}
