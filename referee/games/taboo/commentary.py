"""Puts the log of a game of Taboo into words for people."""

from engine.events import Gesture
from engine.lines import Standing
from engine.taboo import events
from referee.game import COMMON_WORDS, Words

_VOICES = {events.SPEAKER: "speaker", events.OTHER: "others", None: "someone"}
_BREACHES = {
    "word": '"{heard}" is on the card',
    "form": '"{heard}" is a form of "{word}"',
    "part": '"{heard}" shares a part with "{word}"',
    "abbreviation": '"{heard}" stands for "{word}"',
    "phrase": '"{heard}" is not allowed',
    "gesture": "miming",
    "sound": "a noise",
    "table": "the opponents say so",
}
_ASKS_BECAUSE = {
    events.UNSURE_VOICE: ": I cannot tell who spoke",
    events.UNSURE_WORD: ": I am not sure of the word",
    events.IN_NOISE: ": it is too noisy to be sure",
    events.NEW_CARD: ": the card had only just come",
}
_TAKEN_BACK_BECAUSE = {
    events.COMPOUND: "the word was only a part of a compound",
    "undo": "the table took it back",
    "redo": "the table put the earlier call back",
    "table": "the table decided otherwise",
    "earlier_word": "something else came first",
    "score": "the score has changed",
}
_STANDS_OR_NOT = {
    events.BUZZED: ("The buzz stands.", "There was nothing to buzz."),
    events.SUGGESTED: ("It was a slip, and is buzzed.", "There was nothing to buzz."),
    events.GUESSED: ("The card was guessed.", "The card was not guessed."),
    events.PASSED: ("The card was passed.", "The card was not passed."),
}


def _standing(standing: Standing) -> str:
    scores = (f"{team} {points}" for team, points in standing.figures["score"].items())
    return f"Score: {', '.join(scores)}."


def _breach(rule: str, call: events.Buzz | events.Doubt) -> str:
    return _BREACHES[rule].format(heard=call.heard, word=call.word)


def _doubt(doubt: events.Doubt) -> str:
    if doubt.reason == events.MAYBE_GUESSED:
        asked = f'Perhaps the team got it, with "{doubt.heard}"?'
    else:
        asked = f"Perhaps a buzz for {doubt.player}: {_breach(doubt.reason, doubt)}?"
        asked += " Or did the team get it?" * doubt.may_be_guess
    return f"{asked} Only a suggestion{_ASKS_BECAUSE.get(doubt.because or '', '')}."


def _card(card: events.Dealt | events.Shown) -> str:
    return f"{card.target.upper()} ({', '.join(card.forbidden)})"


def _taken_back(back: events.TakenBack) -> str:
    ruling = "win" if back.ruling == events.TeamWins.type else back.ruling
    whose = f"{back.team}'s" if back.team else "The"
    return f"{whose} {ruling} no longer stands: {_TAKEN_BACK_BECAUSE[back.reason]}."


WORDS: Words = {
    **COMMON_WORDS,
    Standing: _standing,
    events.Said: lambda said: f'{_VOICES[said.voice]}: "{said.word}"',
    events.Noise: lambda noise: f"{_VOICES[noise.voice]}: a noise",
    Gesture: lambda gesture: f"{gesture.player} gestures",
    events.Shown: lambda shown: f"A card is shown: {_card(shown)}",
    events.Pass: lambda _: "The speaker passes",
    events.Guessed: lambda _: "The table says that it was guessed",
    events.SetScore: lambda score: f"The table gives {score.team} a score of {score.points}",
    events.TabooVerdict: lambda verdict: _STANDS_OR_NOT[verdict.about][not verdict.stands],
    events.Challenge: lambda _: "A call is challenged",
    events.ChallengeSettled: lambda _: "The challenge is settled",
    events.Turn: lambda turn: f"{turn.player} speaks for {turn.team}.",
    events.Dealt: lambda dealt: f"The card is {_card(dealt)}.",
    events.Buzz: lambda buzz: f"Buzz for {buzz.player}: {_breach(buzz.rule, buzz)}.",
    events.Doubt: _doubt,
    events.Point: lambda point: f"A point for {point.team}: {point.reason}.",
    events.TimeUp: lambda _: "Time is up.",
    events.TeamWins: lambda ruling: f"{ruling.team} wins!",
    events.TakenBack: _taken_back,
}
