"""This module weighs which of a turn's talkers is its speaker."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from audio.dictation.voices.likeness import bounded, has_the_microphone, log_sum, sound_alike
from audio.dictation.voices.traits import LEAD, LEVEL, VoiceTraits
from audio.thresholds import voices as tuned

# Most readings share most of their talkers.
_has_the_microphone = functools.lru_cache(maxsize=1024)(has_the_microphone)


@dataclass(frozen=True, eq=False)
class Talker:
    """A talker is someone who has been heard in this turn. The numbers are log odds.

    `manner` is what their way of talking says for their being the speaker. The other two are what
    the remembered voices and a second microphone say for that, and for their being another player.
    """

    traits: VoiceTraits
    manner: float
    as_speaker: float
    as_another: float


@dataclass(frozen=True)
class Cast:
    """It holds what is known as a turn begins: some voices, and the microphone's place."""

    speaker: VoiceTraits | None = None
    others: Sequence[VoiceTraits] = ()
    is_microphone_with_speaker: bool = False

    @property
    def same_seat_odds(self) -> float:
        return tuned.SAME_SEAT_ODDS[self.is_microphone_with_speaker]

    def talker(self, traits: VoiceTraits, manner: float) -> Talker:
        def like(voice: VoiceTraits) -> float:
            log_odds = sound_alike(traits, voice) + tuned.OTHER_TURN_LOG_ODDS
            return bounded(log_odds, tuned.MOST_REMEMBERED_LOG_ODDS)

        unheard = max(tuned.FEWEST_OTHERS - len(self.others), tuned.ONLOOKERS)
        odds = sum(math.exp(like(each)) for each in self.others) + unheard
        as_another = math.log(odds / (len(self.others) + unheard))
        as_speaker, by_lead = like(self.speaker) if self.speaker else 0.0, _by_lead(traits)
        return Talker(traits, manner, as_speaker + min(by_lead, 0), as_another - max(by_lead, 0))

    def weigh(self, talkers: Sequence[Talker]) -> list[float]:
        """Returns a log weight for each talker's being the speaker, and last for nobody's."""
        nobody = sum(each.as_another for each in talkers)
        leads = (
            each.as_speaker - each.as_another + _by_talk(each) + self._by_seat(each, talkers)
            for each in talkers
        )
        return [nobody + lead for lead in (*leads, 0.0)]

    def _by_seat(self, speaker: Talker, talkers: Sequence[Talker]) -> float:
        others = [each.traits for each in talkers if each is not speaker]
        nearer = sum(_has_the_microphone(speaker.traits, each) for each in others)
        # Even a microphone that is meant for the speaker may have been left in the middle.
        held = tuned.HELD_CHANCES[self.is_microphone_with_speaker]
        seat = log_sum([math.log(held) + nearer, math.log(1 - held)])
        # Talk that is far fainter than the loudest comes from another table.
        loudest_db = max(each.traits.signs[LEVEL].db for each in talkers)
        too_faint_db = loudest_db - speaker.traits.signs[LEVEL].db - tuned.FAINTEST_SPEAKER_DB
        return seat - tuned.LOG_ODDS_PER_FAINT_DB * max(too_faint_db, 0)


def _by_lead(traits: VoiceTraits) -> float:
    beyond_db = traits.signs[LEAD].db - tuned.EVEN_LEAD_DB if LEAD in traits.signs else 0.0
    return bounded(tuned.LOG_ODDS_PER_LEAD_DB * beyond_db, tuned.MOST_LEAD_LOG_ODDS)


def _by_talk(speaker: Talker) -> float:
    amount = tuned.TALK_POWER * math.log1p(speaker.traits.seconds / tuned.TALK_SECONDS)
    return amount + bounded(speaker.manner, tuned.MOST_MANNER_LOG_ODDS)
