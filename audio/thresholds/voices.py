"""These values decide when a word of a turn was said and by whom, and which sounds are noises."""

# A block whose time is further than this from the count of samples follows a break in the sound.
# The break is filled with silence, up to the second value.
MAX_JITTER_SECONDS, LONGEST_FILL_SECONDS = 0.1, 1.0
# These are the log odds of a word's being the speaker's. Between them a voice is not placed.
SPEAKER_LOG_ODDS, OTHER_LOG_ODDS = 1.3, -0.5
GUESS_LOG_ODDS = 1.0  # The team says the target far more often than the speaker does.

# --- Several microphones ---
AWAITED_SECONDS = 0.35  # A microphone that lags further behind the others has dropped out.
# The background is the power that this share of the latest steps stays under.
BACKGROUND_SECONDS, BACKGROUND_SHARE = 8.0, 0.15
FAINTEST_SHARE = 0.2  # Talk that is fainter than this share of the background cannot be measured.
# Another microphone is listened to once it has been clearer by this ratio for about so long.
SWITCH_RATIO, RECENT_SECONDS = 1.6, 0.1

# --- Measuring a word. `placing.npz` was trained with this section and the next. ---
MIN_VOICING = 0.45  # A frame that is less voiced has no pitch.
SHORTEST_WORD_SECONDS, LONGEST_PHRASE_SECONDS = 0.3, 1.3
BREAK_SECONDS = 0.15  # After such a gap between two words, another voice is as likely as not.
LOUD_PERCENTILE = 80  # A word is as loud as this percentile of its frames.
ONSET_SECONDS, ECHO_SECONDS = 0.04, 0.12  # Nearness shows best just before and after a word.
ENROLLED_WORD_SECONDS, MOST_ENROLLED_WORDS = 0.4, 24

# --- Placing a word ---
LEARNS_BEYOND_LOG_ODDS = 2.0  # A phrase that is less sure teaches nothing about either side.
REMEMBERED_WORDS = 40
# The first words are the speaker's, for so long or up to a pause.
OPENING_SECONDS, PHRASE_GAP_SECONDS = 2.0, 0.3
# An opener who has said less than this was only calling "go", if a voice as near then talks on.
GO_CALL_SECONDS, TALKS_ON_SECONDS, AS_NEAR_DB = 0.8, 1.6, 3.0
# The network is given likenesses less the first, and differences in nearness up to the second.
USUAL_LIKENESS, MOST_NEARER_DB = 0.65, 12.0

# --- Noises ---
# A hum holds its voice longer than any vowel, and than the "um" of someone thinking.
HUM_VOICING, HUM_SECONDS, LONGEST_BREATH_SECONDS = 0.6, 1.1, 0.25
HUM_ABOVE_BACKGROUND_DB, BACKGROUND_RISE_PER_FRAME_DB = 10.0, 0.02
REAL_WORD_CONFIDENCE = 0.5  # A stretch of voice that holds a word this sure is no hum.
AWAITS_WORDS_SECONDS = 0.8  # Words that have begun are reported within this.
SAME_HUM_SECONDS = SAME_NOISE_SECONDS = 3.0  # One that follows so soon is not reported again.
