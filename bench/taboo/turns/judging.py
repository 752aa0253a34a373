"""The referee listens to a take, and its rules judge what it heard."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from audio.backends.whisper.dictation import WhisperDictation
from audio.backends.whisper.transcriber import Transcriber
from audio.dictation.ear import TurnListener
from audio.lexicon import lexicon_for
from audio.samples import SAMPLE_RATE
from bench.taboo.turns.takes import Take
from engine.events import Senses
from engine.lines import Line, unwrapped
from engine.taboo.events import GUESSED, Buzz, Doubt, Said, Shown, StartTurn
from engine.taboo.state import TabooState
from referee.games.registry import GAMES
from referee.games.taboo.detectors import focus_of
from referee.pipeline.umpire import Umpire
from simulator.taboo.lines import PlayedTurn, opponents_of, partner_of

_BLOCK_SAMPLES = 320
_NAMES = ("Ana", "Cleo", "Ben", "Dan")


@dataclass(frozen=True)
class JudgedTurn:
    """A buzz is listed even if it was taken back. `guessed_at` has the words that scored."""

    heard: list[Said]
    buzzes: list[Buzz]
    suggestions: list[Doubt]
    guessed_at: list[float]


def judge(take: Take, listener: TurnListener | None = None) -> Iterator[JudgedTurn]:
    """One listener hears all the turns, with nobody enrolled.

    The turns differ in length, so each has an umpire of its own. Each card is shown as a printed
    one would be, so that one mistake spoils no other card.
    """
    language = take.language
    listener = listener or TurnListener(
        WhisperDictation(Transcriber(language)), lexicon_for(language), {}, take.places
    )
    bounds = [*(round(turn.start * SAMPLE_RATE) for turn in take.turns), len(take.tracks[0])]
    for number, turn in enumerate(take.turns):
        umpire, unshown, log = _umpire(turn, language), list(turn.cards), list[Line]()
        umpire.take_event(StartTurn(turn.start))
        for at in range(bounds[number], bounds[number + 1], _BLOCK_SAMPLES):
            until = min(at + _BLOCK_SAMPLES, bounds[number + 1])
            umpire.run_to(now := until / SAMPLE_RATE)
            if unshown and unshown[0].shown_at <= now:
                card = unshown.pop(0)
                umpire.take_event(Shown(card.shown_at, card.target, card.forbidden))
            for microphone, track in enumerate(take.tracks):
                listener.add(at / SAMPLE_RATE, track[at:until], microphone)
            focus = focus_of(umpire.state)
            for observation in listener.listen(focus and replace(focus, turn=number + 1)):
                log += umpire.take_event(observation)
        events = [unwrapped(line) for line in log]
        yield JudgedTurn(
            [each for each in events if isinstance(each, Said)],
            [each for each in events if isinstance(each, Buzz)],
            [each for each in events if isinstance(each, Doubt)],
            [deal.decided_at for deal in umpire.state.deals if deal.outcome == GUESSED],
        )


def _umpire(turn: PlayedTurn, language: str) -> Umpire[TabooState]:
    teams = {"A": (turn.speaker, partner_of(turn.speaker)), "B": opponents_of(turn.speaker)}
    keys = {
        "game": "taboo",
        "language": language,
        "teams": {team: [_NAMES[seat] for seat in seats] for team, seats in teams.items()},
        "printed": True,
        "turn_seconds": turn.end - turn.start,
    }
    umpire = Umpire(GAMES.at_table(Path(), keys, print))
    umpire.take_event(Senses(0.0, sound=True))
    return umpire
