"""The gallery holds the cards that are known by their pictures, and finds an uncovered one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.cards import thresholds as tuned
from vision.cards.edge_directions import agreement
from vision.cards.face import COARSE_PX, COARSE_SIDE_PX, TURNS, Face, coarse_strokes, scaled, turned
from vision.frame import Image, Point

_SIZE_STEP = 1.17
_SLANT = 1.17  # each way: a card seen 45 degrees from above
_OVERHANG_PX = 5  # a picture may be cropped to the card, and the search's square is larger
_FACES_FOLLOWED, _GUESSES_A_FACE = 4, 2
_LEAST_WEIGHT = 0.1

# Each is a 2 by 2 matrix: how a picture stretches a card, whichever way that is turned.
Views = Sequence[Image]


@dataclass(frozen=True)
class Match:
    face: Face
    place: Image
    likeness: float
    outline: float

    @property
    def is_sure(self) -> bool:
        return self.likeness >= tuned.SURE_LIKENESS

    @property
    def middle(self) -> Point:
        x, y, depth = self.place[:, 2].tolist()
        return x / depth, y / depth

    @property
    def standing(self) -> float:
        return self.likeness + tuned.OUTLINE_WORTH * self.outline


class Gallery:
    def __init__(self, faces: Iterable[Face] = ()) -> None:
        self.faces = list(faces)
        self._laid: dict[tuple[Face, Face], Image] = {}
        self._weights: dict[Face, Image] = {}

    def add(self, face: Face, in_place_of: Face | None = None) -> None:
        self.faces = [*(each for each in self.faces if each is not in_place_of), face]
        self._laid = {pair: laid for pair, laid in self._laid.items() if in_place_of not in pair}
        self._weights.clear()

    def find(
        self, picture: Image, rounds: Iterable[Views], earlier: Sequence[Image] = ()
    ) -> Match | None:
        """It stops after the first of the `rounds` that finds a card for sure.

        A card that already lay there in one of the `earlier` pictures is passed over.
        """
        matches: list[Match] = []
        for views in rounds if self.faces else ():
            for face, place in self._likeliest(picture, views):
                match = self.match_at(picture, face, face.settle(picture, place))
                if match.likeness >= tuned.LEAST_LIKENESS and not self._was_there(match, earlier):
                    matches.append(match)
            if any(match.is_sure for match in matches):
                break
        best = max(matches, key=lambda match: match.standing, default=None)
        return best and self._unless_contested(picture, best, matches)

    def find_at(self, picture: Image, corners: Image) -> Match | None:
        """Returns which card has these corners."""
        guesses = [
            (face, face.place_of(corners) @ turned(turn))
            for face in self.faces
            for turn in (0, TURNS // 2)
        ]
        guesses.sort(key=lambda guess: -guess[0].roughly_at(picture, guess[1]))
        matches = [
            self.match_at(picture, face, face.settle(picture, place))
            for face, place in guesses[: _FACES_FOLLOWED * _GUESSES_A_FACE]
        ]
        best = max(matches, key=lambda match: match.likeness, default=None)
        if best is None or best.likeness < tuned.LEAST_LIKENESS:
            return None
        return self._unless_contested(picture, best, matches)

    def match_at(self, picture: Image, face: Face, place: Image) -> Match:
        likeness = self._likeness_at(picture, face, place)
        return Match(face, place, likeness, face.outline_at(picture, place))

    def _was_there(self, match: Match, earlier: Sequence[Image]) -> bool:
        return any(
            self._likeness_at(old, match.face, match.place) > match.likeness / 2 for old in earlier
        )

    def _likeliest(self, picture: Image, views: Views) -> list[tuple[Face, Image]]:
        guesses = [guess for view in views for guess in self._guesses(picture, view)]
        places: dict[Face, list[Image]] = {}
        for _, face, place in sorted(guesses, key=lambda guess: -guess[0]):
            places.setdefault(face, []).append(place)
        followed = list(places.items())[:_FACES_FOLLOWED]
        return [(face, place) for face, own in followed for place in own[:_GUESSES_A_FACE]]

    def _likeness_at(self, picture: Image, face: Face, place: Image) -> float:
        """What the deck's other cards show too counts for little."""
        if face not in self._weights:
            self._weights[face] = face.weights * self._own_parts(face)
        return agreement(face.strokes_at(picture, place), face.strokes, self._weights[face])

    def _guesses(self, picture: Image, view: Image) -> Iterator[tuple[float, Face, Image]]:
        """Yield each face's best place in this view, after its rough likeness there."""
        step = view / COARSE_PX
        outline = np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * picture.shape[1::-1]
        outline = outline @ np.linalg.inv(step).T
        size = np.ceil(np.ptp(outline, axis=0)).astype(int)
        to_picture = np.eye(3)
        to_picture[:2, :2], to_picture[:2, 2] = step, step @ outline.min(axis=0)
        strokes = coarse_strokes(picture, to_picture, (size[0], size[1]))
        x, y = pads = np.maximum(_OVERHANG_PX, (COARSE_SIDE_PX + 5 - size) // 2)
        strokes = np.pad(strokes, ((y, y), (x, x), (0, 0)))
        side = (COARSE_SIDE_PX, COARSE_SIDE_PX)
        windows = sliding_window_view(strokes, (*side, 2))
        columns, patches = windows.shape[1], windows.reshape(-1, 2 * COARSE_SIDE_PX**2)
        energies = sliding_window_view((strokes**2).sum(axis=2), side).reshape(len(patches), -1)
        shapes = np.concatenate([face.coarse[0] for face in self.faces])
        covers = np.concatenate([face.coarse[1] for face in self.faces])
        likeness = patches @ shapes.T / np.sqrt(energies @ covers.T + 0.3)
        likeness = likeness.reshape(len(patches), -1, TURNS)
        for face, own in zip(self.faces, likeness.transpose(1, 0, 2), strict=True):
            spot, turn = divmod(int(own.argmax()), TURNS)
            if own[spot, turn] >= tuned.LEAST_COARSE_LIKENESS:
                middle = np.array(divmod(spot, columns)[::-1]) + COARSE_SIDE_PX // 2 - pads
                place = to_picture @ scaled(COARSE_PX, middle) @ turned(turn)
                yield float(own[spot, turn]), face, place

    def _unless_contested(
        self, picture: Image, best: Match, others: Sequence[Match]
    ) -> Match | None:
        """Colour decides only between cards that were taught as different, and are drawn alike."""
        alike = {face.label for face in self._others(best.face) if self._are_twins(best.face, face)}
        alike.add(best.face.label)
        rivals = (match for match in others if match.face.label not in alike)
        if any(rival.standing > best.standing - tuned.LIKENESS_LEAD for rival in rivals):
            return None
        return best if len(alike) == 1 else self._by_colour(picture, best, alike)

    def _by_colour(self, picture: Image, best: Match, labels: set[str]) -> Match | None:
        faces = (face for face in self.faces if face.label in labels)
        alike = [self.match_at(picture, each, each.found_at(picture, best.place)) for each in faces]
        leader = max(match.likeness for match in alike)
        gaps = {
            float(np.abs(m.face.hues_at(picture, m.place) - m.face.hues).mean()): m
            for m in alike
            if m.likeness > leader - 2 * tuned.LIKENESS_LEAD
        }
        least = min(gaps)
        near = {m.face.label for gap, m in gaps.items() if gap <= tuned.HUE_LEAD * least}
        return gaps[least] if len(near) == 1 else None

    def _laid_on(self, face: Face, other: Face) -> Image:
        if (face, other) not in self._laid:
            self._laid[face, other] = face.seen_on(other)
        return self._laid[face, other]

    def _others(self, face: Face) -> list[Face]:
        """Returns one face for each other card."""
        return list({each.label: each for each in self.faces if each.label != face.label}.values())

    def _are_twins(self, face: Face, other: Face) -> bool:
        laid = self._laid_on(face, other)
        return agreement(laid, face.strokes, self._weights[face]) > tuned.TWIN_LIKENESS

    def _own_parts(self, face: Face) -> Image:
        others = [self._laid_on(face, each) for each in self._others(face)]
        if len(others) < 2:
            return np.ones((1, 1, 1), np.float32)

        def near(one: Image, other: Image) -> Image:
            return np.asarray(cv2.GaussianBlur((one * other).sum(axis=2), (0, 0), 2))

        own = near(face.strokes, face.strokes)
        shared = [2 * near(face.strokes, o) / (own + near(o, o) + 0.01) for o in others]
        common = np.median(shared, axis=0).clip(0, 1)
        return np.asarray(np.maximum(1 - 1.5 * common, _LEAST_WEIGHT)[..., None], np.float32)


def view_of(place: Image) -> Image:
    """Returns how the picture stretches a card in this place, about the card's middle."""
    stretch = (place[:2, :2] - np.outer(place[:2, 2], place[2, :2]) / place[2, 2]) / place[2, 2]
    axes, sizes, _ = np.linalg.svd(stretch)
    return np.asarray(axes * sizes @ axes.T)


def views_between(least_px: float, most_px: float, slant: float | None = None) -> Views:
    """Returns views of cards as large as such squares, leaning towards any `slant` in radians."""
    sizes = most_px / _SIZE_STEP ** np.arange(np.log(most_px / least_px) / np.log(_SIZE_STEP))
    if slant is None:
        return [size * np.eye(2) for size in sizes]
    axes = np.array([[np.cos(slant), -np.sin(slant)], [np.sin(slant), np.cos(slant)]])
    return [size * axes * (_SLANT, 1 / _SLANT) @ axes.T for size in sizes]
