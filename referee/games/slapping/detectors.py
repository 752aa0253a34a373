"""Sets up the cameras' detectors for a slap game, which fetches and loads their models."""

from typing import Any

from referee.errors import Warn
from referee.games.slapping.table import SlapTable
from referee.media.pictures import read_taught
from vision.camera_set import CameraSet, Duties
from vision.cards.face import Face
from vision.cards.reader import CardReader
from vision.table.watcher import TableWatcher


def watcher(
    table: SlapTable[Any], warn: Warn, sees_all: bool = False, may_be_underway: bool = False
) -> CameraSet | None:
    """See `CameraSet` for `sees_all`, and `TableWatcher` for `may_be_underway`."""
    camera, setup = table.cameras[0], table.setup
    if camera.pile is None:
        warn(f"{table.path} marks no pile for the first camera, so no card or slap is seen.")
        if not sees_all:
            return None
    elif table.unseated:
        warn(
            f"{table.path} has no seat for {', '.join(table.unseated)}, whose slaps are not seen. "
            "Every race is left to the table."
        )
    cards = camera.pile and TableWatcher(
        camera,
        camera.pile,
        CardReader(setup.printed_names, taught_faces(table, warn)),
        dict.fromkeys(setup.specials, setup.slap_seconds),
        may_be_underway,
    )
    duties = Duties(
        specials=setup.specials if table.checks_gestures else {},
        race_seconds=setup.slap_seconds,
        looks_for_peeks=sees_all or table.looks_for_peeks,
        sees_all=sees_all,
    )
    return CameraSet(table.cameras, cards, duties)


def taught_faces(table: SlapTable[Any], warn: Warn) -> list[Face]:
    faces, strangers = read_taught(table.taught, warn) if table.taught else [], set()
    for face in faces:
        label = table.setup.label_of(face.label)
        strangers |= set() if label else {face.label}
        face.label = label or face.label
    if strangers:
        warn(
            f"{', '.join(sorted(strangers))} in {table.taught}: this edition has no such card, so "
            f"it is left out. Name its folder one of {', '.join(table.setup.labels)}."
        )
    return [face for face in faces if face.label not in strangers]
