"""This module turns words into Whisper's tokens and back, and knows the special tokens."""

import functools
import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import tiktoken
from numpy.typing import NDArray

Tokens = tuple[int, ...]

# vocab.json writes a printable byte as itself, and the others from U+0100 upwards.
_UNPRINTABLE = [byte for byte in range(256) if not chr(byte).isprintable() or chr(byte) == " "]
_AS_LATIN_1 = dict(enumerate(_UNPRINTABLE, start=0x100))


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        pieces = json.loads((folder / "vocab.json").read_bytes()).items()
        ranks = {piece.translate(_AS_LATIN_1).encode("latin-1"): token for piece, token in pieces}
        # The pattern splits nothing, since only one word or mark is spelt at a time.
        self._encoding = tiktoken.Encoding(
            "whisper", pat_str="(?s).+", mergeable_ranks=ranks, special_tokens={}
        )
        self._settings = json.loads((folder / "generation_config.json").read_bytes())
        self.end_of_text: int = self._settings["eos_token_id"]
        self.no_speech: int = self._settings["no_timestamps_token_id"] - 1
        banned = self._settings["suppress_tokens"]
        self.never_written: list[int] = [token for token in banned if token < self.end_of_text]
        self.never_first: list[int] = self._settings["begin_suppress_tokens"]
        self.languages: dict[str, int] = {
            tag.strip("<|>"): token for tag, token in self._settings["lang_to_id"].items()
        }

    @functools.cached_property
    def word_breaks(self) -> NDArray[np.bool_]:
        """Says of each token up to `end_of_text` whether the word before it is then complete."""
        pieces = self._encoding.decode_tokens_bytes(range(self.end_of_text))
        return np.array([*(each[:1] in b' .,!?-:;"' for each in pieces), True])

    def opening(self, language: str) -> Tokens:
        """Returns the tokens that ask for a plain transcript."""
        return (
            self._settings["decoder_start_token_id"],
            self.languages[language],
            self._settings["task_to_id"]["transcribe"],
            self._settings["no_timestamps_token_id"],
        )

    def read(self, tokens: Iterable[int]) -> str:
        """A letter whose bytes are not all there is read as U+FFFD."""
        return self._encoding.decode([token for token in tokens if token < self._encoding.n_vocab])

    def spell(self, text: str) -> Tokens:
        return tuple(self._encoding.encode_ordinary(text))

    def spellings(self, word: str) -> list[Tokens]:
        """Returns the ways to write a word, or a name of several, with and without a capital."""
        return [
            tuple(token for part in form.split() for token in self.spell(f" {part}"))
            for form in sorted({word, word.capitalize()})
        ]
