"""Draws the top of an export: the call in a few large words, and the sentence on why."""

from referee.review.export.pen import Pen
from referee.review.export.shapes import FAINT, INK, RULE, blank, rounded_box
from referee.review.export.summary import Summary
from vision.frame import Image

_HEADLINE, _LEADING = 2.3, 1.4  # The unit is the size of the text.


def heading(summary: Summary, width: int, size: int) -> Image:
    text, bold, small = Pen(size, INK), Pen(size, INK, is_bold=True), Pen(round(0.8 * size), FAINT)
    lines = [(text, each) for each in text.wrapped(summary.sentence, width)]
    lines += [(bold, each) for each in text.wrapped(summary.outcome, 0.9 * width)]
    lines += [(small, each) for each in small.wrapped(summary.note, width)]
    top, bottom = 1.4 * size, 5.1 * size
    image = blank(width, round(bottom + (_LEADING * len(lines) + 1) * size))
    small.write(image, small.fitted(summary.title, width), 0, 0.9 * size)
    named = [racer for racer in summary.racers if racer.rank in ("LAST", "WINS")]
    rounded_box(image, (0, top, width - 1, bottom), named[0].colour if named else RULE, size / 2)
    large = Pen(round(_HEADLINE * size), INK, is_bold=True)
    large = large.shrunk_for(summary.headline, width - 2 * size, least_share=0)
    large.write(image, summary.headline, width / 2, (top + bottom) / 2 + 0.36 * large.size, 0.5)
    for number, (pen, words) in enumerate(lines, start=1):
        pen.write(image, words, width / 2, bottom + (_LEADING * number + 0.1) * size, 0.5)
    return image
