"""Puts one phone's batches in order and on our clock, and hands their items to its feeds."""

import math
import threading
from collections import deque
from dataclasses import dataclass

from referee.devices.clock import now
from referee.devices.feed import CAMERA, MICROPHONE
from referee.devices.phones.batch import Batch, BatchHead, ItemHead
from referee.devices.phones.clock import PhoneClock

_CONNECTED_S = 3.0  # An idle phone calls once a second.
_AWAITED_S, _MOST_AWAITING = 0.6, 16  # By then the phone has given up a missing request.
_STALE_S = 1.0  # The game has taken a later item for lost.
_EARLY_S = 0.25
_MOST_WAITING_S, _MOST_WAITING_ITEMS = 2.0, 400
_REMEMBERED_STREAMS = 16


@dataclass(frozen=True)
class Packet:
    """It is a frame or some sound, captured at `t` and received `delay_s` later, on our clock.

    `follows_on` says that nothing was lost since the packet before.
    """

    head: ItemHead
    payload: bytes
    t: float
    delay_s: float
    follows_on: bool


class PacketQueue:
    """A reader that falls behind loses what was waiting, since a backlog would never end."""

    def __init__(self) -> None:
        self._packets, self._changed = deque[Packet](), threading.Condition()
        self._is_whole = self.is_shut = False
        self.needs_key = True

    def __len__(self) -> int:
        return len(self._packets)

    def put(self, head: ItemHead, payload: bytes, t: float, delay_s: float) -> None:
        with self._changed:
            waited_s = t - self._packets[0].t if self._packets else 0.0
            if waited_s > _MOST_WAITING_S or len(self._packets) >= _MOST_WAITING_ITEMS:
                self._packets.clear()
                self._is_whole = False
            self._packets.append(Packet(head, payload, t, delay_s, self._is_whole))
            self._is_whole = True
            self._changed.notify()

    def break_off(self) -> None:
        self._is_whole = False

    def take(self) -> Packet | None:
        """Waits for a packet, and returns None once it is shut."""
        with self._changed:
            self._changed.wait_for(lambda: self._packets or self.is_shut)
            return None if self.is_shut else self._packets.popleft()

    def shut(self) -> None:
        with self._changed:
            self.is_shut = True
            self._changed.notify()


class PhoneLink:
    """Only one thread may `receive`. `faults` are those that the phone has told of."""

    def __init__(self) -> None:
        self.name, self.is_withdrawn = "", False
        self.faults: dict[str, str] = {}
        self._queues: dict[str, PacketQueue] = {}
        self.clock, self._heard_at = PhoneClock(), -math.inf
        self._streams = deque[str](maxlen=_REMEMBERED_STREAMS)
        self._next = 0
        self._early: dict[int, tuple[Batch, float]] = {}

    @property
    def is_connected(self) -> bool:
        return now() - self._heard_at < _CONNECTED_S

    def ask_for(self, kind: str) -> PacketQueue:
        """The phone sends its camera or microphone until the queue is shut."""
        self._queues = self._queues | {kind: PacketQueue()}
        return self._queues[kind]

    def receive(self, batch: Batch, began: float, arrived: float) -> dict[str, bool]:
        """Its first byte came at `began`. Returns what is wanted of the page that sent it."""
        head = batch.head
        queues = {kind: each for kind, each in self._queues.items() if not each.is_shut}
        if self._is_current(head, arrived):
            self._heard_at = arrived
            self.clock.note(head.sent, began, head.echoes)
            if head.number >= self._next:
                self._early[head.number] = batch, arrived
            self._pass_on_in_order(queues, arrived)
        else:
            queues = {}
        needs_key = CAMERA in queues and queues[CAMERA].needs_key
        return {kind: kind in queues for kind in (CAMERA, MICROPHONE)} | {"needs_key": needs_key}

    def _is_current(self, head: BatchHead, arrived: float) -> bool:
        """An earlier stream is a straggler or an older tab, and counts only if all else is gone."""
        if self._streams and head.stream == self._streams[-1]:
            return True
        is_earlier = head.stream in self._streams
        if is_earlier and arrived - self._heard_at < _CONNECTED_S:
            return False
        self._streams.append(head.stream)
        self._next, self._early = head.number if is_earlier else 0, {}
        self._break_off()
        return True

    def _pass_on_in_order(self, queues: dict[str, PacketQueue], arrived: float) -> None:
        while self._early:
            number, since = min(self._early), min(at for _, at in self._early.values())
            if number != self._next:
                if arrived - since < _AWAITED_S and len(self._early) <= _MOST_AWAITING:
                    return
                self._break_off()
            (batch, _), self._next = self._early.pop(number), number + 1
            self.faults = {kind: code for kind, code in batch.head.faults.items() if code}
            for head, payload in zip(batch.head.items, batch.payloads, strict=True):
                if head.device in queues:
                    self._pass_on(queues[head.device], head, payload, arrived)

    def _pass_on(self, queue: PacketQueue, head: ItemHead, payload: bytes, arrived: float) -> None:
        t = self.clock.ours(head.t) if self.clock.is_known else -math.inf
        if -_EARLY_S < arrived - t < _STALE_S:
            queue.put(head, payload, t, arrived - t)
        else:
            queue.break_off()

    def _break_off(self) -> None:
        for queue in self._queues.values():
            queue.break_off()
