"""Whisper reads one clip here: it writes what it hears, and gives the chance of any other text."""

import copy
import functools
from collections.abc import Sequence

import numpy as np

from audio.backends.whisper.decoder import Decoder, beginnings, own_pasts
from audio.backends.whisper.encoder import SILENCE_STRIDE, ClipEncoder
from audio.backends.whisper.spectrogram import log_mel
from audio.backends.whisper.vocabulary import Tokens, Vocabulary
from audio.backends.whisper.weights import (
    EMBEDDINGS,
    FRAMES_PER_POSITION,
    TEXT_POSITIONS,
    WhisperWeights,
)
from audio.samples import FRAME_SAMPLES, Floats
from models import WHISPER_BASE, Model, fetch

_THREADS = 2  # The buzzer waits for each look, and Taboo leaves the second core free.
_PADDING_POSITIONS = 20  # So much silence is encoded with each clip, at 20 ms a position.
_LAST_POSITIONS = 4  # A token that looks at these has reached the end of the sound.


class WhisperNetworks:
    """These are all the parts of one Whisper model."""

    def __init__(self, model: Model) -> None:
        # Unless the silence has its full weight, a clip that starts in mid-sentence is misheard.
        self.encoder = ClipEncoder(model, _THREADS, silence_weight=SILENCE_STRIDE)
        self.decoder = Decoder(model, _THREADS)
        self.vocabulary, weights = Vocabulary(fetch(model)), WhisperWeights(fetch(model))
        # They were trained in half precision, so nothing is lost.
        self._embeddings = weights[EMBEDDINGS].astype(np.float16)
        self._positions = weights[TEXT_POSITIONS]
        self._silence = self.decoder.attend(self._encode(np.zeros(0, np.float32), 1))

    def hear(self, clip: Floats, positions: int) -> list[Floats]:
        """Returns what the decoder attends to. The silence after a clip is always the same."""
        encoded = self._encode(clip, positions)
        own, silent = self.decoder.attend(encoded[:, :positions]), encoded.shape[1] - positions
        pairs = zip(own, self._silence, strict=True)
        return [np.concatenate([each, after[:, :, -silent:]], axis=2) for each, after in pairs]

    def embed(self, texts: Sequence[Tokens]) -> Floats:
        """Returns the decoder's input for the last token of each text."""
        places = self._positions[[len(text) - 1 for text in texts]]
        return np.asarray(places + self._embeddings[[text[-1] for text in texts]])

    def _encode(self, clip: Floats, positions: int) -> Floats:
        return self.encoder.encode(log_mel(clip, positions * FRAMES_PER_POSITION))


@functools.cache
def whisper_networks() -> WhisperNetworks:
    return WhisperNetworks(WHISPER_BASE)


class Decoding:
    """It remembers each text that it has decoded, so that a longer one costs only its new part."""

    def __init__(self, networks: WhisperNetworks, clip: Floats, language: str) -> None:
        self._networks, self.vocabulary = networks, networks.vocabulary
        self._opening = self.vocabulary.opening(language)
        self._positions = len(clip) // (FRAME_SAMPLES * FRAMES_PER_POSITION)
        self._sound = networks.hear(clip, self._positions + _PADDING_POSITIONS)
        self._forget()

    def _forget(self) -> None:
        self._places: dict[Tokens, int] = {}
        self._next: list[Floats] = []
        self._queries: list[list[Floats]] = []
        self._past: list[Floats] = []

    def afresh(self) -> "Decoding":
        """Returns a decoding of the same clip that holds no text yet."""
        (fresh := copy.copy(self))._forget()
        return fresh

    def decode(self, texts: Sequence[Tokens]) -> None:
        """Decode these texts in one pass, which is far cheaper than one for each."""
        nodes = beginnings([self._opening + text for text in texts])
        if not (new := [node for node in nodes if node not in self._places]):
            return
        sees = own_pasts([*self._places, *new])[len(self._places) :]
        done = self._networks.decoder.run(self._sound, self._networks.embed(new), sees, self._past)
        self._places |= {node: place for place, node in enumerate(new, len(self._places))}
        self._next += list(done.log_chances)
        self._queries.append(done.queries)
        self._past = done.past

    def after(self, text: Tokens) -> Floats:
        """Returns the log chance of each token that could follow the text."""
        if self._opening + text not in self._places:
            self.decode([text])
        return self._next[self._places[self._opening + text]]

    def write(self, most_tokens: int, draft: Tokens = (), is_cut: bool = False) -> Tokens:
        """Returns the likeliest token, again and again. A `draft` that is right saves time.

        Whisper would finish a sentence that `is_cut` off, so it is stopped where the sound does.
        """
        text: Tokens = ()
        while len(text) < most_tokens and not _loop_length(text):
            if self._opening + text not in self._places:
                if is_cut and len(text) > 1 and self._looks_at_the_end(text[:-2]):
                    return text[:-1]
                self.decode([text + _continuation(text, draft)])
            chances = self.after(text)[: self.vocabulary.end_of_text + 1].copy()
            chances[self.vocabulary.never_written] = -np.inf
            chances[[] if text else self.vocabulary.never_first] = -np.inf
            if (token := int(chances.argmax())) == self.vocabulary.end_of_text:
                break
            text += (token,)
        return text[: len(text) - 2 * _loop_length(text)]

    def log_chance(self, before: Tokens, tokens: Tokens) -> float:
        steps = (self.after(before + tokens[:place])[token] for place, token in enumerate(tokens))
        return float(sum(steps))

    def log_chance_of_break(self, text: Tokens) -> float:
        """Returns the log chance that the last word of the text goes no further."""
        breaks = self.vocabulary.word_breaks
        return float(np.log(np.exp(self.after(text)[: len(breaks)]) @ breaks + 1e-12))

    @property
    def no_speech_chance(self) -> float:
        self.decode([()])
        return float(np.exp(self._next[0][self.vocabulary.no_speech]))

    def attention(self, text: Tokens) -> Floats:
        """Returns where in the clip each head looks as it writes each token, and then the end."""
        self.decode([text])
        texts = [text[:length] for length in range(len(text) + 1)]
        return self._attention_after(texts)[:, :, : self._positions]

    def _looks_at_the_end(self, text: Tokens) -> bool:
        shares = self._attention_after([text]).mean(axis=0)[0]
        peak = shares[: self._positions + _PADDING_POSITIONS].argmax()
        return bool(peak >= self._positions - _LAST_POSITIONS)

    def _attention_after(self, texts: Sequence[Tokens]) -> Floats:
        rows = [self._places[self._opening + text] for text in texts]
        queries = [np.hstack(layer)[:, rows] for layer in zip(*self._queries, strict=True)]
        return self._networks.decoder.attention(self._sound, queries)


def _continuation(text: Tokens, draft: Tokens) -> Tokens:
    """Returns what follows in the draft, from the nearest place that ends as the text does."""
    ends = [place + 1 for place, token in enumerate(draft) if text[-1:] == (token,)]
    nearest = min(ends, key=lambda end: abs(end - len(text)), default=len(text))
    return draft[nearest:]


def _loop_length(text: Tokens) -> int:
    """Returns the length of a run that the text ends with three times, or 0."""
    lengths = range(1, len(text) // 3 + 1)
    return next((each for each in lengths if text[-3 * each :] == text[-each:] * 3), 0)
