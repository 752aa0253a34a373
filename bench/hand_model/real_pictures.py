"""Which real hands does the model find, and how much of a hand does it need?"""

import csv
import math
from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path

import cv2
import numpy as np

from bench.common.mediapipe_hands import FoundHand
from bench.common.shares import Rows, share
from referee.media.file import open_media
from vision.frame import Image

Finder = Callable[[Image], list[FoundHand]]

SHOWN_SHARES = (0.75, 0.5, 0.25)
NEAR_MASK_PX = 25
NEAR_LABEL_SHARE = 0.25  # of the picture's height. The hands are a third as long, or longer.


class Showing(StrEnum):
    WHOLE = "whole"
    HOLDING = "partly behind what it holds"
    FINGERS = "only its fingers in the picture"
    BLURRED = "blurred"


_W, _H, _F, _B = Showing
# These are model-labelled, before the hand model was run. By clip and second, each hand has the
# middle of what shows of it, in hundredths of the picture.
LABELS: dict[str, dict[float, list[tuple[Showing, int, int]]]] = {
    "tabletop/sueca": {1: [], 7: [(_F, 66, 68)], 9: [], 11: [], 13: [], 15: [(_F, 45, 73)]},
    "tabletop/cups": {
        0.5: [(_H, 21, 16)],
        2: [(_H, 11, 42), (_H, 88, 52)],
        3.5: [(_W, 55, 39), (_B, 65, 27)],
        5: [(_W, 62, 42), (_H, 51, 42)],
        6.5: [(_H, 46, 46), (_H, 92, 53)],
        8: [(_B, 53, 40), (_H, 80, 51)],
        9.5: [(_H, 24, 47), (_H, 74, 47)],
    },
    "tabletop/blocks": {
        0.5: [(_F, 34, 10), (_F, 73, 2)],
        2: [(_W, 55, 42), (_F, 72, 4)],
        3.5: [(_F, 46, 4), (_F, 97, 8)],
        5: [(_W, 11, 30), (_F, 80, 15)],
        6.5: [(_W, 32, 62), (_F, 89, 15)],
        8: [(_W, 90, 35)],
        9.5: [(_W, 90, 42)],
    },
    "tabletop/light": {0.5: [], 2: [], 4: [], 6: []},
    "hands/ludo_entering": {0: [], 0.5: [(_W, 28, 40)], 2: [(_W, 33, 30)], 3.5: [(_W, 42, 30)]},
    "pile/pile_first15s": {
        1: [(_W, 38, 22), (_H, 87, 15)],
        3: [(_W, 33, 17), (_H, 88, 15)],
        5: [(_B, 10, 25), (_H, 87, 15)],
        7: [(_W, 35, 18), (_H, 88, 17)],
        9: [(_B, 15, 30), (_H, 87, 20)],
        11: [(_W, 35, 22), (_H, 87, 20)],
        13: [(_B, 17, 30), (_H, 87, 20)],
        15: [(_B, 15, 30), (_H, 87, 20)],
    },
}


def photograph_rows(real: Path, find: Finder) -> Rows:
    found = hands = false = photographs = 0
    for photo, mask, count in _photographs(real):
        are_true = [_is_on(hand, mask) for hand in find(photo)]
        found, hands = found + min(sum(are_true), count), hands + count
        false, photographs = false + are_true.count(False), photographs + 1
    yield "In photographs, hands found", share(found, hands)
    yield "  false hands", f"{false} in {photographs} photographs"


def cut_rows(real: Path, find: Finder) -> Rows:
    """Each hand that is found is cut off from the wrist on, as by the picture's edge."""
    pictures = [photo for photo, _, _ in _photographs(real)]
    pictures += [frame for frame, _ in labelled_frames(real)]
    wholes = [(picture, find(picture)) for picture in pictures]
    for shown in SHOWN_SHARES:
        are_found = [
            any(
                min(hands, key=lambda each: abs(each.middle - again.middle)) is hand
                for again in find(cut_from_the_wrist(picture, hand, shown))
            )
            for picture, hands in wholes
            for hand in hands
        ]
        yield f"Still found with {shown:.0%} of its length", share(sum(are_found), len(are_found))


def cut_from_the_wrist(picture: Image, hand: FoundHand, shown: float) -> Image:
    rows, columns = np.ogrid[: picture.shape[0], : picture.shape[1]]
    from_tip = ((columns + 1j * rows - hand.tip) / (hand.wrist - hand.tip)).real
    return np.asarray(picture * (from_tip < shown)[..., None])


def _photographs(real: Path) -> Iterator[tuple[Image, Image, int]]:
    """Each has its mask, and the data set's count of hands."""
    folder = real / "video" / "hand_stills"
    lines = (folder / "labels.tsv").read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader((line for line in lines if line[:1] != "#"), delimiter="\t"):
        photo = cv2.imread(str(folder / row["file"]))
        mask = cv2.imread(str(folder / row["mask"]), cv2.IMREAD_GRAYSCALE)
        assert photo is not None and mask is not None
        yield photo, mask, int(row["hands"])


def _is_on(hand: FoundHand, mask: Image) -> bool:
    rows, columns = np.nonzero(mask)
    return bool(np.abs(columns + 1j * rows - hand.middle).min() < NEAR_MASK_PX)


def footage_rows(real: Path, find: Finder) -> Rows:
    found: dict[Showing, list[bool]] = {showing: [] for showing in Showing}
    false = 0
    for image, labels in labelled_frames(real):
        height, width = image.shape[:2]
        places = np.array([complex(x * width, y * height) / 100 for _, x, y in labels])
        hit = set()
        for hand in find(image):
            apart = np.abs(places - hand.middle)
            if apart.min(initial=math.inf) < NEAR_LABEL_SHARE * height:
                hit.add(int(apart.argmin()))
            else:
                false += 1
        for number, (showing, _, _) in enumerate(labels):
            found[showing].append(number in hit)
    for showing, each in found.items():
        yield f"In footage, {showing}", share(sum(each), len(each))
    yield "  false hands", f"{false} in {sum(map(len, LABELS.values()))} frames"


def labelled_frames(real: Path) -> Iterator[tuple[Image, list[tuple[Showing, int, int]]]]:
    for clip, labels in LABELS.items():
        frames = open_media(real / "video" / f"{clip}.mp4").frames()
        for t, hands in labels.items():
            yield next(frame.image for frame in frames if frame.t >= t), hands
