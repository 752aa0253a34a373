"""Keeps the card pictures that were taught on the page, in a `taught` folder for each edition."""

from contextlib import suppress
from pathlib import Path

import cv2

from engine.tacocat import Edition
from referee.errors import BadInput
from referee.files.names import folder_name
from referee.games.taught_files import TaughtFiles
from referee.media.jpeg import jpeg
from referee.media.pictures import MOST_PICTURES_A_CARD, read_picture, taught_pictures
from vision.cards.card_edges import card_corners
from vision.cards.face import Face
from vision.frame import Box, Camera, Image
from vision.table.view.layout import Layout

_THUMBNAIL_PX = 200


class TaughtCards:
    def __init__(self, folder: Path) -> None:
        self._folder, self.files = folder, TaughtFiles(folder.parent, ".png")

    def folder_of(self, edition: str) -> Path:
        return self._folder / folder_name(edition)

    def counts(self, edition: str) -> dict[str, int]:
        """Returns how many pictures each card has."""
        pictures = self.files.cached(edition, lambda: self._pictures(edition))
        return {card: len(paths) for card, paths in pictures.items()}

    def teach(self, edition: str, card: str, image: Image, pile: Box) -> bool:
        """Keeps a picture of the card on the pile's place, and returns False if none lies there."""
        if folder_name(card) != card:
            problem = "this cannot be a folder's name. Give the card a plainer label."
            raise BadInput(card, problem, "card_label")
        close_up = Layout(Camera(pile, {}), pile, *image.shape[1::-1]).close_up(image)
        if card_corners(close_up) is None:
            return False
        if len(self._pictures(edition).get(card, [])) >= MOST_PICTURES_A_CARD:
            self.files.look_again()
            problem = f"it has {MOST_PICTURES_A_CARD} pictures, and no more are used."
            raise BadInput(card, f"{problem} To teach it afresh, forget it first.", "card_full")
        self.files.add(self.folder_of(edition) / card, cv2.imencode(".png", close_up)[1].tobytes())
        return True

    def forget(self, edition: str, card: str) -> None:
        self.files.forget(self.folder_of(edition) / folder_name(card))

    def copy(self, edition: str, to: Edition) -> None:
        for card in self._pictures(edition).keys() & set(to.labels):
            self.files.copy(self.folder_of(edition) / card, self.folder_of(to.name) / card)

    def thumbnail(self, edition: str, card: str) -> bytes | None:
        """Returns the latest picture as the referee has cut it out, so that a wrong cut shows."""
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
