"""All that Taco Cat's page shows, as one JSON object."""

from dataclasses import asdict

from audio.backends.keywords.enrolment import TAKES_A_WORD
from audio.backends.keywords.network import knows
from engine.events import Suggestion, TakesPile, Unsure
from engine.tacocat import EDITIONS
from engine.tacocat.editions import GESTURES, SPECIALS
from referee.devices.faults import advice_in_words
from referee.games.tacocat.live.chant_practice import ChantLesson, ChantTrial
from referee.games.tacocat.live.draft import USUAL_PILE
from referee.games.tacocat.live.session import TacoCatSession
from referee.live.game import LiveGame
from referee.web.session_view import Json, running_of, session_view
from vision.setup.advice import advise


def view_of(evening: TacoCatSession, is_host: bool) -> Json:
    game = evening.game
    shared = session_view(evening, is_host)
    shared["game"] = game and _game(game, evening.games, evening.settings.show_word, is_host)
    if not is_host:
        return shared
    return shared | {
        "table": _table(evening),
        "practice": _practice(evening),
        "deck": _deck(evening),
        "gestures": _gestures(evening),
        "chant": _chant(evening),
        "advice": [] if game else _advice(evening),
    }


def _table(evening: TacoCatSession) -> Json:
    draft = evening.draft
    return {
        "names": draft.names,
        "seats": draft.seats,
        "pile": draft.pile or USUAL_PILE,
        "is_marked": draft.pile is not None,
        "reads_cards": draft.reads_cards,
        "deal": draft.others.get("deal"),
        "chests": [
            (*draft.chests, *[[None] * len(draft.names)] * place)[place - 1]
            for place in range(1, len(evening.rig.cameras))
        ],
        "gestures": draft.others.get("gestures", True),
        "edition": draft.edition.name,
        "editions": {
            name: edition.chant
            for name, edition in (
                {**EDITIONS, **evening.editions.own, draft.edition.name: draft.edition}
            ).items()
        },
    }


def _deck(evening: TacoCatSession) -> Json:
    """A table file's own `taught_folder` is not changed from the page."""
    edition, others = evening.draft.edition, evening.draft.others
    counts = evening.album.counts(edition.name)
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
        "is_own": edition.name in evening.editions.saved,
        "taught": [{"card": card, "pictures": counts.get(card, 0)} for card in edition.labels],
        "taught_folder": others.get("taught"),
        "changes": evening.album.changes,
    }


def _gestures(evening: TacoCatSession) -> Json:
    survey = evening.survey
    return {
        "names": GESTURES,
        "checkable": survey.checkable,
        "is_practising": survey.is_practising,
        "practised": survey.practised,
    }


def _chant(evening: TacoCatSession) -> Json:
    """A table file's own `enrolled_folder` is not changed from the page."""
    chanting, draft = evening.chanting, evening.draft
    practice = (rehearsal := chanting.rehearsal) and rehearsal.practice
    facts = {
        "words": draft.edition.chant,
        "is_known": knows(draft.edition.chant),
        "is_taught": chanting.book.has(draft.edition),
        "enrolled_folder": draft.others.get("enrolled"),
        "is_heard": chanting.heard_right(draft.edition, draft.names) == draft.names,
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


def _practice(evening: TacoCatSession) -> Json:
    proposal = evening.proposal
    return {"is_on": bool(evening.rehearsal), "flips": len(proposal.seats) if proposal else 0}


def _advice(evening: TacoCatSession) -> list[Json]:
    camera = next(iter(evening.rig.cameras), None)
    if camera is None or camera.fault or not (picture := camera.picture):
        return []
    advice = advise(picture.image, camera.fps, evening.draft.pile, evening.proposal)
    is_of_use = (a for a in advice if evening.draft.reads_cards or a.code not in _ABOUT_CARDS)
    return [asdict(each) | {"sentence": advice_in_words(each)} for each in is_of_use]


_ABOUT_CARDS = ("small_card", "unreadable")


def _game(game: LiveGame, number: int, shows_word: bool, is_host: bool) -> Json:
    with game.lock:
        state, board = game.state, game.board
        is_finished = game.is_over or state.winner is not None
        return running_of(game, is_host) | {
            "number": number,
            "players": [{"name": name, "cards": cards} for name, cards in state.cards.items()],
            "pile": state.pile,
            "on_turn": state.on_turn,
            "word": state.due_word if shows_word else None,
            "not_yet_heard": state.not_yet_heard if state.hears else (),
            "call": _call(game),
            "can_undo": state.can_undo and not game.is_over,
            "can_change_players": not state.pile,
            "strain": game.pace.strain.name.lower() if game.is_behind else None,
            "winner": state.winner,
            "reactions": board.reactions() if is_finished else {},
            "closest": [call.as_json() for call in board.closest_finishes() if is_finished],
        }


def _call(game: LiveGame) -> Json | None:
    """It `is_open` while the table can still answer or overrule it."""
    call, state = game.board.call, game.state
    if call is None:
        return None
    is_open = {
        Unsure: state.is_unsure,
        Suggestion: state.has_suggestion,
        TakesPile: state.can_undo,
    }.get(type(call.ruling), False)
    is_fresh = game.board.flips_since_call == 0
    return call.as_json() | {"is_open": is_open, "is_fresh": is_fresh, "claimant": state.claimant}
