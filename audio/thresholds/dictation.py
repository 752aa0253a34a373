"""These values decide which words of free talk are taken down, and when they are reported."""

# --- Finding talk ---
# These are lower than Silero's own 0.5, since a missed word costs more than a look at nothing.
TALK_BEGINS_CHANCE, TALK_ENDS_CHANCE = 0.35, 0.25
# Silero misses faint talk, so the latest peak is brought towards this amplitude, by at most so
# much. The peak decays by the third factor at each step of 32 ms.
TALK_PEAK, MOST_TALK_GAIN, TALK_PEAK_DECAY = 0.3, 30.0, 0.995

# --- Whisper, for which a look is one transcription of the latest talk ---
LOOK_EVERY_SECONDS = 0.2  # A look takes under half of this on one core.
LOOK_AGAIN_SECONDS = 0.1  # The next look comes this soon when a word that matters has begun.
FIRST_LOOK_SECONDS = 0.6  # The first look comes this far into unbroken talk.
LEAD_SECONDS, TAIL_SECONDS = 0.25, 0.06  # A clip holds this much sound before and after the talk.
SHORTEST_TALK_SECONDS = 0.09
HANDOVER_SECONDS = 0.3  # After such a pause it may be another voice, so a new clip starts.
# A clip that outgrows the first loses at least the second, and keeps at least the third.
LONGEST_CLIP_SECONDS, SHORTEST_CUT_SECONDS, CONTEXT_SECONDS = 4.5, 1.0, 1.5
# Talk with shorter pauses than the first may be one halting sentence, and is reviewed as a whole.
LONGEST_HALT_SECONDS, LONGEST_REVIEW_SECONDS = 0.9, 6.0
REVIEW_AFTER_SECONDS = 0.3  # The review comes this far into a pause.
# Nobody talks faster, and Whisper may otherwise repeat itself for seconds on end.
MOST_TOKENS, MOST_TOKENS_PER_SECOND = 5, 8

# --- A word's times ---
LOOKS_AHEAD_SECONDS = (
    0.06  # Whisper's times are this early against a forced alignment, as a median.
)
NEXT_WORD_SECONDS = 0.12  # A word is complete once the next has run for this long.
SAME_WORD_SECONDS = 0.5  # A word's start moves by less from one look to the next.
SHORTEST_WORD_SECONDS = 0.05  # Whisper finds no time for a word that it repeats or adds.
REMEMBERED_SECONDS = 8.0  # No clip reaches further back.

# The rest were set by looking at every second clip of the benchmark's real speech, as it is, in a
# room and in babble. Log odds are natural logarithms.

# --- Invented sentences ---
# They have more than the first chance of no speech, and their usual word has under the second.
INVENTED_NO_SPEECH_CHANCE, INVENTED_WORD_CHANCE = 0.1, 0.35
LONE_NO_SPEECH_CHANCE = 0.2  # A real word has more of that chance when it stands alone.
UNKNOWN_WORD_CHANCE = 0.03  # For this, no word counts as less likely.

# --- What a word's context takes from its log odds ---
# The first is for neighbours that Whisper wholly doubts. A lone word is charged the second's share.
DOUBTFUL_CONTEXT_LOG_ODDS, LONE_DOUBT = 2.0, 0.3
NO_SPEECH_LOG_ODDS = 3.0  # This is for a clip that surely holds no speech.
INVENTED_LOG_ODDS = 2.0

# --- Words that matter ---
SHORTEST_EXPECTED_LETTERS = 3  # A shorter word of the card is not expected.
MOST_PIECES = 3  # Whisper splits a word into at most this many.
LEAST_LOG_CHANCE = -10.0  # No bonus could save a word that Whisper finds less likely.
MOST_TRIES_PER_WORD = 3  # A look scores a word in so many places and spellings.
MOST_CHANCE = 0.999
# A word of the card gains the first, and the second for each letter up to the third.
CARD_LOG_ODDS, LOG_ODDS_PER_LETTER, MOST_LETTERS = 0.9, 0.5, 10
# It gains this share of its surprise, which is minus its log chance from the words before it alone.
SURPRISE_SHARE, MOST_SURPRISE = 0.25, 16.0
# In a phrase no longer than the first, which is often a guess, the target gains the second instead
# of CARD_LOG_ODDS.
LONGEST_GUESS_SECONDS, GUESS_LOG_ODDS, LEAST_GUESS_CONFIDENCE = 1.6, 4.3, 0.5
FURTHER_WORD_LOG_ODDS = 1.1  # It loses this for each word of the phrase after the first.
EARLIER_LOOK_WEIGHT = 0.7  # Each look counts this much beside the next.
# A word is told early with these log odds after one look or after more, if it is also steady.
AT_ONCE_LOG_ODDS, SURE_LOG_ODDS = 3.5, 2.0
STEADY_CHANCE = 0.5
LONGEST_DOUBT_SECONDS = 1.6  # Any other waits for a pause, or this long after its end.
LEAST_CONFIDENCE = 0.25  # A word under this is not told.

# --- Plain words, which do not matter ---
UNSTEADY_SECONDS = 0.8  # One that is unlikely, and was not in the look before, waits this long.
PLAIN_SLOPE, PLAIN_LOG_ODDS = 0.7, 1.2  # These turn Whisper's log odds into those of being right.
NOISY_LOG_ODDS = 1.0  # This is taken from Whisper's first, if the word is noisy.

# --- Noise ---
NOISY_DB = 15.0  # A word that stands less far above the background is noisy.
