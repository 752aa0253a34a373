"""What the page shows in either game: devices, settings and recordings."""

from dataclasses import asdict
from typing import Any

from referee.devices.faults import SYSTEM
from referee.devices.feed import Feed
from referee.live.session import Game, Session
from referee.storage.recording_store import used_bytes

Json = dict[str, Any]


def session_view(venue: Session[Any], is_host: bool) -> Json:
    """A phone on the network is not the host, and is shown no more than the game needs."""
    settings, microphone = venue.settings, venue.rig.microphone
    shared = {
        "plays": venue.plays,
        "is_host": is_host,
        "system": SYSTEM,
        "faults": [asdict(feed.fault) for feed in venue.rig.feeds if feed.fault],
        "settings": {"language": settings.language, "show_word": settings.show_word},
    }
    if not is_host:
        return shared
    return shared | {
        "settings": asdict(settings),
        "cue": venue.sounds.for_the_page,
        "webcams": [asdict(choice) for choice in venue.webcams],
        "microphones": [asdict(choice) for choice in venue.microphones],
        "cameras": [_camera(feed) for feed in venue.rig.cameras],
        "microphone": microphone and _microphone(microphone, has_meter=venue.game is None),
        "recordings": [asdict(entry) for entry in venue.recordings],
        "used_bytes": used_bytes(venue.recordings),
        "is_disk_full": venue.is_disk_full,
        "recordings_folder": str(venue.home.recordings.folder),
    }


def running_of(game: Game, may_replay: bool) -> Json:
    """Whether it is paused, recorded or over."""
    awaited, recorder = game.pauses.awaited, game.recorder
    return {
        "is_paused": game.pauses.is_asked,
        "awaited": awaited and asdict(awaited),
        "recording": _recording(game),
        "is_over": game.is_over,
        "can_replay": may_replay and bool(recorder and recorder.films and recorder.has_begun),
    }


def _camera(feed: Feed) -> Json:
    picture, fps = feed.picture, feed.fps
    size = picture and picture.image.shape[1::-1]
    return asdict(feed.choice) | {"is_file": feed.is_file, "size": size, "fps": fps and round(fps)}


def _microphone(feed: Feed, has_meter: bool) -> Json:
    return asdict(feed.choice) | {
        "is_file": feed.is_file,
        "level": round(feed.level * has_meter, 2),
    }


def _recording(game: Game) -> str:
    if game.recorder is None or not game.recorder.films or game.is_over:
        return "off"
    return "resting" if game.is_resting else game.recorder.state
