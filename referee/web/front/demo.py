"""The game that comes with the referee can be played on the page, as if it were live."""

from referee.devices.device_set import DeviceOption
from referee.errors import Warn
from referee.live.options import Options
from referee.pipeline.source import open_source
from referee.recording.demo import demo_folder
from referee.registry import Registry


def demo_options(games: Registry, warn: Warn) -> tuple[str, Options]:
    """Returns its game's name too. Its films stand in for devices, and nothing is recorded."""
    source = open_source(games, demo_folder(), None, warn)
    films = list(source.pictures.values())
    sounds: dict[DeviceOption, str] = {
        file: source.table.microphones[n] for n, file in source.judged_sounds.items()
    }
    options = Options(films, sounds, is_deaf=True, table=source.table, records=False)
    return source.game.name, options
