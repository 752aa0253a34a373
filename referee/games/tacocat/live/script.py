"""Says who takes the pile and why. The referee is deaf while it talks, so it is brief."""

from engine.events import (
    Cancelled,
    Gather,
    Moved,
    Redeal,
    Ruled,
    Suggestion,
    TakesPile,
    Unsure,
    Wins,
)
from engine.lines import Line, unwrapped
from engine.tacocat import FOULS
from referee.live.script import HUSH, Script, Sentence, say

_LONGEST_MARGIN_S = 1.0  # A hand that is later than that was in no race.
_QUESTIONS = {
    "too_close": "too_close",
    "doubtful_count": "out_of_cards",
    "overruled": "ask.last_slap",
    "overruled_win": "ask.wins",
}


class TacoCatScript(Script):
    _is_gathered = False

    def sentence_for(self, line: Line) -> Sentence | None:
        if not isinstance(line, Ruled):
            self._is_gathered = isinstance(unwrapped(line), Gather)
        match line:
            # The table has settled it with its hands, and is about to play on.
            case TakesPile(reason="table") | Cancelled() if self._is_gathered:
                return HUSH
            case TakesPile():
                return _takes_pile(line)
            case Unsure(players=players, reason=reason):
                question = _QUESTIONS.get(reason, "unsure")
                return say(question, name=players) if players else say("who_takes")
            case Suggestion(player=player, reason=reason):
                return say(f"ask.{reason}", name=player)
            case Wins(player=player):
                return say("wins", name=player)
            case Cancelled() | Moved() | Redeal():
                return say(line.type)
        return super().sentence_for(line)


def _takes_pile(ruling: TakesPile) -> Sentence:
    name, reason, margin = ruling.player, ruling.reason, ruling.margin
    if reason == "last_slap" and margin and margin < _LONGEST_MARGIN_S:
        return say("margin", name=name, n=max(round(1000 * margin), 1))
    is_worded = reason in (*FOULS, "last_slap", "no_gesture")
    return say(f"takes.{reason}" if is_worded else "takes", name=name)
