"""This module watches a live camera for printed cards, and reads as seldom as it can."""

import math
from collections import deque
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import cv2
import numpy as np

from engine.taboo.cards import Card
from vision.cards.ocr import Line, View, plain
from vision.cards.word_cards import thresholds as tuned
from vision.cards.word_cards.card_print import PrintedCard, find_card, shared_ocr
from vision.cards.word_cards.columns import moved
from vision.cards.word_cards.new_print import NewPrint, Window
from vision.frame import Frame, Image

_VIEW_TURNS_DEG, _VIEW_PX, _MOST_ZOOM = (0, 90, 45), 640, 1.5

_STRIP_PX = 16


@dataclass
class _Followed:
    """A card that has been read is followed by strips of its lines, from where each last was."""

    lines: list[Line]
    strips: list[Image]

    @property
    def window(self) -> Window:
        ends = [moved(line, end * line.length / 2) for line in self.lines for end in (-1, 1)]
        margin = tuned.DRIFT_HEIGHTS * self.lines[-1].height
        corners = np.array([np.min(ends, axis=0) - margin, np.max(ends, axis=0) + margin])
        left, top, right, bottom = corners.clip(0).astype(int).ravel().tolist()
        return left, top, right, bottom

    def is_still_in(self, grey: Image) -> bool:
        places = []
        for line, strip in zip(self.lines, self.strips, strict=True):
            zoom, margin = _STRIP_PX / line.height, round(tuned.DRIFT_HEIGHTS * _STRIP_PX)
            likeness = cv2.matchTemplate(line.cut(grey, zoom, margin), strip, cv2.TM_CCOEFF_NORMED)
            _, best, _, (x, y) = cv2.minMaxLoc(likeness)
            if best >= tuned.SAME_PRINT_CORRELATION:
                line = replace(line, centre=moved(line, complex(x - margin, y - margin) / zoom))
            places.append((best >= tuned.SAME_PRINT_CORRELATION, line))
        self.lines = [line for _, line in places]
        return sum(is_there for is_there, _ in places) > tuned.SAME_CARD_SHARE * len(places)


class CardWatch:
    """`readings` counts the frames on which the networks ran; `see` is slow on those alone."""

    def __init__(self) -> None:
        self._ocr = shared_ocr()
        self._new_print = NewPrint()
        self.readings = 0
        self._first_t: float | None = None
        self._glanced_t = self._rests_until = -math.inf
        self._failures = self._tries = 0
        self._tried: Window | None = None
        self._latest: Card | None = None
        self._followed: _Followed | None = None
        self._doubtful: deque[tuple[float, Card]] = deque(maxlen=4)
        self._scenery: PrintedCard | None = None

    def see(self, frame: Frame) -> Card | None:
        """Returns a card, once, when it is sure and is another than the last one."""
        if frame.t - self._glanced_t < 0.9 * tuned.GLANCE_S:
            return None
        self._glanced_t = frame.t
        self._first_t = frame.t if self._first_t is None else self._first_t
        grey = cv2.cvtColor(frame.image, cv2.COLOR_BGR2GRAY)
        if self._followed and not self._followed.is_still_in(grey):
            self._new_print.forget(self._followed.window, grey)
            self._followed, self._failures, self._tried = None, 0, None
            self._rests_until = min(self._rests_until, frame.t + tuned.SHORTEST_PAUSE_S)
        window = self._new_print.held_still(grey, self._followed.window if self._followed else None)
        if window is None:
            self._tried = None
        if window is None or frame.t < self._rests_until:
            return None
        shift = np.abs(np.subtract(window, self._tried)).max() if self._tried else math.inf
        self._tries = 0 if shift > tuned.OTHER_PLACE_WIDTHS * grey.shape[1] else self._tries + 1
        self._tried = window
        found = self._read(frame.image, window)
        card = self._accepted(found, frame.t, grey) if found else None
        self._failures = 0 if card else self._failures + 1
        doublings = min(self._failures - 1, 8)
        pause_s = min(tuned.SHORTEST_PAUSE_S * 2.0**doublings, tuned.LONGEST_PAUSE_S)
        # While a card stays in view, another is unlikely.
        self._rests_until = frame.t + (tuned.LONGEST_PAUSE_S if self._followed else pause_s)
        most_tries = tuned.TRIES_ON_A_STILL_PICTURE * (2 if found else 1)
        if card or self._tries + 1 >= most_tries:
            self._new_print.settle()
            self._tried = None
        return card

    def _read(self, image: Image, window: Window) -> PrintedCard | None:
        self.readings += 1
        if self._followed:  # it would be found in place of the new one
            image = image.copy()
            left, top, right, bottom = self._followed.window
            image[top:bottom, left:right] = 0
        left, top, right, bottom = window
        part = image[top:bottom, left:right]
        side_px = min(_VIEW_PX, round(_MOST_ZOOM * max(part.shape[:2])))
        turn_deg = _VIEW_TURNS_DEG[self._tries % len(_VIEW_TURNS_DEG)]
        found = find_card(part, self._ocr, [View(side_px, turn_deg)])
        if found is None:
            return None
        lines = (replace(e, centre=(e.centre[0] + left, e.centre[1] + top)) for e in found.lines)
        return replace(found, lines=tuple(lines))

    def _accepted(self, found: PrintedCard, t: float, grey: Image) -> Card | None:
        is_latest = self._latest is not None and is_same_card(found.card, self._latest)
        if not is_latest and (self._is_scenery(found) or not self._is_sure(found, t)):
            return None
        strips = [line.cut(grey, _STRIP_PX / line.height) for line in found.lines]
        self._followed = _Followed(list(found.lines), strips)
        if is_latest:
            return None
        if self._latest is None and t - (self._first_t or 0) < tuned.OPENING_S:
            self._scenery = found
        self._latest = found.card
        self._doubtful.clear()
        return found.card

    def _is_sure(self, found: PrintedCard, t: float) -> bool:
        """With a weak letter, or a short list whose end may be hidden, two readings must agree."""
        if found.is_clear:
            return True
        earlier = [_spelling(card) for at, card in self._doubtful if t - at < tuned.AGREES_WITHIN_S]
        self._doubtful.append((t, found.card))
        return _spelling(found.card) in earlier

    def _is_scenery(self, found: PrintedCard) -> bool:
        """A menu on the wall may pass for a card once, but not whenever a card uncovers it."""
        if self._scenery is None or not is_same_card(found.card, self._scenery.card):
            return False
        was, now = self._scenery.lines[0], found.lines[0]
        return math.dist(was.centre, now.centre) < was.height / 4


def is_same_card(one: Card, other: Card) -> bool:
    """Letters may be misread, or an entry lost. Yet two cards may share most of their list."""
    fewer, more = sorted((_spelling(one), _spelling(other)), key=len)
    is_shared = [any(_is_alike(entry, each) for each in more) for entry in fewer]
    targets = sorted((fewer[0], more[0]), key=len)
    if _is_alike(*targets) or targets[0] in targets[1]:
        return sum(is_shared) / len(is_shared) >= tuned.SAME_CARD_SHARE
    return all(is_shared[1:])


def _spelling(card: Card) -> list[str]:
    return [plain(entry) for entry in card.entries]


def _is_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= tuned.SAME_ENTRY_LIKENESS
