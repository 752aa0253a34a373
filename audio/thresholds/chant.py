"""These values decide which words of a chant are heard. `vosk_chant` has those of Vosk alone."""

# Timestamps are rounded and jittery, and a word survives the loss of a block this short.
# A larger jump is a break in the sound.
MAX_JITTER_SECONDS = 0.1
SURE_CONFIDENCE = 0.8  # From here on the rules call a foul, and below it they only suggest one.

# --- Loudness ---
PLAYER_CONFIDENCE = 0.5  # A word that is this sure shows how loud the players are.
# The players are as loud as this percentile of their latest words. A table that has not been heard
# for so long may have changed its voice.
PLAYERS_PERCENTILE, REMEMBERED_WORDS, REMEMBERED_SECONDS = 70, 12, 20.0
BACKGROUND_PERCENTILE = 35
# No player is this faint. It was chosen on simulated tables, whose players differ by up to 15 dB.
FAINTEST_PLAYER_DB = 17.0
# A word raises the background by this much, unless that is itself this close to the players.
SWELL_DB, DROWNING_DB = 5.0, 8.0

# --- The table filter ---
# A word this much fainter than the players' may be from the next table. This is a guess.
DOUBTFUL_DB, DOUBTFUL_CONFIDENCE = 11.0, 0.45
# The sound just before and after a word is its own breath and echo.
BREATH_SECONDS, ECHO_SECONDS = 0.1, 0.25
# A vowel is sought this far before a word's end, since a word noticed late is given a late start.
VOWEL_WITHIN_SECONDS = 0.35
# Sound is checked for a din in slices. The quickest turns are half a second apart, so more reports
# than that would tell the rules nothing.
DIN_SLICE_SECONDS, DIN_EVERY_SECONDS = 0.1, 0.5

# --- The keyword listener, for which a look is one run of the network ---
# A word is reported between QUIET_AFTER_SECONDS and one more hop after its end.
HOP_SAMPLES, QUIET_AFTER_SECONDS = 2400, 0.1
RECHECK_SECONDS = 0.28  # A doubtful word gets more looks, until it has been over for this long.
# The rest of this section was chosen on simulated tables.
# A word ends where the chance of that peaks above this. The steps around the peak are averaged.
MIN_ENDED_CHANCE, PEAK_SECONDS = 0.12, 0.1
# The ends of two words are further apart than this, and the second starts about as the first ends.
SHORTEST_WORD_SECONDS, OVERLAP_SECONDS = 0.18, 0.16
# A long word may pass for talk until it ends, so one that has begun is waited for on less.
SPEAKING_CHANCE, STILL_SPEAKING_CHANCE = 0.3, 0.12
ONSET_SECONDS = 0.16  # A word's first sounds do not show yet that it is one.
# The network is a little too sure in noise that it has not met, so its chances are raised to this.
CONFIDENCE_EXPONENT = 2.4
MIN_CONFIDENCE = 0.5**CONFIDENCE_EXPONENT  # This is the confidence of an even chance.
CLIP_MARGIN_SECONDS = 0.15
# A look is costly, so there is none unless a word can have sounded this lately.
LATELY_SECONDS, FADING_SECONDS = 0.45, 0.1

# --- Naming a word by its print, where likeness is the cosine between two prints ---
# Prints of one word in two voices are mostly more alike than this, and those of two words less.
SAME_WORD_LIKENESS = 0.45
LOG_ODDS_PER_LIKENESS = 18.0
# These players' own way of saying a known word counts this much beside the network's opinion.
FAMILIARITY_WEIGHT = 0.25
# Half of the lone words in training are of no chant, and at a chanting table few are.
CHANT_PRIOR_LOG_ODDS = 1.0
REMEMBERED_TAKES = 16  # That is two for each of eight players.
# An enrolment's take must surely be a lone word, and surely not the word before once more.
TAKE_ENDED_CHANCE, REPEAT_LIKENESS = 0.5, 0.8

# --- Naming a word by its spelling ---
FAINT_LOG_CHANCE = -11.0  # Noise scores about -12 as a common word.
# In simulated rooms most chant words score above this, and other words only if nearly the same.
SURE_LOG_CHANCE = -6.0
# This is 20 to 1 over the next word. Misheard words in simulated games lead by less than 2.
SURE_LEAD_LOG_ODDS = 3.0
# This is enough for "taco", the rarest word of the English chant. Noise rates a word of many tokens
# far lower still, and making all of that up would let any speech pass for it.
MAX_RARITY_LOG_ODDS = 3.0

# --- Special cards' names. These were chosen on the tuning voices and on real meetings. ---
NAME_CONFIDENCE = 0.5  # The rules would take a fainter name for a din, so it is reported as one.
# These give a confidence of 0, NAME_CONFIDENCE, SURE_CONFIDENCE and 1. Other words, real or
# synthetic, scored up to -10 as a name, and chant words up to -11.
NAME_LOG_CHANCES = (-10.5, -9.0, -7.0, 0.0)
NAME_LEADS_LOG_ODDS = (0.0, 2.0, SURE_LEAD_LOG_ODDS, 2 * SURE_LEAD_LOG_ODDS)
# Plain noise scores this as "gorilla" or "pizza", and about 8 less as "narwhal". Other words score
# as much less for it. Only a share of that is made up, or its look-alikes would pass.
COMMON_LOG_CHANCE, NAME_RARITY_SHARE, MOST_NAME_RARITY_LOG_ODDS = -12.8, 0.6, 5.0
# A long name's start is placed less surely than a chant word's, so its clip has wider margins.
NAME_MARGIN_SECONDS = 0.25
# No longer name can be said in a second. The count bounds the cost of an outsize edition.
MOST_NAME_LETTERS, MOST_NAMES = 24, 24
# A name of three syllables passes for talk until about this long after its start. The wait ends
# sooner after a pause of this length.
NAME_WAIT_SECONDS, NAME_PAUSE_SECONDS = 0.7, 0.2
