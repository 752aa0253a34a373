"""Any request of the page is carried out or refused, and the page can still be drawn."""

import json

from hypothesis import example, given

from referee.games.taboo.web import actions as taboo_actions
from referee.games.tacocat.web import actions
from referee.web.requests import Refusal
from tests.referee.live.taboo_toys import TEAMS, taboo
from tests.referee.live.toys import room
from tests.referee.parsers.strange import JSON_VALUES, altered, seeded

__all__ = ["room", "taboo"]

PLACES = {"seats": [[0, 0.5], [1, 0.5]], "pile": [0.3, 0.3, 0.7, 0.7]}
HOUSEKEEPING = [
    {"do": "settings", "language": "vi", "quota_gb": 3, "show_word": True},
    {"do": "pin", "name": "monday", "pinned": True},
    {"do": "resume_game", "name": "monday"},
]
SET_UP = [
    {"do": "table", "names": ["Ana", "Ben"], **PLACES},
    {"do": "table", "deal": 5, "edition": "german", "chests": [[[0.2, 0.5], None]]},
    {"do": "table", "slap_seconds": 4, "strict_gestures": True, "calls": {"peek": "off"}},
    {"do": "save_edition", "name": "ours", "chant": ["bò", "gà"], "specials": {"c": "knock"}},
    {"do": "delete_edition", "name": "ours"},
    {"do": "forget", "card": "goat"},
]
PLAY = [
    {"do": "give_pile", "player": "Ana", "call": None},
    {"do": "overrule", "player": "Ben"},
    {"do": "set_cards", "player": "Ana", "cards": 4},
    {"do": "set_players", "players": ["Ana", "Ben"], "cards": [3, 3], **PLACES},
]
TABOO_SET_UP = [
    {"do": "table", "teams": TEAMS},
    {"do": "table", "language": "pt", "cards": "green", "calls": {"sound": "off"}},
    {"do": "table", "turn_seconds": 30, "rounds": 2, "reshuffle": False},
    {"do": "forget_voice", "player": "Ana"},
]
TABOO_PLAY = [
    {"do": "set_score", "team": "Red", "points": 2},
    {"do": "choose_speaker", "speaker": "Ben"},
    {"do": "pass", "deal": 1},
    {"do": "undo", "call": 0},
    {"do": "replay", "call": 1},
    {"do": "challenge", "call": 1},
    {"do": "settle", "call": 1, "outcome": "guessed"},
]


def send_any_like(requests, room, act):
    @seeded(80)
    @given(altered(requests, JSON_VALUES))
    @example(requests[0])
    @example({})
    def check(request):
        try:
            act(room.session, request, is_host=True)
        except Refusal as refusal:
            outcomes.add("refused" if str(refusal) else "")
        else:
            outcomes.add("done")
        json.dumps(room.view(), allow_nan=False, ensure_ascii=False).encode()

    outcomes = set()
    check()
    assert outcomes == {"done", "refused"}


def test_at_a_table_of_taco_cat(room):
    with room.open():
        send_any_like([*SET_UP, *HOUSEKEEPING], room, actions.act)
        room.act("table", edition="classic", chests=[])
        room.start()
        send_any_like(PLAY, room, actions.act)
        assert not room.session.game.is_over


def test_at_a_table_of_taboo(taboo):
    with taboo.open():
        send_any_like([*TABOO_SET_UP, *HOUSEKEEPING], taboo, taboo_actions.act)
        taboo.start(language="en")
        send_any_like(TABOO_PLAY, taboo, taboo_actions.act)
        taboo.act("start_turn")
        taboo.act("pass")
        send_any_like(TABOO_PLAY, taboo, taboo_actions.act)
        assert not taboo.session.game.is_over
