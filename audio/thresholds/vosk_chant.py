"""These values decide how a chant is cut into words at its syllables, for Vosk to name."""

# --- Syllables ---
# A consonant between two vowels dips this far even in an echoing room; steady noise wavers less.
DIP_DB = 5.0
# Noise and claps measure about 0.2 to 0.3 on simulated tables, and vowels 0.4 to 0.9.
MIN_VOICING = 0.35
MIN_VOICED_FRAMES = 3  # The shortest vowels last 60 ms, and echo or a thud hides some of that.
VOWEL_RANGE_DB = 12.0  # A vowel is within this of its loudest; hum, breath and echo are lower.
# This is longer than a drawn-out vowel. It bounds the delay when a sound never falls again.
MAX_SWELL_SECONDS = 0.7
FADED_DB = 25.0  # A swell that has fallen this far is over, though no other has begun.

# --- Words. These were chosen on simulated games, unless their comment says otherwise. ---
CONSONANT_SECONDS = 0.06  # A word starts 20 ms (goat) to 120 ms (cheese) before its vowel.
# A clip has room for a slow first consonant and for the release of a last one.
LEAD_SECONDS, TAIL_SECONDS = 0.22, 0.3
JOIN_SECONDS = 0.25  # This is the longest gap between two vowels of one word, as in a slow "pizza".
# A word's last vowel starts this soon after its first: at an ordinary pace, and drawn out.
USUAL_REACH_SECONDS, LONGEST_REACH_SECONDS = 0.4, 0.65
MAX_WAIT_SECONDS = 1.35  # By then every syllable within reach has ended, and the clip is complete.
# Thuds run on from a word like more syllables. In a hurry, a word gets this long to be said.
HURRIED_WAIT_SECONDS = 0.42
FAINT_DB = 18.0  # A sound this far below its neighbour is a breath, a released consonant or a card.
# A struck table rings like a voice for less than this, and a stressed vowel lasts longer.
RING_SECONDS = 0.045
# Players at one table reach the microphone within about this of each other.
PLAYER_SPREAD_DB = 10.0
TALK_SYLLABLES = 3  # No chant word has this many, so such a run with no word in it is talk.
CHANT_PAUSE_SECONDS = 8.0  # This is long enough to bridge a slap and the gathering of the pile.
# A report needs this much confidence. While the chant is going, a lone word is probably part of
# it. Out of the blue it is probably not, and a piece cut out of longer speech rarely is.
MIN_CONFIDENCE_IN_CHANT, MIN_CONFIDENCE_ALONE, MIN_CONFIDENCE_CROWDED = 0.08, 0.3, 0.5
# This keeps a piece of other speech ("-co" as "goat", "she's" as "cheese") from calling a foul.
MAX_CONFIDENCE_CROWDED = 0.75

# --- The grammar ---
# A word that Vosk hears beside other speech may be a piece of that, and so calls no foul.
MAX_CONFIDENCE_BESIDE_DECOY = 0.5
# Vosk must be this sure of a special card's name. A small grammar is as sure of a look-alike, and
# names are seldom said, so one is reported with a confidence that only suggests a foul. Both values
# are guesses.
MIN_NAME_CONFIDENCE, NAME_CONFIDENCE = 0.9, 0.75
