"""Keeps which phones are paired, and where they find the referee. It holds no phone's secret."""

import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from ipaddress import IPv4Address

from pydantic import TypeAdapter, ValidationError

from referee.errors import BadInput
from referee.storage.remembered import Document, RememberedFile


@dataclass(frozen=True)
class PairedPhone:
    """`used_at` is in seconds since 1970."""

    id: str
    name: str
    secret_sha256: str
    used_at: int


@dataclass(frozen=True)
class Place:
    """The phones were last let in here. `is_asked` holds until the user closes the network."""

    address: str = ""
    port: int = 0
    router: str = ""
    is_asked: bool = False

    def __post_init__(self) -> None:
        if self.address:
            IPv4Address(self.address)  # A name would be looked up on the network.


@dataclass(frozen=True)
class _Kept:
    place: Place = Place()
    phones: tuple[PairedPhone, ...] = ()


_READER = TypeAdapter(_Kept)


class Pairings:
    """A change that the disk refuses holds until the referee stops, and is tried again."""

    def __init__(self, file: RememberedFile) -> None:
        self._file, self._lock = file, threading.Lock()
        self._unsaved: list[Callable[[_Kept], _Kept]] = []
        self._kept = _Kept()
        self.refresh()

    @property
    def phones(self) -> tuple[PairedPhone, ...]:
        return self._kept.phones

    @property
    def place(self) -> Place:
        return self._kept.place

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    def refresh(self) -> None:
        """Takes in what another referee has changed."""
        with self._lock:
            self._kept = self._with_unsaved(self._file.recall(self._read) or _Kept())
            if self._unsaved:
                self._save()

    def add(self, phone: PairedPhone) -> None:
        self._change_phones(lambda phones: [*(p for p in phones if p.id != phone.id), phone])

    def remove(self, phone_id: str) -> None:
        self._change_phones(lambda phones: [each for each in phones if each.id != phone_id])

    def mark_used(self, phone_id: str, used_at: int) -> None:
        self._change_phones(
            lambda phones: [replace(p, used_at=used_at) if p.id == phone_id else p for p in phones]
        )

    def keep_place(self, place: Place) -> None:
        self._change(lambda kept: replace(kept, place=place))

    def _change_phones(self, edit: Callable[[tuple[PairedPhone, ...]], list[PairedPhone]]) -> None:
        self._change(lambda kept: replace(kept, phones=tuple(edit(kept.phones))))

    def _change(self, edit: Callable[[_Kept], _Kept]) -> None:
        with self._lock:
            self._unsaved.append(edit)
            self._kept = edit(self._kept)
            self._save()

    def _save(self) -> None:
        def changed(document: Document) -> Document:
            kept = self._with_unsaved(self._read(document))
            return {"place": asdict(kept.place), "phones": [asdict(each) for each in kept.phones]}

        try:
            self._file.change(changed, starts_anew=True)
        except BadInput as error:
            self._file.tell(f"{error} Changes to the phones hold only until the referee stops.")
        else:
            self._unsaved = []

    def _with_unsaved(self, kept: _Kept) -> _Kept:
        for edit in self._unsaved:
            kept = edit(kept)
        return kept

    def _read(self, document: Document) -> _Kept:
        try:
            return _READER.validate_python(document)
        except ValidationError:
            raise BadInput(self._file.path, "this is no list of paired phones.") from None
