"""These values decide when Vosk's words of free talk are reported, and how surely.

They are reasoned, and were tried only on the Korean model with synthetic speech.
"""

# A look makes Vosk finish its decoding. One comes this often in unbroken talk, and after the
# shorter time when a word that matters is in the partial result.
LOOK_EVERY_SECONDS, LOOK_AGAIN_SECONDS = 0.8, 0.2
PAUSE_SECONDS = 0.15  # After so much silence, all words are whole. A consonant's gap is shorter.
LEAD_SECONDS = 0.3  # A decoding starts this long before the talk.
CONTEXT_SECONDS = 0.8  # After a look, Vosk hears up to this much of the reported words again.
# Vosk finishes a word that is cut off, as "car" for "carrot", so a word waits for what follows it.
# A sure word that matters waits for the shorter time.
SURE_WAIT_SECONDS, WAIT_SECONDS = 0.2, 0.4
# A small model keeps few rival readings, so many a wrong word has a `conf` of 1. That value is
# taken for this confidence, and so a firm word needs a `conf` of 0.89.
MOST_CONFIDENCE = 0.9
CHECK_LEAD_SECONDS = 0.7  # A second decoding starts this long before a firm word that matters.
# A word is at most as likely as not if the second decoding misses it, or if it is noisy: nobody has
# measured how far Vosk can be trusted then.
DOUBTED_CONFIDENCE = 0.5
TALK_SLACK_SECONDS = 0.3  # A word that is further than this from any talk is noise.

# --- When a new card changes the engine ---
# The old engine listens on for the first, for words that began before the change or within the
# second of it. By then, each engine has reported such a word.
LISTENS_ON_SECONDS, CHANGE_SLACK_SECONDS = 1.5, 0.2
SAME_WORD_SECONDS = 0.5  # The two engines put a word's start less far apart.
