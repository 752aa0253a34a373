"""These functions gather words into one voice's phrase, and say what is in doubt about it."""

from collections.abc import Sequence

from engine.taboo.events import IN_NOISE, OTHER, SPEAKER, UNSURE_VOICE, UNSURE_WORD, Said
from engine.taboo.state import Deal, TabooState, later

SURE_CONFIDENCE = 0.8  # Below this, a slip or a guess is only suggested.
_LONGEST_GAP_S = 2.0  # Within a phrase, one word starts at most this long after another.
_LONGEST_PHRASE_WORDS = 8


def phrase_ending_in(newest: Said, recent: Sequence[Said], deal: Deal) -> list[Said]:
    """Returns the phrase that the newest word ends, as far as it may be one voice on one card."""
    before = [said for said in recent if deal.shown_at <= said.t <= newest.t]
    phrase = [newest]
    for said in sorted(before, key=lambda said: said.t)[::-1]:
        is_apart = phrase[0].t > later(said.t, _LONGEST_GAP_S)
        if is_apart or len(phrase) == _LONGEST_PHRASE_WORDS:
            break
        if {said.voice, newest.voice} != {SPEAKER, OTHER}:
            phrase.insert(0, said)
    return phrase


def words_in(phrase: Sequence[Said]) -> list[str]:
    return [said.word for said in phrase]


def is_surely(voice: str, said: Said) -> bool:
    return said.voice == voice and said.confidence >= SURE_CONFIDENCE


def doubt_about(heard: Sequence[Said], voice: str) -> str | None:
    """Returns why it is not sure that this voice said these words, or None if it is."""
    doubtful = [said for said in heard if not is_surely(voice, said)]
    if not doubtful:
        return None
    if any(said.noisy for said in doubtful):
        return IN_NOISE
    return UNSURE_VOICE if any(said.voice != voice for said in doubtful) else UNSURE_WORD


def is_unread(state: TabooState, number: int, t: float) -> bool:
    """Was the card too new at `t` for anyone to have read it?"""
    return t < later(state.deals[number].shown_at, state.setup.house.reading_seconds)
