"""Gives all that Taboo's page shows, as one JSON object. Each role may know only a part."""

from collections import Counter
from dataclasses import asdict, replace

from engine.codec import TIME_DECIMALS
from engine.events import Undo
from engine.taboo.cards import Card
from engine.taboo.events import BUZZED, MAYBE_GUESSED, PASSED, Buzz, Doubt, Point
from engine.taboo.game import step
from engine.taboo.redo import to_redo, to_undo
from engine.taboo.state import TabooState
from engine.taboo.turns import settle
from referee.devices.feed import MICROPHONE
from referee.games.taboo.decks import LANGUAGES
from referee.games.taboo.live.board import rule_of
from referee.games.taboo.live.challenges import challenged_call
from referee.games.taboo.live.draft import MOST_IN_A_TEAM
from referee.games.taboo.live.enrolment import TAKE_SECONDS, Take
from referee.games.taboo.live.game import LiveTaboo
from referee.games.taboo.live.session import TabooSession
from referee.web.session_view import Json, running_of, session_view
from referee.web.undoing import Undoing


def _without_its_rule(ruling: Doubt | Point | None) -> Doubt | Point | None:
    """The guessers have heard the word, so the rule would tell them how near the card it is."""
    is_slip = isinstance(ruling, Doubt) and ruling.reason != MAYBE_GUESSED
    return replace(ruling, reason=Buzz.type) if ruling and is_slip else ruling


UNDOING = Undoing(
    lambda state: _without_its_rule(to_undo(state)), lambda state: _without_its_rule(to_redo(state))
)
HOLDER, SPEAKER, OPPONENTS, SCOREBOARD = ROLES = ("holder", "speaker", "opponents", "scoreboard")
_PREVIEWED_CARDS = 3


def view_of(session: TabooSession, is_host: bool, role: str = SCOREBOARD) -> Json:
    game = session.game
    view: Json = session_view(session, is_host) | {"role": role, "game": None}
    if game is None:
        return view | ({"table": _table(session), "voices": _voices(session)} if is_host else {})
    with game.at_present() as state:
        needed = [f for f in view["faults"] if f["kind"] == MICROPHONE or state.setup.printed]
        return view | {
            "game": _game(game, role, is_host) | {"number": session.games_begun},
            "faults": needed,
            "seconds_left": round(state.seconds_left, 2),
        }


def sees_words(game: LiveTaboo, role: str) -> bool:
    """The guessers get no word of any card until the turn is over: undo may bring it back."""
    return role != SCOREBOARD or game.state.is_settled


def _table(session: TabooSession) -> Json:
    draft, deck = session.draft, session.own_deck
    return asdict(draft.house) | {
        "teams": [asdict(team) for team in draft.teams],
        "most_in_a_team": MOST_IN_A_TEAM,
        "language": draft.language,
        "languages": list(dict.fromkeys([*LANGUAGES, draft.language])),
        "cards": draft.cards,
        "own_deck": deck
        and {
            "name": deck.path.stem,
            "count": len(deck.cards),
            "preview": [asdict(card) for card in deck.cards[:_PREVIEWED_CARDS]],
            "warnings": [f"{deck.name}: {note}" for note in deck.notes],
            "notes": [note.as_json() for note in deck.notes],
        },
    }


def _voices(session: TabooSession) -> Json:
    """A table file's own `folder` is not changed from the page."""
    enrolment, practice = session.enrolment, session.runner.practice
    take = practice if isinstance(practice, Take) else None
    return {
        "known": enrolment.known(session.draft.players),
        "others": enrolment.others(session.draft.players),
        "unheard": enrolment.unheard,
        "take": take and {"player": take.player, "share": round(take.seconds / TAKE_SECONDS, 2)},
        "folder": session.draft.others.get("voices"),
    }


def _game(game: LiveTaboo, role: str, is_host: bool) -> Json:
    state, board, has_words = game.state, game.board, sees_words(game, role)
    suggested, score = state.suggested, state.score
    suggestion = suggested and {
        **(_call(game, board.suggestion, has_words) or {}),
        "is_latest": suggested.is_latest,
        "cards_ago": len(state.deals) - 1 - suggested.deal,
        "deal": suggested.deal + 1,
        "may_be_guess": state.asks_if_guessed,
    }
    return running_of(game, is_host and has_words) | {
        "teams": [
            {"name": team, "players": players, "score": score[team]}
            for team, players in state.setup.teams.items()
        ],
        "turn": state.turn and {"team": state.turn.team, "speaker": state.turn.speaker},
        "turns": {"begun": len(state.turns), "regular": state.setup.regular_turns},
        "turn_seconds": state.setup.house.turn_seconds,
        "next": {
            "team": state.next_team,
            "speaker": game.chosen_speaker or state.next_speaker,
            "is_tie_break": state.next_is_tie_break,
        },
        "deal": len(state.deals),
        "card": _card(state.card) if role != SCOREBOARD and not game.is_disputing else None,
        "has_card": bool(state.card if state.turn else state.held),
        "is_printed": state.setup.printed,
        "calls": len(board.shown),
        "call": _call(game, board.latest, has_words),
        "suggestion": suggestion,
        "challenge": _challenge(game, has_words) if board.challenge and not game.is_over else None,
        "takes_late_buzz": not (state.turn or game.is_over) and state.buzzer_deal is not None,
        "last_turn": _last_turn(game) if has_words and state.turns and not state.turn else None,
        "can_undo": state.can_undo and not game.is_over,
        **UNDOING.view(game),
        "undo_reach": _undo_reach(state),
        "is_settled": state.is_settled,
        "is_running": state.turn is not None and not state.paused,
        "is_replaying": game.is_replaying(),
        "listens": state.listens,
        "microphones": len(game.umpire.game.table.microphones),
        "is_behind": game.is_behind,
        "winner": state.winner,
        "speakers": _speakers(state) if game.is_over or game.has_winner else [],
    }


def _undo_reach(state: TabooState) -> Json | None:
    """Says what an undo would come to, if it takes a point from a turn that is over."""
    if not isinstance(to_undo(state), Point):
        return None
    turn = state.turns[state.deals[state.history[-1].deal].turn]
    if not turn.is_over:
        return None
    after, _ = step(state, Undo(state.t))
    return {"speaker": turn.speaker, "score": after.points, "winner": settle(after).winner}


def _card(card: Card | None) -> Json | None:
    return asdict(card) if card else None


def _call(game: LiveTaboo, number: int | None, has_words: bool) -> Json | None:
    if (ruling := game.board.find(number)) is None:
        return None
    facts: Json = {"number": number, "call": ruling.call, "type": ruling.type}
    facts["t"] = round(ruling.t, TIME_DECIMALS)
    if not isinstance(ruling, Point | Buzz | Doubt):
        return facts | {"reason": ruling.reason}
    facts |= {"has_sound": game.board.has_sound(number), "note": game.board.note_on(number)}
    if isinstance(ruling, Point):
        return facts | {"team": ruling.team, "reason": ruling.reason}
    facts["player"] = ruling.player
    if isinstance(ruling, Doubt):
        facts |= {"because": ruling.because, "is_guess": ruling.reason == MAYBE_GUESSED}
    if has_words:
        facts |= {"rule": rule_of(ruling), "heard": ruling.heard, "word": ruling.word}
    return facts


def _challenge(game: LiveTaboo, has_words: bool) -> Json:
    """It has no `call` once that has been taken back in some other way."""
    if (call := challenged_call(game)) is None:
        return {"call": None}
    return {
        "call": _call(game, call.number, has_words),
        "target": call.verdict.target if has_words else None,
        "team": game.state.turns[call.deal.turn].team,
        "outcomes": call.outcomes,
    }


def _last_turn(game: LiveTaboo) -> Json:
    state, board = game.state, game.board
    cards = [
        {
            "target": deal.card and deal.card.target,
            "outcome": deal.outcome,
            "team": state.scorer(deal),
            "call": _call(game, board.number_of(deal), has_words=True),
        }
        for deal in state.deals_of_last_turn
        if deal.card or deal.outcome
    ]
    doubts = [because for because, _ in board.doubts.most_common()]
    return {"speaker": state.turns[-1].speaker, "cards": cards, "doubts": doubts}


def _speakers(state: TabooState) -> list[Json]:
    """Returns the speakers' figures, with the best speaker first."""
    outcomes = Counter((state.turns[deal.turn].speaker, deal.outcome) for deal in state.deals)
    guessed, teams = state.guessed_for, {turn.speaker: turn.team for turn in state.turns}

    def rank(name: str) -> tuple[int, int]:
        return -guessed[name], outcomes[name, BUZZED] + outcomes[name, PASSED]

    return [
        {"name": name, "team": teams[name], "guessed": guessed[name]}
        | {outcome: outcomes[name, outcome] for outcome in (BUZZED, PASSED)}
        for name in sorted(teams, key=rank)
    ]
