"""In simulated rooms, is the speaker buzzed for a slip, and nobody else for a guess?"""

from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from audio.backends.whisper.dictation import WhisperDictation
from audio.backends.whisper.transcriber import Transcriber
from audio.dictation.ear import TurnListener
from audio.lexicon import lexicon_for
from audio.samples import SAMPLE_RATE, Floats
from bench.common.real_samples import read_sound
from bench.common.real_talk import TalkClip, clips
from bench.common.shares import Rows, share
from engine.lines import Line as Logged
from engine.taboo.events import GUESSED, Buzz, Doubt, Point, Shown, StartTurn
from referee.games.registry import GAMES
from referee.games.taboo.detectors import focus_of
from referee.pipeline.umpire import Umpire
from simulator.sound.voices import REPORT_VOICES, TABOO_VOICES, trim
from simulator.taboo import turns
from simulator.taboo.topics import TOPICS
from simulator.taboo.turns import SEATS, SPEAKER_SEAT, CardTalk, DryLine, SpokenLine, TabooRoom

Cast = Callable[[int], tuple[str, list[CardTalk]]]

_BLOCK_SAMPLES = 320
_CARDS_A_TURN = 4
_TURNS_A_GAME = 1.5  # for each of the usual six `--games`
_TIME_SLACK_S = 0.15
_PHRASE_S, _PHRASE_MARGIN_S, _LONGEST_GUESS_S = 2.0, 0.02, 5.0


def synthetic_rows(options: Namespace) -> Rows:
    return _layout_rows(options, synthetic_turn)


def real_rows(options: Namespace) -> Rows:
    return _layout_rows(options, lambda seed: real_turn(seed, options.real))


def synthetic_turn(seed: int) -> tuple[str, list[CardTalk]]:
    """In voices that the placer did not learn from. Every third turn is in Portuguese."""
    rng, language = np.random.default_rng(seed), "en" if seed % 3 else "pt"
    voices = rng.permutation(REPORT_VOICES if language == "en" else TABOO_VOICES["pt"])[:SEATS]
    topics = rng.permutation(len(TOPICS[language]))[:_CARDS_A_TURN]
    return language, [
        turns.talk_about_card(TOPICS[language][topic], list(voices), language, place != 1, rng)
        for place, topic in enumerate(topics)
    ]


def real_turn(seed: int, real: Path) -> tuple[str, list[CardTalk]]:
    """The speaker is one reader, a phrase at a time. The others say single words and sentences."""
    rng, language = np.random.default_rng(seed), "en" if seed % 3 else "pt"
    phrases, guesses = _english(real, rng) if language == "en" else _portuguese(real, rng)
    episodes: list[CardTalk] = []
    for sound, words in phrases[1:][:_CARDS_A_TURN]:
        said = [guesses[place] for place in rng.permutation(len(guesses))[: SEATS - 1]]
        lines = [] if episodes else [DryLine(SPEAKER_SEAT, turns.CLUE, phrases[0][0])]
        seats = zip(rng.permutation(range(1, SEATS)), said, strict=False)
        lines += [DryLine(seat, turns.FORBIDDEN_GUESS, each) for seat, (each, _) in seats]
        opening = () if episodes else phrases[0][1]
        card = [w for _, own in (*said, (sound, words)) for w in _longest(own, opening)]
        episodes.append(
            CardTalk("-", tuple(card), [*lines, DryLine(SPEAKER_SEAT, turns.SLIP, sound)])
        )
    return language, episodes


def play(
    sound: Floats, episodes: Sequence[CardTalk], uttered: Sequence[SpokenLine], language: str
) -> Iterator[Logged]:
    """Each card is shown as a printed one would be, so that one mistake spoils no other card."""
    teams = {"A": ["a", "b"], "B": ["c", "d"]}
    keys = {"game": "taboo", "teams": teams, "printed": True, "turn_seconds": 600}
    umpire = Umpire(GAMES.at_table(Path(), keys | {"language": language}, print))
    ear = TurnListener(WhisperDictation(Transcriber(language)), lexicon_for(language), {})
    starts = {each.episode: each.start - 2 * _TIME_SLACK_S for each in reversed(uttered)}
    umpire.take_event(StartTurn(0.0))
    for at in range(0, len(sound), _BLOCK_SAMPLES):
        umpire.run_to(now := (at + _BLOCK_SAMPLES) / SAMPLE_RATE)
        for number in [number for number, start in starts.items() if start <= now]:
            umpire.take_event(Shown(now, episodes[number].target, episodes[number].forbidden))
            del starts[number]
        ear.add(at / SAMPLE_RATE, sound[at : at + _BLOCK_SAMPLES])
        for observation in ear.listen(focus_of(umpire.state)):
            yield from umpire.take_event(observation)


def tally(log: Sequence[Logged], uttered: Sequence[SpokenLine]) -> Counter[str]:
    """A line that follows a card's point is not counted: its card was no longer in play."""
    counts = Counter[str]()
    for number in {each.episode for each in uttered}:
        lines = [each for each in uttered if each.episode == number]
        until = min((each.start for each in uttered if each.episode > number), default=np.inf)
        calls = [each for each in log if lines[0].start <= each.t < until]
        point = next((each for each in calls if isinstance(each, Point)), None)
        counts.update(each.kind for each in lines if point is None or each.start < point.t)
        for kind, name in ((Buzz, "buzzed"), (Doubt, "suggested")):
            causes = {_line_at(each.said_at, lines) for each in calls if isinstance(each, kind)}
            counts.update(f"{each.kind} {name}" for each in causes)
        counts["scored"] += bool(point and point.reason == GUESSED and point.t > lines[-1].start)
    return counts


def _layout_rows(options: Namespace, cast: Cast) -> Rows:
    seeds = range(options.first_seed, options.first_seed + round(_TURNS_A_GAME * options.games))
    for layout in turns.LAYOUTS:
        counts = Counter[str]()
        for seed in seeds if layout == turns.HOLDER else seeds[: len(seeds) * 2 // 3 + 1]:
            language, episodes = cast(seed)
            sound, uttered = TabooRoom(seed, layout).play(episodes)
            counts += tally(list(play(sound, episodes, uttered, language)), uttered)
        slips, guesses = counts[turns.SLIP], counts[turns.FORBIDDEN_GUESS]
        wrongly = sum(counts[f"{kind} buzzed"] for kind in turns.GUESS_KINDS)
        yield f"{layout}: slips buzzed", share(counts[f"{turns.SLIP} buzzed"], slips)
        yield "  suggested", counts[f"{turns.SLIP} suggested"]
        yield (
            "  others buzzed for a word of the card",
            share(wrongly, guesses + counts[turns.RIGHT_GUESS]),
        )
        yield "  suggested", sum(counts[f"{kind} suggested"] for kind in turns.GUESS_KINDS)
        yield "  fair clues buzzed", share(counts[f"{turns.CLUE} buzzed"], counts[turns.CLUE])
        if counts[turns.RIGHT_GUESS]:
            yield "  right guesses scored", share(counts["scored"], counts[turns.RIGHT_GUESS])


def _line_at(t: float, lines: Sequence[SpokenLine]) -> SpokenLine:
    begun = [each for each in lines if each.start - _TIME_SLACK_S <= t]
    return begun[-1] if begun else lines[0]


Piece = tuple[Floats, Sequence[str]]  # a sound, and its words that could stand on a card


def _longest(words: Sequence[str], but: Sequence[str]) -> list[str]:
    return sorted((word for word in words if word not in but), key=len)[-1:]


def _whole(clip: TalkClip) -> Piece:
    return trim(clip.sound), clip.card_words


def _english(real: Path, rng: np.random.Generator) -> tuple[list[Piece], list[Piece]]:
    talk = clips(real, "en")
    readers = [each for each in talk if not each.speaker.startswith("so762") and each.times]
    learners = [each for each in talk if each.speaker.startswith("so762") and each.card_words]
    lone = sorted((real / "audio" / "words").glob("*/*.flac"))
    guesses = [_whole(learners[place]) for place in rng.permutation(len(learners))[:4]]
    guesses += [
        (trim(read_sound(lone[place])), [lone[place].parent.name])
        for place in rng.permutation(len(lone))[:8]
    ]
    return list(_phrases(readers[rng.integers(len(readers))])), guesses


def _portuguese(real: Path, rng: np.random.Generator) -> tuple[list[Piece], list[Piece]]:
    talk = clips(real, "pt")
    own = [each for each in talk if each.speaker.startswith("ttsport")]
    short = (each for each in talk if len(each.sound) < _LONGEST_GUESS_S * SAMPLE_RATE)
    others = [each for each in short if each.speaker.startswith("ufpalign")]
    return [_whole(own[place]) for place in rng.permutation(len(own))], list(map(_whole, others))


def _phrases(clip: TalkClip) -> Iterator[Piece]:
    began, words = None, list[str]()
    for place, (word, start, end) in enumerate(clip.times, start=1):
        began, words = start if began is None else began, [*words, word]
        on_cards = [each for each in words if each in clip.card_words]
        if on_cards and (end - began > _PHRASE_S or place == len(clip.times)):
            first, last = (round(t * SAMPLE_RATE) for t in (began, end + _PHRASE_MARGIN_S))
            yield trim(clip.sound[first:last]), on_cards
            began, words = None, []
