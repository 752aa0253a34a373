"""This module says in one sentence why a race was called as it was."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from referee.wording import listed, spoken

SENTENCES = {
    "last": "{last}'s hand landed last, {gap} ms after {rival}'s, "
    "which is more than the {error} ms that the timing may be off.",
    "last_by_order": "{last}'s hand landed last, {gap} ms after {rival}'s: the times are close, "
    "but the order of the two hands is clear.",
    "never_slapped": "{last} was last: no slap of theirs was seen in time.",
    "not_again": "{last} was last: their slap came before their gesture, "
    "and they were not seen to slap again.",
    "no_gesture": "{last} was last: their gesture ({gesture}) was not seen, so no slap counted.",
    "too_soon": "{last} slapped {seconds} s after the card: too soon for a gesture ({gesture}), "
    "so the slap did not count.",
    "at_once": "{last} slapped at once, with no time for a gesture ({gesture}), "
    "so the slap did not count.",
    "hand_stayed": "{last}'s hand lay still on the table from the card until the slap. "
    "With no gesture ({gesture}), the slap did not count.",
    "wrong_gesture": "{last} made the wrong gesture ({made}). "
    "The card called for another ({gesture}).",
    "first": "{first} slapped first.",
    "wins": "{first} had no cards left and slapped first, {gap} ms before {rival}.",
    "wins_alone": "{first} had no cards left and slapped first.",
    "too_close": "Too close to call: {players} landed within {gap} ms, "
    "and the timing may be off by {error} ms.",
    "no_slap": "No call: no slap was seen from {players}.",
    "no_counted_slap": "No call: no slap that counts was seen from {players}. "
    "A slap counts only after the gesture.",
    "weak_evidence": "No call: the camera is not sure enough of the hands of {players}.",
    "doubtful_count": "No call: {first} was first, but may still have had a card.",
    "unseen": "No call: not every hand can be seen, so it is open between {players}.",
    "overruled": "No call: {players} seemed to lose, but the table kept overruling the races.",
    "overruled_win": "No call: {players} seemed to win, but the table kept overruling the races.",
    "timed": "The referee did not rule on this race. The last hand seen was {last}'s, "
    "{gap} ms after {rival}'s.",
    "timed_close": "The referee did not rule on this race. {players} landed within {gap} ms, "
    "which is too close to tell.",
    "untimed": "The referee did not rule on this race, and too few hands were seen to time it.",
}


@dataclass(frozen=True)
class Why:
    """The `sentence` is in English. The page translates it by its `code` and `values`."""

    code: str
    values: Mapping[str, Any]
    sentence: str = field(init=False)

    def __post_init__(self) -> None:
        players = listed(self.values.get("players", ()))
        gesture = spoken(self.values.get("gesture") or "the card's")
        made = ", ".join(map(spoken, self.values.get("made", ())))
        words = {**self.values, "players": players, "gesture": gesture, "made": made}
        object.__setattr__(self, "sentence", SENTENCES[self.code].format(**words))
