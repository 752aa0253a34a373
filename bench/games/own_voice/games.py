"""Judges a recording with the referee's voice mixed in, with and without telling it so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from audio.samples import as_wav
from bench.games.own_voice.speaking import Spoken, mixed_in, spoken_in
from engine.events import Suggestion, TakesPile, Unsure, Wins, Word
from engine.lines import Line, unwrapped
from engine.taboo.events import Buzz, Doubt, Noise, Point, Said, TeamWins
from referee.games.registry import GAMES
from referee.media.file import open_media
from referee.media.microphones import laid_out
from referee.pipeline.judging import judge
from referee.pipeline.source import Source, open_source

# These are the worst names that players could have.
NAMES = {"Ana": "Taco", "Ben": "Cat", "Cleo": "Pizza", "Dan": "Goat", "Red": "Book", "Blue": "Fire"}
_CALLS = (TakesPile, Wins, Unsure, Suggestion, Buzz, Doubt, Point, TeamWins)
_SAME_WORD_S = 0.4


@dataclass(frozen=True)
class TalkedOver:
    """The `source` has had what was `spoken` mixed into its sound."""

    source: Source
    spoken: Sequence[Spoken]

    def judged(self, is_told: bool) -> list[Line]:
        speech = [each.speech for each in self.spoken if is_told]
        with TemporaryDirectory() as folder:
            sound, seconds = self.source.sound, self.source.duration
            assert sound and seconds
            table = laid_out(sound.sound(), 0.0, seconds)
            assert table is not None
            path = Path(folder, "sound-1.wav")
            path.write_bytes(as_wav(mixed_in(table, self.spoken)))
            films = (replace(film, sound_track=None) for film in self.source.pictures.values())
            media, events = (*films, open_media(path)), [*speech, *self.source.events]
            return list(judge(replace(self.source, media=media, events=events), print))

    def until(self, t: float) -> "TalkedOver":
        return replace(self, source=replace(self.source, end=t))

    def by_ear(self) -> "TalkedOver":
        assert self.source.sound
        sound = replace(self.source.sound, picture_track=None)
        return replace(self, source=replace(self.source, media=(sound,)))


def talked_over(
    path: Path, log: Sequence[Line], language: str, names: Mapping[str, str] = NAMES
) -> TalkedOver:
    """The sentences are those of the `log` of this recording or film."""
    source = open_source(GAMES, path, None, print)
    page = type(source.game).page
    assert page
    script = page().session_type.script_type
    return TalkedOver(source, spoken_in(source.game, script, log, language, names))


def calls_in(lines: Sequence[Line]) -> list[tuple[Any, ...]]:
    keys = ("type", "player", "players", "team", "reason", "cards", "word")
    calls = (line for line in lines if isinstance(line, _CALLS))
    return [tuple(getattr(call, key) for key in keys if hasattr(call, key)) for call in calls]


def words_in(lines: Sequence[Line]) -> list[Any]:
    return [each for each in map(unwrapped, lines) if isinstance(each, Word | Said | Noise)]


def own_words(lines: Sequence[Line], quiet: Sequence[Line], spoken: Sequence[Spoken]) -> list[Any]:
    """Returns the words that were heard while it talked, and not in the `quiet` game's log."""

    def is_the_tables(word: Any) -> bool:
        near = (each for each in words_in(quiet) if abs(each.t - word.t) < _SAME_WORD_S)
        return any(getattr(each, "word", None) == getattr(word, "word", None) for each in near)

    def is_meanwhile(t: float) -> bool:
        return any(each.speech.at <= t <= each.speech.until + _SAME_WORD_S for each in spoken)

    return [word for word in words_in(lines) if is_meanwhile(word.t) and not is_the_tables(word)]
