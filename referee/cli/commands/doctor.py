"""`referee doctor` checks camera, microphone, loudspeaker and models, and says what to mend."""

import shutil
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, dataclass

from models import CATALOGUE, ModelError, is_cached, vosk
from referee import console
from referee.cli.engine_choice import engine_choices
from referee.devices.clock import now
from referee.devices.device_set import DeviceSet
from referee.devices.faults import advice_in_words
from referee.devices.feed import Feed
from referee.devices.loudspeaker import sound_cue
from referee.devices.microphone import MUTED_AFTER_S, list_microphones
from referee.devices.webcam import list_webcams
from referee.errors import ComputerFault
from referee.live.options import read_options
from referee.storage.recording_store import GIGABYTE
from referee.storage.user_data import UserData, data_folder
from vision.setup.advice import advise

_WATCHED_S = 2.5  # A camera's exposure, and with it its rate, takes a second or two to settle.
_FAINTEST_LEVEL = 0.02  # On the page's meter, this is 59 dB under full scale.
_ROOM_FOR_A_GAME_GB = 2


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    message: str


def run(arguments: Namespace) -> None:
    findings = [*_check_devices(arguments), _check_loudspeaker()]
    findings += [*_check_models(), *_check_engines(), _check_disk()]
    for finding in findings:
        words = f"{'ok  ' if finding.ok else 'MEND'} {finding.check}: {finding.message}"
        console.say_result(arguments.json, asdict(finding), words)
    if not arguments.json:
        for kind, choices in (("camera", list_webcams()), ("mic", list_microphones())):
            for choice in choices:
                name = f"  ({choice.name})" if choice.name != choice.id else ""
                console.say(f'     to choose: --{kind} "{choice.id}"{name}')
    if faulty := list(dict.fromkeys(each.check for each in findings if not each.ok)):
        raise ComputerFault(f"to be mended: {', '.join(faulty)}.")


def _check_devices(arguments: Namespace) -> Iterator[Finding]:
    options = read_options(arguments.camera, arguments.mic, None, None)
    settings = UserData(console.warn).settings()
    microphones = options.microphones or settings.microphones(with_the_speakers=True)
    with closing(DeviceSet()) as devices:
        devices.use(options.cameras or settings.cameras, microphones)
        devices.play_files()
        loudest = _watch(devices)
        yield from map(_check_camera, devices.cameras)
        yield from (_check_microphone(feed, level) for feed, level in loudest.items())


def _watch(devices: DeviceSet) -> dict[Feed, float]:
    """Waits until each device has failed or run a while. Returns each microphone's top level."""
    while not all(feed.fault or feed.has_delivered for feed in devices.feeds):
        time.sleep(0.02)
    began, loudest = now(), dict.fromkeys(devices.microphones, 0.0)
    while not all(feed.fault for feed in devices.feeds):
        loudest = {feed: max(level, feed.level) for feed, level in loudest.items()}
        are_known = all(level or feed.fault for feed, level in loudest.items())
        if now() - began > (_WATCHED_S if are_known else MUTED_AFTER_S + 1):
            break
        time.sleep(0.02)
    return loudest


def _check_camera(feed: Feed) -> Finding:
    if feed.fault or not feed.picture:
        return Finding(feed.kind, False, str(feed.fault))
    height, width = feed.picture.image.shape[:2]
    mends = [advice_in_words(each) for each in advise(feed.picture.image, feed.fps)]
    facts = f"{feed.choice.name} sends {width} x {height} at {feed.fps or 0:.0f} frames a second."
    return Finding(feed.kind, not mends, " ".join([facts, *mends]))


def _check_microphone(feed: Feed, loudest: float) -> Finding:
    if feed.fault:
        meanwhile = "Until then, play goes on without the chant."
        return Finding(feed.kind, False, f"{feed.fault} {meanwhile}")
    name = feed.choice.name or "The system's microphone"
    if loudest < _FAINTEST_LEVEL:
        mend = "Talk during this check. If you did, raise its level in the sound settings."
        return Finding(feed.kind, False, f"{name} hears next to nothing. {mend}")
    return Finding(feed.kind, True, f"{name} hears sound.")


def _check_loudspeaker() -> Finding:
    if fault := sound_cue("buzzer"):
        return Finding("loudspeaker", False, f"{fault} Until then, the page plays the sounds.")
    return Finding("loudspeaker", True, "The buzzer was played. If it was not heard, turn it up.")


def _check_models() -> Iterator[Finding]:
    for model in CATALOGUE:
        is_ready = is_cached(model)
        state = "is ready." if is_ready else "is missing or damaged. Run: referee models"
        yield Finding("models", is_ready, f"{model.name} {state}")


def _check_engines() -> Iterator[Finding]:
    for language in vosk.languages():
        try:
            choices = engine_choices(language)
        except ModelError as error:
            yield Finding("speech", False, f"{error} Until then, Whisper listens.")
        else:
            yield from (Finding("speech", True, f'In "{language}", {each}') for each in choices)


def _check_disk() -> Finding:
    folder = data_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            free_gb = shutil.disk_usage(folder).free / GIGABYTE
    except OSError as error:
        mend = "Set REFEREE_DATA to a folder that you can write to."
        return Finding("disk", False, f"{folder} cannot be written ({error.strerror}). {mend}")
    is_enough = free_gb >= _ROOM_FOR_A_GAME_GB
    mend = "" if is_enough else " Make room, or see: referee recordings"
    room = f"{free_gb:.0f} GB are free for recordings in {folder}."
    return Finding("disk", is_enough, room + mend)
