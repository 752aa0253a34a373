import pytest

from referee.web.phones import pairing
from tests.referee.web.pairing import LAN, be_on


@pytest.fixture(autouse=True)
def at_home(monkeypatch):
    be_on(monkeypatch, LAN)
    monkeypatch.setattr(pairing, "_FOLLOW_EVERY_S", 0.05)
