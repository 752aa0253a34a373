"""Each role is sent only what it may know. A second loopback address stands in for the network."""

import asyncio
import json
from contextlib import closing
from functools import cache

import aiohttp
import pytest

from audio.samples import from_wav
from referee.games.taboo.decks import MOST_BYTES
from referee.web.sockets import Sockets, serving
from tests.referee.live.running import fetch, until
from tests.referee.live.taboo_toys import DECK
from tests.referee.web.pairing import LAN, on_linux, paired, past_the_warning
from tests.referee.web.sites import site_of

pytestmark = on_linux
CARD_WORDS = DECK.decode().replace(",", " ").split()


@pytest.fixture
def guard(taboo):
    with (
        taboo.open(),
        closing(Sockets(0, LAN)) as sockets,
        serving(site_of(taboo.session, sockets.guard), sockets),
    ):
        yield sockets.guard


@cache
def phone_of(guard):
    return paired(guard.invitation)


def ask(guard, path, body=None, at=LAN):
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    if at != LAN:
        return fetch(f"http://{at}:{guard.port}/api/{path}", data)[:2]
    answer = phone_of(guard).ask(f"/api/{path}", data)
    return answer.status, answer.body


@pytest.mark.parametrize(
    ("at", "query"), [(LAN, ""), (LAN, "?role=boss"), ("127.0.0.1", "?role=scoreboard")]
)
def test_a_scoreboard_is_sent_no_word_of_any_card_during_a_turn(guard, taboo, at, query):
    taboo.start()
    steps = [
        lambda: taboo.act("start_turn"),
        lambda: taboo.say(taboo.card()["target"], None),
        lambda: taboo.act("challenge"),
        lambda: taboo.act("settle"),
        lambda: taboo.act("confirm"),
        lambda: taboo.act("undo"),  # This brings the buzzed card back.
        lambda: taboo.say(taboo.card()["forbidden"][0]),
        lambda: taboo.say(taboo.card()["target"], "other"),
        lambda: taboo.act("challenge"),
        lambda: taboo.act("settle", outcome=None),
        lambda: taboo.say(taboo.card()["target"], "other", 0.6),
        lambda: taboo.act("pause"),
    ]

    async def watch():
        sent, url = [], f"{'https' if at == LAN else 'http'}://{at}:{guard.port}/api/live{query}"
        async with (
            aiohttp.ClientSession(headers=phone_of(guard).cookie) as session,
            session.ws_connect(url, ssl=past_the_warning()) as socket,
        ):
            sent.append(await socket.receive_str())
            for step in steps:
                step()
                answers = [
                    ask(guard, f"view{query}", at=at),
                    ask(guard, f"act{query}", {"do": "set_score", "team": "Red", "points": 0}, at),
                    ask(guard, f"act{query}", {"do": "pass", "deal": 0}, at),
                ]
                assert [status for status, _ in answers] == [200, 200, 400]
                sent += [*(body.decode() for _, body in answers), await socket.receive_str()]
            while not json.loads(sent[-1])["game"]["is_paused"]:
                sent.append(await socket.receive_str())
        return sent

    sent = asyncio.run(watch())
    assert any('"type": "suggestion"' in text for text in sent)
    assert [word for word in CARD_WORDS if any(word in text for text in sent)] == []

    target = taboo.card()["target"]
    taboo.act("resume")
    taboo.run_out()
    assert target in ask(guard, f"view{query}", at=at)[1].decode()
    taboo.act("start_turn")
    assert not any(word in ask(guard, f"view{query}", at=at)[1].decode() for word in CARD_WORDS)


def test_phones_hold_the_card_and_buzz_but_the_sound_stays_on_the_host(guard, taboo):
    taboo.start()
    assert ask(guard, "act", {"do": "start_turn"})[0] == 200
    for role in ("speaker", "opponents"):
        view = json.loads(ask(guard, f"view?role={role}")[1])
        assert view["game"]["card"]["target"] == taboo.card()["target"]
    assert not {"recordings", "cameras", "invitation", "cue"} & view.keys()
    taboo.say(taboo.card()["forbidden"][0])
    until(lambda: taboo.game()["call"]["has_sound"])
    assert ask(guard, "heard/1.wav")[0] == 403
    assert len(from_wav(ask(guard, "heard/1.wav", at="127.0.0.1")[1])) > 0
    assert ask(guard, "heard/2.wav", at="127.0.0.1")[0] == 404
    assert ask(guard, "act?role=opponents", {"do": "replay", "call": 1})[0] == 200
    until(lambda: taboo.clips)
    assert json.loads(ask(guard, "act", {"do": "end"})[1])["code"] == "host_only"


def test_a_deck_is_uploaded_by_the_host_alone_and_may_be_large_but_not_huge(guard):
    many = "".join(f"target{n},one,two,three\n" for n in range(2000)).encode()
    assert ask(guard, "deck?name=a.csv", many)[0] == 403
    status, body = ask(guard, "deck?name=a.csv", many, "127.0.0.1")
    assert (status, json.loads(body)["table"]["own_deck"]["count"]) == (200, 2000)
    status, body = ask(guard, "deck?name=b.csv", b"a" * (MOST_BYTES + 1), "127.0.0.1")
    assert (status, "b.csv: this is too large" in json.loads(body)["message"]) == (400, True)
