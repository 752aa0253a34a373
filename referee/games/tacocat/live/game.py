"""A live game of Taco Cat takes a picture of each call, and lets the table overrule it."""

from engine.events import GivePile, Undo
from engine.tacocat import State
from referee.devices.device_set import DeviceSet
from referee.devices.feed import FeedItem
from referee.games.tacocat.live.board import TacoCatBoard
from referee.games.tacocat.live.snapshots import Snapshots
from referee.live.game import GameOutput, LiveGame
from referee.pipeline.resuming import StartingPoint
from vision.frame import Frame


class LiveTacoCat(LiveGame[State]):
    board: TacoCatBoard

    def __init__(self, start: StartingPoint, devices: DeviceSet, output: GameOutput) -> None:
        super().__init__(start, devices, output)
        self._snapshots = Snapshots()
        specials = self.state.setup.specials
        self.board = TacoCatBoard(self.umpire.ledger, specials, self._snapshots.just_after)

    def overrule(self, player: str) -> None:
        """Gives them the pile of the latest call, even if play has gone on since."""
        with self.at_present() as state:
            if not state.is_between_piles:
                self.obey(Undo(0.0))
            self.obey(GivePile(0.0, player))

    def _keep(self, item: FeedItem) -> None:
        if isinstance(item, Frame) and not item.camera:
            self._snapshots.add(item)
