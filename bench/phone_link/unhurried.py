"""Judges what the link makes of a phone's requests, with no real clock to keep up with."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.phone_link.network import Network, carried
from bench.phone_link.stand_in import Captured, StandInPhone
from engine.lines import as_json
from referee.devices.feed import CAMERA, MICROPHONE, FeedItem
from referee.devices.phones.decoding import PictureDecoder, SoundDecoder
from referee.devices.phones.link import PhoneLink
from referee.games.registry import GAMES
from referee.perception.perceiver import Inputs
from referee.perception.report import Report
from referee.pipeline.judging import ruled
from referee.pipeline.umpire import Umpire
from referee.storage.game_files import TABLE_FILE
from simulator.scripts.acts import JsonEvent

_LAST_ANSWER_S = 1.0


def received(captured: Sequence[Captured], network: Network, drift: float) -> Iterator[FeedItem]:
    """Yields the frames and the sound as they arrive, timed by the link."""
    link, phone = PhoneLink(), StandInPhone(captured, drift)
    readers = (
        (link.ask_for(CAMERA), PictureDecoder().frames),
        (link.ask_for(MICROPHONE), SoundDecoder().blocks),
    )
    for _ in carried(phone, link, network, captured[0].t, captured[-1].ready + _LAST_ANSWER_S):
        for queue, decode in readers:
            while queue and (packet := queue.take()):
                yield from decode(packet)


def judged(
    folder: Path, captured: Sequence[Captured], network: Network, drift: float
) -> list[JsonEvent]:
    """The game begins at the film's 0 s."""
    umpire = Umpire(game := GAMES.read(folder / TABLE_FILE, print), print)
    perceiver = game.perceiver(Inputs([0], [0], is_live=True), lambda: umpire.state, print)

    def reports() -> Iterator[Report]:
        yield perceiver.open()
        items = received(captured, network, drift)
        yield from (perceiver.take(item) for item in items if item.t > -1 / 60)
        yield perceiver.close(perceiver.now)

    return [as_json(line) for line in ruled(umpire, perceiver.weighed(reports()))]
