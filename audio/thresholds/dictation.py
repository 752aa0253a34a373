"""These values decide which words of free talk are taken down, and when they are reported."""

# --- Finding talk ---
# These are lower than Silero's own 0.5, since a missed word costs more than a look at nothing.
TALK_BEGINS_CHANCE, TALK_ENDS_CHANCE = 0.35, 0.25
# Silero misses faint talk, so the latest peak is brought towards this amplitude, by at most so
# much. The peak decays by the third factor at each step of 32 ms.
TALK_PEAK, MOST_TALK_GAIN, TALK_PEAK_DECAY = 0.3, 30.0, 0.995

# --- Whisper, for which a look is one transcription of the latest talk ---
LOOK_EVERY_SECONDS = 0.25  # A look takes most of this on one core.
LOOK_AGAIN_SECONDS = 0.12  # The next look comes this soon when a word that matters has begun.
FIRST_LOOK_SECONDS = 0.6  # The first look comes this far into unbroken talk.
LEAD_SECONDS, TAIL_SECONDS = 0.25, 0.06  # A clip holds this much sound before and after the talk.
SHORTEST_TALK_SECONDS = 0.09
HANDOVER_SECONDS = 0.3  # After such a pause it may be another voice.
# A clip that outgrows the first loses at least the second, and keeps up to the third of old words.
LONGEST_CLIP_SECONDS, SHORTEST_CUT_SECONDS, CONTEXT_SECONDS = 4.0, 1.0, 1.5
# Whisper finishes a word that is cut off, so a word counts once the next has run for a while.
# A steady word, which is this likely or was in the look before, waits for the shorter time.
STEADY_WAIT_SECONDS, UNSTEADY_WAIT_SECONDS, STEADY_LOG_CHANCE = 0.16, 1.0, -0.7
SAME_WORD_SECONDS = 0.5  # A word's start moves by less from one look to the next.
SHORTEST_WORD_SECONDS = 0.05  # Whisper may write a sentence twice, and find no time for one copy.
SAME_START_SECONDS = 0.1  # Nobody says a word twice so quickly.
REVISED_SECONDS = 3.0  # A later look may still find a word that matters this long after its end.
# Talk with shorter pauses than these may be one halting sentence, and is heard again as a whole.
LONGEST_HALT_SECONDS, LONGEST_REVIEW_SECONDS = 0.9, 6.0
# It is heard once more this far into a pause, since silence may change what Whisper hears.
REVIEW_AGAIN_SECONDS = 0.3
# That Whisper chose a word at all, among thousands, says more than the chance that it gave it.
CHOSEN_LOG_ODDS = 5.0
# Nobody talks faster, and Whisper may otherwise repeat itself for seconds on end.
MOST_TOKENS, MOST_TOKENS_PER_SECOND = 5, 8

# --- Near misses, which are expected words that Whisper wrote as something alike ---
SHORTEST_EXPECTED_LETTERS = 3  # A shorter word of the card is not expected.
LEAST_LIKENESS = 0.6
BEYOND_DOUBT_LOG_CHANCE = -0.03  # Words that Whisper is this sure of are left as they are.
MOST_PIECES = 3  # Whisper splits a word into at most this many.
MOST_NEAR_MISSES_PER_LOOK = 2
# These favour the expected word. A longer one is rarer to Whisper, and has fewer real neighbours.
EXPECTED_LOG_ODDS, LOG_ODDS_PER_LETTER, NO_WORD_LOG_ODDS = 2.0, 0.55, 1.5
LOG_ODDS_PER_LIKENESS, USUAL_LIKENESS = 6.0, 0.75
# A doubtful near miss waits for the end of its phrase, which may settle it.
LEAST_NEAR_MISS_CHANCE, EARLY_NEAR_MISS_CHANCE = 0.5, 0.8
