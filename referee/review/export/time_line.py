"""Draws each landing with its error, and the sound with its thuds, along one line of time."""

import math

import numpy as np

from referee.review.export.pen import Pen
from referee.review.export.shapes import (
    FAINT,
    INK,
    RULE,
    WHITE,
    blank,
    disc,
    line,
    polygon,
    rounded_box,
)
from referee.review.export.summary import Racer, Summary
from referee.review.replay.footage_reader import FootageReader
from vision.frame import Image

# These are in sizes of the text.
_ROW, _WAVE, _AXIS, _RANK, _TICK_ROOM = 1.8, 4.2, 1.6, 3.8, 4.5
_NAME_SHARE = 0.2  # A name takes at most this much of the width.
_MARGIN_SHARE, _LEAST_MARGIN_S, _WIDEST_ERROR_S = 0.08, 0.02, 0.15
_TICKS_MS = (5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
_QUIETEST_PEAK = 0.01  # Otherwise the hiss of a silent room would fill the wave.


class TimeLine:
    def __init__(self, summary: Summary, footage: FootageReader, width: int, size: int) -> None:
        self._summary, self._width, self._size = summary, width, size
        times = [
            hand.t + side * min(hand.error, _WIDEST_ERROR_S)
            for _, hand in summary.hands
            for side in (-1, 1)
        ]
        times.append(summary.start)
        margin = max(_MARGIN_SHARE * (max(times) - min(times)), _LEAST_MARGIN_S)
        self._start, self._end = min(times) - margin, max(times) + margin
        lag = summary.race.sound_lag
        self._samples = footage.samples(self._start + lag, self._end + lag)
        pen = Pen(size, INK, is_bold=True)
        names = max(pen.width(racer.name) for racer in summary.racers)
        self._name_px = min(names, _NAME_SHARE * width)
        self._left = (_RANK + 1) * size + self._name_px
        self._right = width - 1.2 * size - max(pen.width(each.timing) for each in summary.racers)
        self._rows_px = _ROW * size * len(summary.racers)
        self._bottom = self._rows_px + size * (_ROW if self._samples is None else _WAVE)

    def until(self, now: float = math.inf) -> Image:
        """Draws the hands that have landed by `now`. Missing ones show once the race is over."""
        image = blank(self._width, round(self._bottom + _AXIS * self._size))
        row = _ROW * self._size
        is_over = now >= self._summary.end
        for place, racer in enumerate(self._summary.racers):
            if racer.is_named and is_over:
                box = (0, place * row + 1, self._width - 1, (place + 1) * row - 2)
                rounded_box(image, box, racer.colour)
        self._axis(image)
        self._card(image)
        self._wave(image)
        for place, racer in enumerate(self._summary.racers):
            is_down = is_over or (racer.hand is not None and racer.hand.t <= now)
            self._row(image, racer, (place + 0.5) * row, is_down, is_over)
        return image

    def point_at(self, image: Image, now: float) -> None:
        if self._start <= now <= self._end:
            line(image, [(self._x(now), 0), (self._x(now), self._bottom)], INK, 2)

    def _x(self, t: float) -> float:
        return float(np.interp(t, (self._start, self._end), (self._left, self._right)))

    def _axis(self, image: Image) -> None:
        pen, zero = Pen(round(0.75 * self._size), FAINT), self._summary.race.zero
        px_a_ms = (self._right - self._left) / (self._end - self._start) / 1000
        step = next((ms for ms in _TICKS_MS if ms * px_a_ms >= _TICK_ROOM * self._size), 10000)
        first = math.ceil(1000 * (self._start - zero) / step) * step
        for ms in range(first, math.floor(1000 * (self._end - zero)) + 1, step):
            x = round(self._x(zero + ms / 1000))
            line(image, [(x, 0), (x, self._bottom)], RULE)
            pen.write(image, f"{ms} ms", x, self._bottom + self._size, 0.5)

    def _card(self, image: Image) -> None:
        """A slap that did not count is measured against the card, where the race then starts."""
        summary = self._summary
        if summary.race.card is None or all(hand.counts for _, hand in summary.hands):
            return
        pen, x = Pen(round(0.75 * self._size), INK), self._x(summary.race.card.t)
        line(image, [(x, 0), (x, self._bottom)], INK)
        pen.write(image, "card", x + 0.3 * self._size, self._rows_px - 0.4 * self._size)

    def _wave(self, image: Image) -> None:
        pen, middle = Pen(self._size, FAINT), (self._rows_px + self._bottom) / 2
        words = "No sound was recorded" if self._samples is None else "Sound"
        pen.write(image, words, 0.4 * self._size, middle + 0.36 * self._size)
        if self._samples is None:
            return
        reach = 0.42 * _WAVE * self._size
        heights = reach * self._samples / max(np.abs(self._samples).max(), _QUIETEST_PEAK)
        xs = np.linspace(self._left, self._right, len(heights))
        line(image, list(zip(xs, middle - heights, strict=True)), FAINT)
        if any(hand.heard is not None for _, hand in self._summary.hands):
            x, y, side = self._right + 1.2 * self._size, middle, 0.4 * self._size
            polygon(image, [(x - side, y + side), (x + side, y + side), (x, y - side)], FAINT)
            pen.write(image, "thud", x + 2 * side, middle + 0.36 * self._size)

    def _row(self, image: Image, racer: Racer, y: float, is_down: bool, is_over: bool) -> None:
        size, hand = self._size, racer.hand
        pen = Pen(size, INK if is_down else FAINT, racer.is_named and is_over)
        base = y + 0.36 * size
        pen.write(image, pen.fitted(racer.name, self._name_px), (_RANK + 0.3) * size, base)
        if not is_down:
            return
        pen.write(image, racer.rank, 0.4 * size, base)
        pen.write(image, racer.timing, self._width - 0.4 * size, base, 1)
        if hand is None:
            return
        early, x, late = (self._x(hand.t + side * hand.error) for side in (-1, 0, 1))
        if self._samples is not None and hand.heard is not None:
            thud, side = self._x(hand.heard - self._summary.race.sound_lag), 0.4 * size
            line(image, [(x, y), (x, self._rows_px), (thud, self._rows_px + side)], racer.ink)
            line(image, [(thud, self._rows_px + side), (thud, self._bottom)], racer.ink)
            foot = [(thud - side, self._bottom), (thud + side, self._bottom)]
            polygon(image, [*foot, (thud, self._bottom - 2 * side)], racer.ink)
        line(image, [(early, y), (late, y)], racer.ink, max(size // 6, 2))
        for end in (early, late):
            line(image, [(end, y - 0.45 * size), (end, y + 0.45 * size)], racer.ink, 2)
        disc(image, (x, y), 0.33 * size, racer.ink)
        if hand.is_guessed or not hand.counts:
            disc(image, (x, y), 0.2 * size, WHITE)
