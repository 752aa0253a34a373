"""Makes recordings with no film, whose logs the rules write."""

from dataclasses import replace

from engine.codec import to_json
from engine.events import Confirm, End, Tick, Undo
from engine.lines import as_json
from engine.taboo.events import Pass, Said, StartTurn
from referee.games.registry import GAMES
from referee.pipeline.umpire import Umpire
from referee.recording.folder import log_line
from referee.review.calls import read_calls
from tests.engine.tacocat.table import Table
from tests.referee.live.taboo_toys import DECK, TABLE


class LoggedTable(Table):
    def __init__(self, folder, deal=9):
        super().__init__(deal)
        self.folder, self.lines = folder, []
        players = '["Ana", "Ben", "Cleo"]'
        (folder / "table.toml").write_text(f'game = "tacocat"\nplayers = {players}\ndeal = {deal}')

    def send(self, *events):
        for event in events:
            self._log(Tick(event.t))
            if not isinstance(event, Tick):
                self.lines.append(to_json(event))
                self._log(event)
        return self

    def obey(self, command):
        return self.send(replace(command, t=self.t))

    def read(self):
        (self.folder / "events.jsonl").write_text("".join(map(log_line, self.lines)))
        return read_calls(GAMES, self.folder, print)

    def _log(self, event):
        known = len(self.rulings)
        super().send(event)
        self.lines += map(to_json, self.rulings[known:])


def taboo_recording(folder):
    """It has a buzz, a guess that is undone, a suggestion that is confirmed, and a pass."""
    (folder / "table.toml").write_text(TABLE)
    (folder / "cards.csv").write_bytes(DECK)
    referee = Umpire(GAMES.read(folder / "table.toml", print))
    events = [
        StartTurn(0.0),
        Said(1.0, "you", "speaker"),
        Said(1.5, "built", "speaker"),
        Said(4.0, "guitar", "other"),
        Undo(5.0),
        Said(7.0, "music", None),
        Confirm(8.0),
        Pass(10.0),
        End(11.0),
    ]
    lines = [*(line for event in events for line in referee.take_event(event)), referee.standing]
    (folder / "events.jsonl").write_text("".join(log_line(as_json(e)) for e in lines))
    return folder
