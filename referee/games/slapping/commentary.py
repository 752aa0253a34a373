"""Puts the log of a slap game into words for people."""

from engine import events
from engine.lines import Standing
from referee.game import COMMON_WORDS, Words
from referee.wording import listed, spoken

_DEEDS = {
    "first_slap": "slapped first",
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
_LACKS = {
    "too_soon": "slapped too soon for a gesture",
    "hand_stayed": "kept a hand still on the table instead of making the gesture",
    "wrong_gesture": "made the wrong gesture",
    "none_seen": "was not seen to make the gesture",
}
_DOUBTS = {
    "too_close": "Too close to call between {}",
    "no_slap": "No slap that counts was seen from {}",
    "doubtful_count": "{} may have won, but the count of cards is in doubt",
    "weak_evidence": "The camera is not sure of this race, for {}",
    "unseen": "Not every hand can be seen, so this race is open between {}",
    "overruled": "{} seems to have lost, but I only suggest races for now",
    "overruled_win": "{} seems to have won, but I only suggest races for now",
}
_KINDS = {
    "race": "races",
    "peek": "peeks",
    "wrong_word": "wrong words",
    "no_word": "silent flips",
    "missed_turn": "missed turns",
    "flinch": "flinches",
    "false_slap": "false slaps",
    "out_of_turn": "flips out of turn",
}
_CAUSES = {
    "seat": "It was always about {}: check that seat's mark on the table.",
    "seats": "It was always between {}: their seat marks may be swapped, or too close together.",
    "voice": "It was always {} whom I misheard: move the microphone nearer, or teach me the chant.",
    "noise": "The room was loud each time: turn down any music, or move the microphone nearer.",
    "cards": "I could not read the cards: bring the camera nearer, add light, or teach me them.",
    "close": "They were all very close: more light and a faster camera would help.",
    "gestures": "I saw no gesture each time: check that the camera sees everyone's arms, or "
    "lower gesture_seconds if your gestures are very quick.",
    "unknown": 'I cannot tell why: "Check my table" on the page may show it.',
}
_RULING_NAMES = {"takes_pile": "The pile given to {}", "wins": "The win of {}"}


def _standing(standing: Standing) -> str:
    counts = ", ".join(f"{player} {cards}" for player, cards in standing.figures["cards"].items())
    return f"Cards left: {counts}. On the pile: {standing.figures['pile']}."


def _verdict(verdict: events.Verdict) -> str:
    if verdict.winner is not None:
        return f"{verdict.winner} won."
    return f"{verdict.loser or 'Nobody'} takes that pile."


def _cards(count: int) -> str:
    return f"{count} card" if count == 1 else f"{count} cards"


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
    if ruling.because in _LACKS:
        deed = f"{_LACKS[ruling.because]},"
    first = f" {ruling.first} was first." if ruling.first else ""
    return f"{ruling.player} {deed}{margin} and {takes}.{first}"


def _unsure(ruling: events.Unsure) -> str:
    doubt = _DOUBTS.get(ruling.reason, f"Unsure about {{}} ({spoken(ruling.reason)})")
    return f"{doubt.format(listed(ruling.players))}. The table decides."


def _cancelled(ruling: events.Cancelled) -> str:
    what = _RULING_NAMES.get(ruling.ruling, "The last call").format(ruling.player)
    why = "a wrong word came first" if ruling.reason == "earlier_word" else spoken(ruling.reason)
    return f"{what} no longer stands ({why})."


def _moved(moved: events.Moved) -> str:
    giver, taker = (name or "the pile" for name in (moved.giver, moved.taker))
    return f"{_cards(moved.cards)} {'goes' if moved.cards == 1 else 'go'} from {giver} to {taker}."


def _distrust(ruling: events.Distrust) -> str:
    cause = _CAUSES.get(ruling.cause, _CAUSES["unknown"]).format(listed(ruling.players or [""]))
    kind = _KINDS.get(ruling.about, spoken(ruling.about))
    return f"You keep overruling me on {kind}, so I only suggest them for now. {cause}"


def _trust(ruling: events.Trust) -> str:
    return f"I call {_KINDS.get(ruling.about, spoken(ruling.about))} again."


WORDS: Words = {
    **COMMON_WORDS,
    Standing: _standing,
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
    events.Verdict: _verdict,
    events.Moved: _moved,
    events.Distrust: _distrust,
    events.Trust: _trust,
    events.TakesPile: _takes_pile,
    events.Unsure: _unsure,
    events.Suggestion: lambda s: f"Perhaps {s.player} {_DEEDS[s.reason]}? Only a suggestion.",
    events.Wins: lambda ruling: f"{ruling.player} wins!",
    events.Cancelled: _cancelled,
    events.Redeal: lambda ruling: f"Nobody has a card left: deal the {ruling.cards} again.",
}
