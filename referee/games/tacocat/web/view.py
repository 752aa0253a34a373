"""Gives all that Taco Cat's page shows, as one JSON object."""

from dataclasses import asdict

from audio.backends.keywords.enrolment import TAKES_A_WORD
from audio.backends.keywords.network import is_trained_on
from engine.codec import to_json
from engine.events import Suggestion, TakesPile, Unsure
from engine.tacocat import EDITIONS
from engine.tacocat.commands.redo import to_redo
from engine.tacocat.commands.undo import to_undo
from engine.tacocat.editions import GESTURES, SPECIALS
from referee.devices.faults import advice_in_words
from referee.games.tacocat.live.chant_practice import ChantLesson, ChantTrial
from referee.games.tacocat.live.game import LiveTacoCat
from referee.games.tacocat.live.session import TacoCatSession
from referee.review.replay.race import race_of
from referee.web.session_view import Json, running_of, session_view
from referee.web.undoing import Undoing
from vision.setup.advice import advise
from vision.setup.practice import Practice

UNDOING = Undoing(to_undo, to_redo)
_ABOUT_CARDS = ("small_card", "unreadable")


def view_of(session: TacoCatSession, is_host: bool) -> Json:
    game = session.game
    shared = session_view(session, is_host)
    shared["game"] = game and _game(game, session.games_begun, session.settings.show_word, is_host)
    if not is_host:
        return shared
    return shared | {
        "table": _table(session),
        "practice": _practice(session),
        "deck": _deck(session),
        "gestures": _gestures(session),
        "chant": _chant(session),
        "check": _check(session),
        "advice": [] if game else _advice(session),
    }


def _table(session: TacoCatSession) -> Json:
    draft = session.draft
    editions = {**EDITIONS, **session.editions.own, draft.edition.name: draft.edition}
    picture = next((feed.picture for feed in session.devices.cameras), None)
    return asdict(draft.house) | {
        "names": draft.names,
        "seats": draft.seats,
        "pile": draft.pile_in(picture.image if picture else None),
        "is_marked": draft.pile is not None,
        "reads_cards": draft.reads_cards,
        "deal": draft.others.get("deal"),
        "chests": [
            (*draft.chests, *[[None] * len(draft.names)] * place)[place - 1]
            for place in range(1, len(session.devices.cameras))
        ],
        "edition": draft.edition.name,
        "editions": {name: edition.chant for name, edition in editions.items()},
    }


def _deck(session: TacoCatSession) -> Json:
    """A table file's own `taught_folder` is not changed from the page."""
    edition, others = session.draft.edition, session.draft.others
    counts = session.taught_cards.counts(edition.name)
    return {
        "name": edition.name,
        "language": others.get("language", "en"),
        "chant": edition.chant,
        "cards": edition.cards,
        "extra_specials": {
            card: gesture
            for card, gesture in edition.specials.items()
            if SPECIALS.get(card) != gesture
        },
        "is_own": edition.name in session.editions.saved,
        "taught": [{"card": card, "pictures": counts.get(card, 0)} for card in edition.labels],
        "taught_folder": others.get("taught"),
        "changes": session.taught_cards.files.changes,
    }


def _gestures(session: TacoCatSession) -> Json:
    gesture_setup = session.gesture_setup
    return {
        "names": GESTURES,
        "checkable": gesture_setup.checkable,
        "is_practising": gesture_setup.is_practising,
        "practised": gesture_setup.practised,
    }


def _chant(session: TacoCatSession) -> Json:
    """A table file's own `enrolled_folder` is not changed from the page."""
    chant_setup, draft, practice = session.chant_setup, session.draft, session.runner.practice
    facts = {
        "words": draft.edition.chant,
        "is_known": is_trained_on(draft.edition.chant),
        "is_taught": chant_setup.enrolled.has(draft.edition),
        "enrolled_folder": draft.others.get("enrolled"),
        "is_heard": chant_setup.heard_right(draft.edition, draft.names) == draft.names,
        "practice": None,
    }
    if isinstance(practice, ChantTrial):
        progress = {"word": practice.latest, "count": practice.run, "needed": practice.needed}
        return facts | {"practice": {"kind": "trial", **progress}}
    if isinstance(practice, ChantLesson):
        word, count = practice.enrolment.wanted, practice.enrolment.count
        progress = {"word": word, "count": count, "needed": TAKES_A_WORD}
        return facts | {"practice": {"kind": "lesson", **progress}}
    return facts


def _practice(session: TacoCatSession) -> Json:
    """What the round doubted is told until every seat is placed."""
    practice, draft = session.runner.practice, session.draft
    if isinstance(practice, Practice):
        return {"is_on": True, **asdict(practice.progress)}
    doubt = session.practice_doubt
    doubt = doubt if doubt and doubt.trouble.lasts and draft.unplaced else draft.doubt
    return {"is_on": False, "has_found": bool(session.proposal), "doubt": doubt and asdict(doubt)}


def _check(session: TacoCatSession) -> Json:
    checks = session.checks
    running = checks.running
    return {
        "cue": running and asdict(running.cue) | {"rounds": len(running.rounds)},
        "result": checks.result,
        "kept_as": checks.kept_as,
        "is_filmed": bool(session.settings.record) and not session.is_disk_full,
        "can_begin": session.can_check,
    }


def _advice(session: TacoCatSession) -> list[Json]:
    camera = next(iter(session.devices.cameras), None)
    if camera is None or camera.fault or not (picture := camera.picture):
        return []
    advice = advise(picture.image, camera.fps, session.draft.pile, session.proposal)
    is_of_use = (a for a in advice if session.draft.reads_cards or a.code not in _ABOUT_CARDS)
    return [asdict(each) | {"sentence": advice_in_words(each)} for each in is_of_use]


def _game(game: LiveTacoCat, number: int, shows_word: bool, is_host: bool) -> Json:
    with game.at_present() as state:
        board = game.board
        is_finished = game.is_over or state.winner is not None
        return running_of(game, is_host) | {
            "number": number,
            "players": [{"name": name, "cards": cards} for name, cards in state.cards.items()],
            "pile": state.pile,
            "counted": state.counted,
            "in_play": state.in_play,
            "deck_size": state.setup.deck_size,
            "on_turn": state.on_turn,
            "word": state.due_word if shows_word else None,
            "not_yet_heard": state.not_yet_heard if state.hears else (),
            "call": _call(game),
            "distrust": [to_json(each) for each in state.distrust],
            "can_undo": state.can_undo and not game.is_over,
            **UNDOING.view(game),
            "can_change_players": not state.pile,
            "strain": game.pace.strain.name.lower() if game.is_behind else None,
            "winner": state.winner,
            "reactions": board.reactions() if is_finished else {},
            "closest": [_ruling(game, each) for each in board.closest_finishes() if is_finished],
        }


def _call(game: LiveTacoCat) -> Json | None:
    """The call `is_open` while the table can still answer or overrule it."""
    number, state = game.board.latest, game.state
    if number is None:
        return None
    is_open = {
        Unsure: state.is_unsure,
        Suggestion: state.has_suggestion,
        TakesPile: state.can_undo,
    }.get(type(game.board.find(number)), False)
    is_fresh = game.board.flips_since_call == 0
    facts = {"is_open": is_open, "is_fresh": is_fresh, "claimant": state.claimant}
    return _ruling(game, number) | facts


def _ruling(game: LiveTacoCat, number: int) -> Json:
    """A slap that came too soon did so this many `seconds` after its card, if that is known."""
    ruling, has_picture = game.board.find(number), bool(game.board.pictures.get(number))
    facts = to_json(ruling) | {"number": number, "picture": has_picture}
    call = game.board.ledger.calls.get(ruling.call)
    if isinstance(ruling, TakesPile) and ruling.because and call:
        facts["seconds"] = race_of(call).why.values.get("seconds")
    return facts
