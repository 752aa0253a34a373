"""Pairs the phones that bring a code, knows them again by their secrets, and withdraws them."""

import asyncio
import hashlib
import hmac
import math
import secrets
import time
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from aiohttp import web

from referee.devices.phones import Phones, device_id
from referee.limits import MOST_PHONES
from referee.storage.pairings import PairedPhone, Pairings
from referee.storage.settings import Settings, SettingsFile
from referee.web.phones.codes import Codes
from referee.web.phones.home_network import HomeNetwork
from referee.web.phones.unpaired import turned_away
from referee.web.phones.uses import changes_without, uses_of

COOKIE = "__Host-phone"
_COOKIE_LASTS_S = 400 * 86_400  # Browsers keep none for longer.
_ID_BYTES, _SECRET_BYTES = 6, 32
_CONNECTED_S = 5.0  # An open page asks for something at least every three seconds.
_LATELY_S, _MARK_USED_EVERY_S = 86_400, 3600
_FOLLOW_EVERY_S = 2.0
# Each is the same word in all of the page's languages.
_KINDS, _ANY_KIND = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux"), "Smartphone"

ChangeSettings = Callable[[Mapping[str, Any]], object]


class Pairing:
    """Until a site is attached, the settings are those on disk."""

    def __init__(self, pairings: Pairings, network: HomeNetwork, file: SettingsFile) -> None:
        self.pairings, self.network, self.codes = pairings, network, Codes()
        self.attach(Phones(), file.read, file.change)
        self._heard_at: dict[str, float] = {}
        self._scans = Counter[str]()
        self._lock = asyncio.Lock()
        self._keeping_up: asyncio.Task[None] | None = None

    def attach(
        self, phones: Phones, settings: Callable[[], Settings], change_settings: ChangeSettings
    ) -> None:
        self._devices, self.settings, self._change_settings = phones, settings, change_settings
        self._name_the_devices()

    def invitation(self, is_printed: bool = False) -> str | None:
        if not (origin := self.network.origin):
            return None
        return f"{origin}/?key={self.codes.printed() if is_printed else self.codes.shown()}"

    def phone_of(self, request: web.Request) -> PairedPhone | None:
        offered = _sha256(request.cookies.get(COOKIE, "")).encode()
        for phone in self.pairings.phones:
            if hmac.compare_digest(offered, phone.secret_sha256.encode()):
                return phone
        return None

    async def admit(self, request: web.Request) -> None:
        """It returns for a paired phone. Anyone else is answered by what it raises."""
        phone = self.phone_of(request)
        if "key" in request.query and (phone is None or request.path == "/"):
            raise await self._scanned(request, phone)
        if phone is None or self.network.listener is None:
            raise turned_away(request)
        self.network.listener.note_phone(request.transport, phone.id)
        self._heard_at[phone.id] = time.monotonic()

    async def withdraw(self, phone_id: str) -> None:
        """The phone may still know a code, so every code ends too."""
        async with self._lock:
            self.codes.cancel_all()
            await self._remove(phone_id)

    async def start(self, make_protocol: Callable[[], asyncio.Protocol]) -> None:
        self.network.start(make_protocol, any(map(self._is_still_used, self.pairings.phones)))
        await self.network.follow()
        self._keeping_up = asyncio.create_task(self._keep_up())

    async def stop(self) -> None:
        await self.network.stop()
        if self._keeping_up:
            self._keeping_up.cancel()
            await asyncio.wait([self._keeping_up])

    def view_of(self, phone: PairedPhone, settings: Settings) -> dict[str, Any]:
        """By `scans`, the pages know that a phone which was paired before has scanned again."""
        return {
            "id": phone.id,
            "device": device_id(phone.id),
            "name": phone.name,
            "is_connected": self._is_connected(phone),
            "scans": self._scans[phone.id],
            "uses": uses_of(phone.id, settings),
        }

    async def _keep_up(self) -> None:
        """Follows the computer's network, and what another referee does to the pairings."""
        while True:
            await asyncio.sleep(_FOLLOW_EVERY_S)
            async with self._lock:
                before = self._ids()
                await asyncio.to_thread(self._refresh)
                if before - self._ids():
                    self.codes.cancel_all()
                    self._cut_the_withdrawn()
            await self.network.follow()

    async def _scanned(self, request: web.Request, phone: PairedPhone | None) -> web.HTTPException:
        admitted = web.HTTPFound("/")  # This takes the code out of the address bar.
        async with self._lock:
            if not self.codes.accepts(request.query["key"], request.remote):
                return admitted if phone else turned_away(request)
            secret = request.cookies[COOKIE] if phone else secrets.token_urlsafe(_SECRET_BYTES)
            phone = phone or await self._pair(request, secret)
        self._scans[phone.id] += 1
        admitted.set_cookie(
            COOKIE, secret, max_age=_COOKIE_LASTS_S, secure=True, httponly=True, samesite="Lax"
        )
        return admitted

    async def _pair(self, request: web.Request, secret: str) -> PairedPhone:
        """A café's guests come and go, so the phone that has been idle the longest makes room."""
        if len(phones := self.pairings.phones) >= MOST_PHONES:
            settings = self.settings()
            idle = [p for p in phones if not self._is_connected(p) and not uses_of(p.id, settings)]
            if not idle:
                raise turned_away(request, "too_many_phones")
            await self._remove(min(idle, key=lambda phone: phone.used_at).id)
        name = self._name_for(request.headers.get("User-Agent", ""))
        phone = PairedPhone(secrets.token_hex(_ID_BYTES), name, _sha256(secret), int(time.time()))
        await asyncio.to_thread(self.pairings.add, phone)
        self._name_the_devices()
        return phone

    async def _remove(self, phone_id: str) -> None:
        await asyncio.to_thread(self.pairings.remove, phone_id)
        self._cut_the_withdrawn()
        self._heard_at.pop(phone_id, None)
        self._scans.pop(phone_id, None)
        if changes := changes_without(phone_id, self.settings()):
            await asyncio.to_thread(self._change_settings, changes)
        self._devices.forget(phone_id)

    def _name_the_devices(self) -> None:
        for phone in self.pairings.phones:
            self._devices.set_name(phone.id, phone.name)

    def _cut_the_withdrawn(self) -> None:
        if listener := self.network.listener:
            listener.cut_all_but(self._ids())

    def _ids(self) -> set[str]:
        return {phone.id for phone in self.pairings.phones}

    def _name_for(self, browser: str) -> str:
        kind = next((each for each in _KINDS if each in browser), _ANY_KIND)
        taken = {phone.name for phone in self.pairings.phones}
        names = (kind if n == 1 else f"{kind} ({n})" for n in count(1))
        return next(name for name in names if name not in taken)

    def _is_connected(self, phone: PairedPhone) -> bool:
        silent_s = time.monotonic() - self._heard_at.get(phone.id, -math.inf)
        return self.network.listener is not None and silent_s < _CONNECTED_S

    def _is_still_used(self, phone: PairedPhone) -> bool:
        return time.time() - phone.used_at < _LATELY_S or bool(uses_of(phone.id, self.settings()))

    def _refresh(self) -> None:
        self.pairings.refresh()
        self._name_the_devices()
        for phone in filter(self._is_connected, self.pairings.phones):
            if abs(time.time() - phone.used_at) > _MARK_USED_EVERY_S:
                self.pairings.mark_used(phone.id, int(time.time()))


def _sha256(secret: str) -> str:
    """A secret is long and random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
