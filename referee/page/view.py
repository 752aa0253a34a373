"""All that the page shows, as one JSON object."""

from dataclasses import asdict
from typing import Any

from engine.events import Suggestion, TakesPile, Unsure
from engine.tacocat import EDITIONS
from engine.tacocat.editions import GESTURES, SPECIALS
from referee.devices.faults import SYSTEM
from referee.devices.feed import Feed
from referee.live.draft import USUAL_PILE
from referee.live.evening import Evening
from referee.live.game import LiveGame
from vision.advice import advise

Json = dict[str, Any]


def view_of(evening: Evening, is_host: bool) -> Json:
    """A phone on the network is not the host, and is shown the game alone."""
    game, settings = evening.game, evening.settings
    shared = {
        "is_host": is_host,
        "system": SYSTEM,
        "game": game and _game(game, evening.games, settings.show_word),
        "faults": [asdict(feed.fault) for feed in evening.rig.feeds if feed.fault],
        "settings": {"language": settings.language, "show_word": settings.show_word},
    }
    if not is_host:
        return shared
    return shared | {
        "settings": asdict(settings),
        "cue": evening.sounds.for_the_page,
        "webcams": [asdict(choice) for choice in evening.webcams],
        "microphones": [asdict(choice) for choice in evening.microphones],
        "cameras": [_camera(feed) for feed in evening.rig.cameras],
        "microphone": evening.rig.microphone and _microphone(evening.rig.microphone, game is None),
        "table": _table(evening),
        "practice": _practice(evening),
        "deck": _deck(evening),
        "gestures": _gestures(evening),
        "advice": [] if game else _advice(evening),
        "recordings": [asdict(entry) for entry in evening.recordings],
        "recordings_folder": str(evening.home.shelf.folder),
    }


def _camera(feed: Feed) -> Json:
    picture, fps = feed.picture, feed.fps
    size = picture and picture.image.shape[1::-1]
    return asdict(feed.choice) | {"is_file": feed.is_file, "size": size, "fps": fps and round(fps)}


def _microphone(feed: Feed, has_meter: bool) -> Json:
    return asdict(feed.choice) | {
        "is_file": feed.is_file,
        "level": round(feed.level * has_meter, 2),
    }


def _table(evening: Evening) -> Json:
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


def _deck(evening: Evening) -> Json:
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


def _gestures(evening: Evening) -> Json:
    survey = evening.survey
    return {
        "names": GESTURES,
        "checkable": survey.checkable,
        "is_practising": survey.is_practising,
        "practised": survey.practised,
    }


def _practice(evening: Evening) -> Json:
    proposal = evening.proposal
    return {"is_on": bool(evening.rehearsal), "flips": len(proposal.seats) if proposal else 0}


def _advice(evening: Evening) -> list[Json]:
    camera = next(iter(evening.rig.cameras), None)
    if camera is None or camera.fault or not (picture := camera.picture):
        return []
    advice = advise(picture.image, camera.fps, evening.draft.pile, evening.proposal)
    is_of_use = (a for a in advice if evening.draft.reads_cards or a.code not in _ABOUT_CARDS)
    return [asdict(each) for each in is_of_use]


_ABOUT_CARDS = ("small_card", "unreadable")


def _game(game: LiveGame, number: int, shows_word: bool) -> Json:
    with game.lock:
        state, board, awaited = game.state, game.board, game.pauses.awaited
        is_finished = game.is_over or state.winner is not None
        return {
            "number": number,
            "players": [{"name": name, "cards": cards} for name, cards in state.cards.items()],
            "pile": state.pile,
            "on_turn": state.on_turn,
            "word": state.due_word if shows_word else None,
            "call": _call(game),
            "can_undo": state.can_undo and not game.is_over,
            "can_change_players": not state.pile,
            "is_paused": game.pauses.is_asked,
            "awaited": awaited and asdict(awaited),
            "is_behind": game.is_behind,
            "recording": _recording(game),
            "winner": state.winner,
            "is_over": game.is_over,
            "reactions": board.reactions() if is_finished else {},
            "closest": [call.as_json() for call in board.closest_finishes() if is_finished],
        }


def _recording(game: LiveGame) -> str:
    if game.recorder is None or game.is_over:
        return "off"
    return "resting" if game.is_resting else game.recorder.state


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
