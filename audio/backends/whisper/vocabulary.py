"""Whisper's tokens: the special ones, and the spelling of a word."""

import json
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path


def _byte_symbols() -> dict[int, str]:
    """The vocabulary writes a printable byte as itself, and the others from U+0100 upwards."""
    printable = [byte for byte in range(256) if chr(byte).isprintable() and chr(byte) != " "]
    others = [byte for byte in range(256) if byte not in printable]
    return {byte: chr(byte) for byte in printable} | {
        byte: chr(256 + place) for place, byte in enumerate(others)
    }


_BYTE_SYMBOLS = _byte_symbols()
_BYTES = {symbol: byte for byte, symbol in _BYTE_SYMBOLS.items()}


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self._tokens: dict[str, int] = json.loads((folder / "vocab.json").read_bytes())
        self._pieces = {token: piece for piece, token in self._tokens.items()}
        self._settings = json.loads((folder / "generation_config.json").read_bytes())
        self.end_of_text: int = self._settings["eos_token_id"]
        self.languages: dict[str, int] = {
            tag.strip("<|>"): token for tag, token in self._settings["lang_to_id"].items()
        }

    def opening(self, language: str) -> tuple[int, ...]:
        """The tokens that ask for a plain transcript."""
        return (
            self._settings["decoder_start_token_id"],
            self.languages[language],
            self._settings["task_to_id"]["transcribe"],
            self._settings["no_timestamps_token_id"],
        )

    def read(self, tokens: Iterable[int]) -> str:
        """A letter whose bytes are not all there is read as U+FFFD."""
        symbols = "".join(self._pieces.get(token, "") for token in tokens)
        return bytes(_BYTES[symbol] for symbol in symbols).decode(errors="replace")

    def spell(self, text: str) -> tuple[int, ...]:
        """Byte-pair encode one word or mark. Tokens are numbered in the order that they merge."""
        pieces = [_BYTE_SYMBOLS[byte] for byte in text.encode()]
        while merges := [
            (self._tokens[left + right], place)
            for place, (left, right) in enumerate(pairwise(pieces))
            if left + right in self._tokens
        ]:
            _, place = min(merges)
            pieces[place : place + 2] = [pieces[place] + pieces[place + 1]]
        return tuple(self._tokens[piece] for piece in pieces)
