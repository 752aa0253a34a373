"""This referee runs in its own process, does as it is told and can die at any touch of a file."""

import os
import sys
from unittest.mock import patch

from engine.events import Verdict
from referee import api
from referee.errors import BadInput
from referee.games.registry import GAMES
from referee.games.tacocat.live.session import TacoCatSession
from referee.games.tacocat.web.actions import act
from referee.live.game import GameOutput
from referee.live.options import Options
from referee.review.disputes import verdicts
from referee.web.requests import Refusal
from tests.referee.live.running import DEMO

TOUCHES = {"open", "os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "os.chmod"}


def serve(line, data_folder):
    os.environ["REFEREE_DATA"] = str(data_folder)
    patch.multiple("referee.live.session", list_webcams=list, list_microphones=list).start()
    touches_left = None

    def count_down(event, arguments):
        nonlocal touches_left
        if touches_left is not None and event in TOUCHES:
            is_reading = event == "open" and arguments[1] in ("r", "rb")
            if (touches_left := touches_left - (not is_reading)) < 0:
                os._exit(9)

    sys.addaudithook(count_down)
    session = None
    while True:
        request, touches_left = line.recv()
        output = GameOutput(lambda _: None, lambda _: None)
        session = session or TacoCatSession(GAMES, Options(cameras=[], is_deaf=True), output)
        try:
            carry_out(session, request)
        except (Refusal, BadInput):
            line.send(False)
        else:
            line.send(True)


def carry_out(session, request):
    store = session.user_data.recordings
    if request["do"] == "tidy":
        session.tidy()
    elif request["do"] == "verdict":
        verdicts.record(GAMES, store.find(request["name"]), Verdict(0.0, 1.0, "race", None), print)
    elif request["do"] == "judge":
        with store.staging_folder() as folder:
            list(api.judge(DEMO / "events.jsonl", out=folder))
            store.take_in(folder)
    else:
        act(session, request, is_host=True)
