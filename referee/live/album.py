"""The pictures of the cards that were taught on the page: a `taught` folder for each edition."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import cv2

from referee.errors import BadInput, folder_name
from referee.live.snapshots import jpeg
from referee.pictures import MOST_PICTURES_A_CARD, read_picture, taught_pictures
from vision.card_edges import card_corners
from vision.face import Face
from vision.frame import Box, Camera, Image
from vision.layout import Layout

_THUMBNAIL_PX = 200


class Album:
    def __init__(self, folder: Path) -> None:
        self._folder, self.changes = folder, 0
        self._counts: dict[str, dict[str, int]] = {}

    def folder_of(self, edition: str) -> Path:
        return self._folder / folder_name(edition)

    def counts(self, edition: str) -> dict[str, int]:
        """Of each card's pictures. The page asks for them many times a second."""
        counts = self._counts
        if edition not in counts:
            counts[edition] = {card: len(paths) for card, paths in self._pictures(edition).items()}
        return counts[edition]

    def teach(self, edition: str, card: str, image: Image, pile: Box) -> bool:
        """Whether a card lies on the pile's place, so that its picture was kept."""
        if folder_name(card) != card:
            raise BadInput(card, "this cannot be a folder's name. Give the card a plainer label.")
        close_up = Layout(Camera(pile, {}), pile, *image.shape[1::-1]).close_up(image)
        if card_corners(close_up) is None:
            return False
        folder = self.folder_of(edition) / card
        with self._changing(folder):
            older = sorted(self._pictures(edition).get(card, []), key=lambda p: p.stat().st_mtime)
            folder.mkdir(parents=True, exist_ok=True)
            path = next(each for n in count(1) if not (each := folder / f"{n}.png").exists())
            partial = folder / ".part"  # a full disk must leave no damaged picture
            partial.write_bytes(cv2.imencode(".png", close_up)[1].tobytes())
            partial.replace(path)
            for oldest in older[: 1 - MOST_PICTURES_A_CARD]:
                oldest.unlink()
        return True

    def forget(self, edition: str, card: str) -> None:
        folder = self.folder_of(edition) / folder_name(card)
        with self._changing(folder), suppress(FileNotFoundError):
            shutil.rmtree(folder)

    def thumbnail(self, edition: str, card: str) -> bytes | None:
        """The latest picture as the referee has cut it out, so that a wrong cut shows."""
        with suppress(BadInput, OSError, ValueError):
            paths = self._pictures(edition).get(card, [])
            picture = read_picture(max(paths, key=lambda path: path.stat().st_mtime))
            corners = card_corners(picture)
            cut = picture if corners is None else Face(card, picture, corners).picture
            return jpeg(cut, _THUMBNAIL_PX)
        return None

    def _pictures(self, edition: str) -> dict[str, list[Path]]:
        try:
            return taught_pictures(self.folder_of(edition))
        except OSError:
            return {}

    @contextmanager
    def _changing(self, folder: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(folder, f"it cannot be written ({error.strerror}).") from None
        finally:
            self._counts, self.changes = {}, self.changes + 1
