"""Gives what the page shows in any game: devices, settings and recordings."""

from dataclasses import asdict
from typing import Any

from audio.dictation.microphones import WITH_SPEAKER
from referee.devices.faults import SYSTEM
from referee.devices.feed import Feed
from referee.live.game import LiveGame
from referee.live.session import Session
from referee.storage.recording_store import used_bytes

Json = dict[str, Any]


def session_view(session: Session[Any], is_host: bool) -> Json:
    """A phone on the network is not the host, and is shown no more than the game needs."""
    settings, microphone = session.settings, session.devices.microphone
    shared = {
        "plays": session.plays,
        "is_host": is_host,
        "system": SYSTEM,
        "faults": [asdict(feed.fault) for feed in session.devices.feeds if feed.fault],
        "settings": {"language": settings.language, "show_word": settings.show_word},
    }
    if not is_host:
        return shared
    near = (feed for feed, place in session.devices.microphones.items() if place == WITH_SPEAKER)
    speakers, has_meter = next(near, None), session.game is None
    return shared | {
        "settings": asdict(settings),
        "speech": {"id": session.announcer.offered, "has_voice": session.announcer.has_voice},
        "cue": session.sounds.for_the_page,
        "webcams": [asdict(choice) for choice in session.webcams],
        "microphones": [asdict(choice) for choice in session.microphones],
        "cameras": [_camera(feed) for feed in session.devices.cameras],
        "microphone": microphone and _microphone(microphone, has_meter),
        "speaker_microphone": speakers and _microphone(speakers, has_meter),
        "recordings": [asdict(entry) for entry in session.recordings],
        "used_bytes": used_bytes(session.recordings),
        "is_disk_full": session.is_disk_full,
        "recordings_folder": str(session.user_data.recordings.folder),
    }


def running_of(game: LiveGame[Any], may_replay: bool) -> Json:
    """Returns whether the game is paused, recorded or over."""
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


def _recording(game: LiveGame[Any]) -> str:
    if game.recorder is None or not game.recorder.films or game.is_over:
        return "off"
    if not game.has_working_device:
        return "off"
    return "resting" if game.is_resting else game.recorder.state
