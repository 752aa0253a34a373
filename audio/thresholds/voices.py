"""These values decide when a word of a turn was said and by whom, and which sounds are noises.

Those about voices were set by looking at the real conversations, and at real voices in simulated
rooms. Log odds are for the speaker, or for the same person.
"""

from typing import NamedTuple


class LikenessScale(NamedTuple):
    """It turns the cosine between two voices into log odds.

    Shortness is the sum of 1 / sqrt(seconds) over both. The odds are even at the cosine `even`,
    less `drop` * shortness. They grow by `slope` / shortness ** `fading`, up to `most`.
    """

    even: float
    drop: float
    slope: float
    fading: float
    most: float


class SeatSign(NamedTuple):
    """A sign varies by `own_db` within one person's talk, and by `between_db` between seats.

    Someone who has a microphone is `ahead_db` ahead of the others, give or take `ahead_spread_db`.
    """

    own_db: float
    between_db: float
    ahead_db: float
    ahead_spread_db: float


# A block whose time is further than this from the count of samples follows a break in the sound.
# The break is filled with silence, up to the second value.
MAX_JITTER_SECONDS, LONGEST_FILL_SECONDS = 0.1, 1.0

# --- Several microphones ---
# The others do not wait for a microphone that lags by more than the first. After the second, the
# seats are learnt again, since everyone sounds different without it.
AWAITED_SECONDS, DROPPED_OUT_SECONDS = 0.5, 1.0
# A microphone's fixed delay, of up to the first, is found from so much sound. The starts of its
# words must then fit the first microphone's this well, and by this much better than they did.
MOST_LATE_SECONDS, ALIGNS_EVERY_SECONDS, LEAST_ONSET_FIT, LEAST_BETTER_FIT = 0.34, 4.0, 0.35, 0.15
# The background is the power that this share of the latest steps stays under.
BACKGROUND_SECONDS, BACKGROUND_SHARE = 8.0, 0.15
USUAL_BACKGROUND_SECONDS = 120.0  # Its mean over so long stands for the microphone's gain.
FAINTEST_SHARE = 0.2  # Talk that is fainter than this share of the background cannot be measured.
# Another microphone is listened to once it has been clearer by this ratio for about so long.
SWITCH_RATIO, RECENT_SECONDS = 1.6, 0.1

# --- Cutting talk into stretches ---
STRETCH_SECONDS, PAUSE_SECONDS = 1.4, 0.3  # A stretch ends at this length, or at such a pause.
AWAITED_STRETCH_SECONDS = 0.4  # It ends at this length while a call waits for it.
AWAITS_MORE_SECONDS = 1.0  # The next word of unbroken talk is made out within this.
LEAD_IN_SECONDS = 0.7  # A word of the card is heard with so much before it, if that sounds alike.

# --- Measuring a stretch ---
SHORTEST_CLIP_SECONDS = 0.4  # Less is widened to this.
LEAST_SECONDS = 0.1  # A word with no time of its own counts for this much.
ONSET_SECONDS, ECHO_SECONDS = 0.04, 0.12  # Nearness shows best just before and after a word.
SIGN_SECONDS = 0.4  # In a stretch this short, a sign varies twice as much as in a long one.
MOST_ENROLLED_SECONDS = 12.0  # Of each recording of a voice, only so much is measured.

# --- Comparing voices ---
# People of one kind have much the same timbre, so a like one proves less than an unlike one.
TIMBRE = LikenessScale(even=0.75, drop=0.07, slope=15.0, fading=1.0, most=2.5)
PRINT = LikenessScale(even=0.94, drop=0.125, slope=60.0, fading=2.0, most=8.0)
ENOUGH_SECONDS = 6.0  # More talk than this makes a voice no better known.
MOST_VOICE_LOG_ODDS = 7.0  # Anyone may cough, whisper or imitate.
SIGNS = {
    "nearness": SeatSign(1.8, 3.3, 6.0, 2.0),
    "level": SeatSign(3.5, 5.0, 3.0, 4.5),
    "lead": SeatSign(1.2, 9.0, 10.0, 2.8),
}
TAIL_DEGREES = 6.0
# These two are by whether a microphone is said to be with the speaker. The first is the chance that
# it is so, and the second the odds that somebody else is just as near.
HELD_CHANCES, SAME_SEAT_ODDS = {False: 0.5, True: 0.97}, {False: 0.4, True: 0.01}

# --- Who talks next ---
# After each of these gaps in seconds, the same person goes on with the chance under it.
GOES_ON = ((0.0, 0.15, 0.5, 2.0), (0.96, 0.7, 0.35, 0.15))
# Otherwise a talker's share is their seconds of talk to this power. A new talker's share falls
# with the number who have been heard, since a table has only so many.
SHARE_EXPONENT, NEW_TALKER_SHARES = 0.7, (1.0, 1.0, 0.7, 0.4, 0.15, 0.1)
# Readings are kept apart by the latest stretches, and by how many have talked for so long.
KEPT_READINGS, OPEN_STRETCHES, REAL_TALKER_SECONDS = 40, 4, 1.5

# --- Which talker is the speaker ---
# The odds grow as (1 + seconds of talk / the second) ** the first. If they grew any faster, a
# talkative guesser would sooner be taken for the speaker than for someone else.
TALK_POWER, TALK_SECONDS = 3.0, 2.5
# A talker's manner adds up over their stretches, as far as the last of these.
OPENS_LOG_ODDS, STARTS_LOG_ODDS, LOG_ODDS_PER_SECOND, MOST_MANNER_LOG_ODDS = 0.7, -0.3, 0.5, 3.0
# The first two are for a word in talk that is as short as a guess. The third is in the opening.
CARD_WORD_LOG_ODDS, TARGET_LOG_ODDS, EARLY_CARD_WORD_LOG_ODDS = -0.4, -0.9, 2.1
LONGEST_GUESS_SECONDS = 1.3
LOG_ODDS_PER_SILENT_SECOND = 0.5  # A speaker who has still not begun grows less likely.
FAINTEST_SPEAKER_DB, LOG_ODDS_PER_FAINT_DB = 10.0, 0.25
# A lead beyond the first is the speaker's. It proves little, as one microphone may hiss more.
EVEN_LEAD_DB, LOG_ODDS_PER_LEAD_DB, MOST_LEAD_LOG_ODDS = 1.5, 1.0, 2.0

# --- Remembering voices ---
LEARNS_BEYOND_LOG_ODDS = 2.5  # A turn whose speaker is less clear teaches nothing.
# Someone is less like themselves in another turn, and what was learnt may be wrong.
OTHER_TURN_LOG_ODDS, MOST_REMEMBERED_LOG_ODDS = 0.5, 4.0
FEWEST_OTHERS, ONLOOKERS = 3, 0.5  # There are four players or more, and perhaps a stranger.

# --- Telling a word ---
SPEAKER_LOG_ODDS, OTHER_LOG_ODDS = 3.0, -2.2  # Between these, a voice is not placed.
ROUGH_TIME_SECONDS = 0.5  # A word that is made out late may have been said this far from its time.
PLAINLY_OTHER_LOG_ODDS = -3.5  # Below this, a guess does not wait for what follows.
# A word waits at most so long after its end. The rules allow a late word 2.5 s from its card's end.
CALL_WAIT_SECONDS, PLAIN_WAIT_SECONDS = 1.3, 3.0

# --- Noises ---
# A hum holds its voice longer than any vowel, and than the "um" of someone thinking.
HUM_VOICING, HUM_SECONDS, LONGEST_BREATH_SECONDS = 0.6, 1.1, 0.25
HUM_ABOVE_BACKGROUND_DB, BACKGROUND_RISE_PER_FRAME_DB = 10.0, 0.02
REAL_WORD_CONFIDENCE = 0.5  # A stretch of voice that holds a word this sure is no hum.
AWAITS_WORDS_SECONDS = 0.8  # Words that have begun are reported within this.
SAME_HUM_SECONDS = SAME_NOISE_SECONDS = 3.0  # One that follows so soon is not reported again.
