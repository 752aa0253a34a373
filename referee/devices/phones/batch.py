"""Reads one request of a phone: a batch of encoded frames and sound. See docs/commands.md."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from referee.devices.feed import CAMERA, MICROPHONE

_MOST_HEAD_BYTES, _MOST_ITEMS, _MOST_ECHOES = 65_536, 256, 64
_LENGTH_BYTES = 4

_Seconds = Annotated[float, Field(ge=-1e3, le=1e10)]


class BadBatch(Exception):
    """The message says what is wrong with the request."""


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class ItemHead(_Model):
    """`t` is the capture time on the phone's clock. A frame needs `turn` quarters clockwise."""

    kind: Literal["h264", "vp8", "jpeg", "pcm"]
    t: _Seconds
    bytes: int = Field(gt=0)
    key: bool = False
    turn: int = Field(0, ge=0, le=3)
    rate: int = Field(48_000, ge=8000, le=192_000)

    @property
    def device(self) -> str:
        return MICROPHONE if self.kind == "pcm" else CAMERA


class BatchHead(_Model):
    """Each echo has the time of one of our answers, and the phone's time when that came."""

    stream: str = Field(min_length=1, max_length=64)
    number: int = Field(ge=0)
    sent: _Seconds
    echoes: list[tuple[_Seconds, _Seconds]] = Field([], max_length=_MOST_ECHOES)
    faults: dict[Literal["camera", "microphone"], str | None] = {}
    items: list[ItemHead] = Field([], max_length=_MOST_ITEMS)


@dataclass(frozen=True)
class Batch:
    head: BatchHead
    payloads: list[bytes]


def read_batch(body: bytes) -> Batch:
    """Raises BadBatch."""
    start = _LENGTH_BYTES + int.from_bytes(body[:_LENGTH_BYTES])
    if start > min(len(body), _MOST_HEAD_BYTES):
        raise BadBatch("it does not begin with the length of its head")
    try:
        head = BatchHead.model_validate_json(body[_LENGTH_BYTES:start])
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ("head", *first["loc"])))
        raise BadBatch(f"its {place} is wrong ({first['msg']})") from None
    ends = list(accumulate((item.bytes for item in head.items), initial=start))
    if ends[-1] != len(body):
        raise BadBatch(f"its head counts {ends[-1]} bytes, and it has {len(body)}")
    if any(item.kind == "pcm" and item.bytes % 2 for item in head.items):
        raise BadBatch("its sound ends in half a sample")
    return Batch(head, [body[a:b] for a, b in pairwise(ends)])
