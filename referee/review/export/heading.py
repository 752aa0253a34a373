"""The top of an export: the call in a few large words, and the sentence on why."""

from referee.review.export.lettering import Pen
from referee.review.export.paint import FAINT, INK, RULE, sheet, slab
from referee.review.export.story import Story
from vision.frame import Image

_HEADLINE, _LEADING = 2.3, 1.4  # in sizes of the text


def heading(story: Story, width: int, size: int) -> Image:
    text, small = Pen(size, INK), Pen(round(0.8 * size), FAINT)
    lines = [(text, each) for each in text.wrapped(story.sentence, width)]
    lines += [
        (Pen(size, INK, is_bold=True), each) for each in text.wrapped(story.sequel, 0.9 * width)
    ]
    lines += [(small, each) for each in small.wrapped(story.note, width)]
    top, bottom = 1.4 * size, 5.1 * size
    image = sheet(width, round(bottom + (_LEADING * len(lines) + 1) * size))
    small.write(image, small.fitted(story.title, width), 0, 0.9 * size)
    named = [runner for runner in story.runners if runner.rank in ("LAST", "WINS")]
    slab(image, (0, top, width - 1, bottom), named[0].colour if named else RULE, size / 2)
    large = Pen(round(_HEADLINE * size), INK, is_bold=True)
    large = large.shrunk_for(story.headline, width - 2 * size, least_share=0)
    large.write(image, story.headline, width / 2, (top + bottom) / 2 + 0.36 * large.size, 0.5)
    for number, (pen, words) in enumerate(lines, start=1):
        pen.write(image, words, width / 2, bottom + (_LEADING * number + 0.1) * size, 0.5)
    return image
