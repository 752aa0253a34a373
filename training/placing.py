"""`python -m training.placing` trains the small network that weighs who spoke.

It hears synthetic voices in simulated rooms. Words are cut by chance, as a recogniser might.
"""

import argparse
import pickle
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path

import numpy as np
import torch

from audio.dictation.enrolment import enrolled_words
from audio.dictation.nearness import Nearness
from audio.dictation.placing import CERTAIN_LOG_ODDS, WEIGHTS_FILE, VoicePlacer, weigh
from audio.dictation.traits import TraitMeter, VoiceTraits
from audio.dictation.voice_print import unit_vector
from audio.samples import SAMPLE_RATE, Floats
from audio.voice_activity import TalkFinder
from models import cache_folder
from simulator.taboo.turns import (
    CLUE,
    EQUAL,
    HOLDER,
    SEATS,
    SHOULDER,
    SPEAKER_SEAT,
    CardTalk,
    DryLine,
    TabooRoom,
)
from training.sound.talkers import TRAINING_VOICES, make_talker

_FIRST_SEED = 100_000
_MEMBERS, _HIDDEN, _STEPS, _ROUNDS = 4, 16, 1000, 5
_PEAK_RATE, _DECAY, _BLUR = 0.03, 0.2, 0.25
_ENROLLED_EVERY = 5  # turns
_EARLY_S, _LATE_S = 0.03, 0.3  # by which a word may outlast its line
_MOST_WAVER, _PITCH_WAVER = 0.013, 0.22  # of each number in a voice print, and in octaves
_LAYOUTS = (HOLDER, HOLDER, SHOULDER, EQUAL)
_HEARINGS = (2, 2, 1, 1)  # of a turn in each of those


@dataclass(frozen=True)
class HeardTurn:
    """`lines` holds each line's seat and words. `enrolled` is by seat."""

    lines: list[tuple[int, list[VoiceTraits]]]
    enrolled: list[list[VoiceTraits]]


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.placing", description=__doc__)
    parser.add_argument("--turns", type=int, default=160)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    hearings = zip(range(options.turns), cycle(_HEARINGS))
    turns = [turn for seed, count in hearings for turn in [_cached_turn(seed)] * count]
    np.savez(options.out, *learn(turns))


def learn(turns: list[HeardTurn]) -> list[Floats]:
    """After the first round the placer follows its own answers, so it meets its own mistakes."""
    cases: list[tuple[Floats, bool]] = []
    rng, weights = np.random.default_rng(0), None
    for _ in range(_ROUNDS):
        cases += [case for turn in turns for case in _cases(_varied_turn(turn, rng), weights)]
        weights = _fit(cases)
    assert weights
    return weights


def hear_turn(seed: int) -> HeardTurn:
    rng = np.random.default_rng(seed)
    room = TabooRoom(_FIRST_SEED + seed, _LAYOUTS[seed % len(_LAYOUTS)])
    talkers = [
        make_talker(int(each), rng) for each in rng.permutation(len(TRAINING_VOICES))[:SEATS]
    ]
    lines = []
    for place in range(12):
        seat = SPEAKER_SEAT if not place or rng.random() < 0.4 else int(rng.integers(1, SEATS))
        is_sentence = rng.random() < (0.75 if seat == SPEAKER_SEAT else 0.3)
        lines.append(DryLine(seat, CLUE, talkers[seat](is_sentence)))
    sound, spoken_lines = room.play([CardTalk("", (), lines)])
    meter, talk, fed, heard = TraitMeter(), TalkFinder(), 0, []
    talk.add(sound)
    for each, after in zip(
        spoken_lines, [*(each.start for each in spoken_lines[1:]), np.inf], strict=True
    ):
        first, last = each.start - _EARLY_S, min(each.end + _LATE_S, after)
        runs = [(max(began, first), min(ended, last)) for began, ended in talk.runs]
        words = []
        for start, end in (
            span for run in runs if run[0] < run[1] for span in _cut_words(*run, rng)
        ):
            until = max(round((end + rng.uniform(0.06, 0.3)) * SAMPLE_RATE), fed)
            meter.add(sound[fed:until])
            fed = until
            words.append(meter.measure(start, end))
        heard += [(each.seat, words)] * bool(words)
    if seed % _ENROLLED_EVERY:
        return HeardTurn(heard, [])
    takes = (np.concatenate([say(True), say(True)]) for say in talkers)
    return HeardTurn(heard, [enrolled_words([room.at_the_laptop(take)]) for take in takes])


def _cached_turn(seed: int) -> HeardTurn:
    kept = cache_folder() / "placing-turns" / f"{seed}.pickle"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(vars(hear_turn(seed))))
    return HeardTurn(**pickle.loads(kept.read_bytes()))


def _cut_words(start: float, end: float, rng: np.random.Generator) -> Iterator[tuple[float, float]]:
    while end - start > rng.uniform(0.4, 0.8):
        yield start, (start := start + rng.uniform(0.08, 0.4) * rng.uniform(1, 1.3))
    yield start, max(end, start + 0.05)


def _varied_turn(turn: HeardTurn, rng: np.random.Generator) -> HeardTurn:
    """Shuffle the turn's lines, and vary its people more than synthetic voices do."""
    lines = [turn.lines[place] for place in rng.permutation(len(turn.lines))]
    opener = next(place for place, (seat, _) in enumerate(lines) if seat == SPEAKER_SEAT)
    seats = rng.normal(0, (1.2, 3.0), (SEATS, 2))
    waver = rng.uniform(0, _MOST_WAVER)
    varied = []
    for seat, words in (lines.pop(opener), *lines):
        varied.append((seat, list(_varied_line(words, seats[seat], waver, rng))))
    return HeardTurn(varied, turn.enrolled)


def _varied_line(
    line: list[VoiceTraits], seat_db: Floats, waver: float, rng: np.random.Generator
) -> Iterator[VoiceTraits]:
    nearer_db, louder_db = seat_db + rng.normal(0, (0.7, 1.5))
    higher, mood = rng.normal(0, 0.12), rng.normal(0, waver, len(line[0].word_print))
    for word in line:
        word_db, phrase_db = nearer_db + rng.normal(0, (1.0, 0.5))
        yield replace(
            word,
            word_print=unit_vector(word.word_print + mood + rng.normal(0, waver, len(mood))),
            phrase_print=unit_vector(word.phrase_print + mood),
            level_db=word.level_db + louder_db + rng.normal(0, 2),
            pitch=word.pitch and word.pitch + higher + _PITCH_WAVER * rng.standard_t(3),
            word_nearness=_nearer(word.word_nearness, word_db),
            phrase_nearness=_nearer(word.phrase_nearness, phrase_db),
        )


def _nearer(nearness: Nearness, db: float) -> Nearness:
    return replace(nearness, direct_db=nearness.direct_db + db)


def _cases(turn: HeardTurn, weights: list[Floats] | None) -> Iterator[tuple[Floats, bool]]:
    placers = [
        VoicePlacer(),
        *([VoicePlacer(turn.enrolled[0], turn.enrolled[1:])] if turn.enrolled else []),
    ]
    words = [(word, seat == SPEAKER_SEAT) for seat, line in turn.lines for word in line]
    for placer in placers:
        for word, is_speaker in words:
            log_odds = CERTAIN_LOG_ODDS if is_speaker else -CERTAIN_LOG_ODDS
            if (evidence := placer.evidence(word)) is not None:
                yield evidence, is_speaker
                log_odds = weigh(evidence, weights) if weights else log_odds / 2
            placer.learn(word, log_odds)


def _fit(cases: list[tuple[Floats, bool]]) -> list[Floats]:
    """Train several members, and return their mean as one wide network."""
    evidence = torch.tensor(np.array([each for each, _ in cases]))
    truth = torch.tensor([[is_speaker] * _MEMBERS for _, is_speaker in cases], dtype=torch.float32)
    mean, spread = evidence.mean(0), evidence.std(0) + 1e-3
    first = torch.nn.Linear(len(mean), _MEMBERS * _HIDDEN)
    second = torch.nn.Conv1d(_MEMBERS * _HIDDEN, _MEMBERS, 1, groups=_MEMBERS)
    optimiser = torch.optim.AdamW([*first.parameters(), *second.parameters()], weight_decay=_DECAY)
    for step in range(_STEPS):
        optimiser.param_groups[0]["lr"] = _PEAK_RATE * (1 - step / _STEPS)
        batch = torch.randint(len(cases), (1024,))
        blurred = (evidence[batch] - mean) / spread + _BLUR * torch.randn(len(batch), len(mean))
        answers = second(first(blurred).tanh().T).T
        loss = torch.nn.functional.binary_cross_entropy_with_logits(answers, truth[batch])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    assert second.bias is not None
    scaled = first.weight.T / spread[:, None]
    arrays = (scaled, first.bias - mean @ scaled, second.weight.ravel() / _MEMBERS)
    return [each.detach().numpy() for each in (*arrays, second.bias.mean())]


if __name__ == "__main__":
    main()
