"""Tells the table of each call: in the page's voice if there is one, and otherwise by its tone.

A sentence is offered in the view. One page may `begin` it, and only then gets its phrases, so the
game has stopped listening before there is anything to hear.
"""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from engine.lines import Line
from referee.devices.clock import now
from referee.live.game import LiveGame
from referee.live.script import Script, Sentence, say
from referee.live.sounds import Sounds
from referee.storage.settings import Settings

_ALARMS = ("buzzer", "buzz", "time_up")  # These stop the play, so they never wait for a voice.
AFTER_A_TONE_S = 0.2
_LAST_WORD_S = 0.1  # A word that began before time was up gets this much longer to end.
_SOUNDS_WITHIN_S = 0.6  # If the voice has not begun by then, the tone is played after all.
_STALE_S = 1.0
# A wireless loudspeaker is up to 0.3 s behind the browser, and then the room has its echo.
ECHO_S = 0.5
# A sentence gets about twice the time that it needs, which is all that a dead page can cost.
_START_S, _PHRASE_S, _LETTER_S, _LONGEST_S = 1.5, 2.0, 0.15, 12.0


@dataclass
class _Offer:
    """Its `cue` is held back for as long as the voice is expected."""

    sentence: Sentence
    due_at: float
    cue: str | None
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    is_begun: bool = False


class Announcer:
    """Any thread may use it. It keeps quiet while a practice `is_listening`, and `has_voice` once a
    page has said so.
    """

    def __init__(
        self, sounds: Sounds, settings: Callable[[], Settings], is_listening: Callable[[], bool]
    ) -> None:
        self._sounds, self._settings, self._is_listening = sounds, settings, is_listening
        # A game calls in under its own lock, so no game or script is called under this one.
        self._lock = threading.RLock()
        self._game: LiveGame[Any] | None = None
        self._script: Script | None = None
        self._offer: _Offer | None = None
        self._stretches: dict[str, tuple[float, float]] = {}  # These may still be heard.
        self.has_voice = False

    @property
    def offered(self) -> str | None:
        """This is the id of the sentence that is due, or is being said."""
        offer = self._offer
        return offer.id if offer and offer.due_at <= now() else None

    @property
    def _may_speak(self) -> bool:
        return self._settings().speak and not (self._is_listening() or self._sounds.is_replaying)

    def attend(self, game: LiveGame[Any], script: Script) -> None:
        """The game has begun, perhaps in the middle of the last one's sentence."""
        with self._lock:
            self._game, self._script = game, script
            stretches = list(self._stretches.values())
        for stretch in stretches:
            game.note_speech(*stretch)

    def leave(self) -> None:
        with self._lock:
            self._game = self._script = self._offer = None

    def tell(self, line: Line, cue: str | None) -> None:
        script = self._script
        sentence = script.sentence_for(line) if script else None
        if self._settings().sounds:
            self._announce(sentence, cue)

    def try_out(self) -> None:
        self._announce(say("test"), "buzzer")

    def poll(self) -> None:
        """Call this several times a second."""
        with self._lock:
            self._stretches = {key: s for key, s in self._stretches.items() if s[1] > now()}
            if (offer := self._offer) and not (self._may_speak and self._is_current(offer)):
                self._offer = None
        game, script = self._game, self._script
        if game and script and not game.is_over and self._settings().sounds:
            with game.at_present():
                if self._offer is None and self._may_speak:
                    self._announce(script.remark(), None)

    def begin(self, offer_id: str) -> tuple[Sentence, float] | None:
        """Returns the sentence, and the seconds within which the page must have ended it."""
        with self._lock:
            offer, game = self._offer, self._game
            if not offer or offer.id != offer_id or offer.is_begun or not self._is_current(offer):
                return None
            offer.is_begun, seconds, since = True, _seconds_for(offer.sentence), now()
            stretch = self._stretches[offer_id] = since, since + seconds + ECHO_S
        if game:
            game.note_speech(*stretch)
        return offer.sentence, seconds

    def note_sound(self, offer_id: str) -> None:
        """The browser says that the voice can be heard."""
        with self._lock:
            if (offer := self._offer) and offer.id == offer_id:
                offer.cue, self.has_voice = None, True

    def end(self, offer_id: str) -> None:
        """The sentence is over, whether it was said, cut short or refused."""
        with self._lock:
            if (offer := self._offer) and offer.id == offer_id and offer.is_begun:
                self._fall_back(offer)
                self._offer = None
            if offer_id not in self._stretches:
                return
            (since, until), game = self._stretches[offer_id], self._game
            stretch = self._stretches[offer_id] = since, min(until, now() + ECHO_S)
        if game:
            game.note_speech(*stretch)

    def _announce(self, sentence: Sentence | None, cue: str | None) -> None:
        with self._lock:
            if sentence and self._may_speak:
                is_held = self.has_voice and cue not in _ALARMS
                held, cue = (cue, None) if is_held else (None, cue)
                # Several rulings may come at once, and the last of them need not have a tone.
                held = held or (self._offer.cue if self._offer and not cue else None)
                wait_s = AFTER_A_TONE_S * bool(cue) + _LAST_WORD_S * (cue == "time_up")
                self._offer = _Offer(sentence, now() + wait_s, held)
                if held:
                    timer = threading.Timer(_SOUNDS_WITHIN_S, self._fall_back, [self._offer])
                    timer.daemon = True
                    timer.start()
            elif sentence is not None:
                self._offer = None
            if cue:
                self._sounds.play(cue)

    def _fall_back(self, offer: _Offer) -> None:
        with self._lock:
            if offer is self._offer and offer.cue:
                self._sounds.play(offer.cue)
                offer.cue, self.has_voice = None, False

    def _is_current(self, offer: _Offer) -> bool:
        return offer.id in self._stretches if offer.is_begun else now() < offer.due_at + _STALE_S


def _seconds_for(sentence: Sentence) -> float:
    letters = sum(len(str(value)) for phrase in sentence for value in phrase.values.values())
    return min(_START_S + _PHRASE_S * len(sentence) + _LETTER_S * letters, _LONGEST_S)
