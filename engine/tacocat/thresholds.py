"""These values weigh the timing of turns and words. They are not rules: see `house` for those.

The times are reasoned from how people play and checked on simulated games; none is measured at a
real table.
"""

# Most of the words that nobody said at loud simulated tables are below this.
GUESS_CONFIDENCE = 0.65
# A word below this that was misheard says nothing about how often clearer ones are.
CLEAR_CONFIDENCE = 0.95

# A word and a flip are this close when they come together, even at a slow pace.
TOGETHER_SECONDS = 0.5
# A word starts within this of its flip two times in three, or within this share of a slow turn.
WORD_SPREAD_SECONDS, WORD_SPREAD_SHARE = 0.17, 0.22
# This share of the words is slower than that, by about this much.
SLOW_WORD_SHARE, SLOW_WORD_SECONDS = 0.04, 0.5
# The words of one remark follow each other within this, and an echo follows its word.
CHAT_SECONDS, ECHO_SECONDS = 0.8, 0.45

# The first hand lands within this of a match, and within this of a special card.
REACTION_SECONDS, GESTURE_SECONDS = 0.9, 1.8
# No gesture fits in so much of a slap's error, so only the rest can excuse a hasty one.
SHARP_ERROR_SECONDS = 0.05
# The second hand of a race follows the first within the spread of human reaction times.
SECOND_HAND_SECONDS = 0.5

# A flip this soon after a race's latest hand, or so many turns after a foul, was already under way.
MOMENTUM_SECONDS, MOMENTUM_TURNS = 0.5, 1.3
# Hands this soon after a ruling are the tail of the lost pile, not the next one's start.
STRAY_SECONDS = 1.0
# A peeked card that lands within one slow turn is the card of that foul.
PEEK_SECONDS = 1.5

# A turn lasts this long until the table's own pace is measured: a brisk but ordinary game.
USUAL_PACE_SECONDS = 0.9
QUICKEST_TURN_SECONDS, SLOWEST_TURN_SECONDS = 0.3, 3.0
# The newest turn has this share in the pace, which so follows a change in four or five turns.
PACE_WEIGHT = 0.2
# However steady a table has been, its next turn may be off by this share of the pace.
LEAST_WOBBLE_SHARE = 0.18
# A gap is a pause if it is longer than the pace by so many times its usual error.
PAUSE_WOBBLES = 3.0
# At least these shares of the turns come after a pause, and in a hurry.
PAUSE_SHARE, HURRY_SHARE = 0.15, 0.03
# This share of tables is far slower than the usual pace.
SLOW_TABLE_SHARE = 0.23
# After a pause or a lost pile, the next turn comes at this rate a second.
BREAK_RATE = 0.25
# By ear, a gap of more than so many turns may hold a race.
RACE_TURNS = 2.0
# From a pile's last card to the next one's first takes this long, or only a little less.
GATHERING_SECONDS, GATHERING_SPREAD_SECONDS = 1.5, 0.25
# By ear nothing else tells a new pile from an early "taco", so that time is held to more strictly.
UNSEEN_GATHERING_SPREAD_SECONDS = 0.1

# A gap of this share of `no_word_seconds` shows that the table sometimes stops for that long.
STOP_SHARE = 0.8
# If a share q of the gaps are stops, a silence is firm after q / this many words heard in a row.
# Whatever share p of the words is lost, a false call then has the chance q p (1 - p) ** (q / this),
# which is at most this / e: 0.6 in 1,000 flips.
SILENCE_RISK = 1 / 600
# A sound this soon after a turn may be its word, or a laugh at it. A later one is talk.
TURN_SOUND_SECONDS = 1.5

# A foul that is still unsure this long after it could first be told is only suggested.
FOUL_PATIENCE_SECONDS = 1.5
# The readings are weighed this often while a call hangs on them, and for this long after an event.
REVIEW_SECONDS, REVIEWED_SECONDS = 0.1, 3.2
# The tracker may change its mind about so many piles that the referee did not call.
REVISABLE_PILES = 3

# A long game has fewer piles than this. The bound keeps a step's cost constant.
UNDO_DEPTH = 256
# It has fewer calls than this, suggestions included.
REMEMBERED_CALLS = 1024
# So many words or hand movements are remembered: a gesture and two slaps from eight players.
REMEMBERED_MOVES = 24
# A race keeps so many slaps, which is far more than eight players make.
MOST_SLAPS = 64

# A kind of call is only suggested once so many of its latest so many have been overruled. A referee
# that is wrong once in twenty gets there by chance about once in a thousand calls.
OVERRULED_CALLS, WEIGHED_CALLS = 3, 5
# It is called again after so many right suggestions in a row, which is luck once in eight at most.
RIGHT_CALLS_TO_RECOVER = 3
# A din this recent may have hidden or forged the words of a chant foul: it is about three turns.
LOUD_SECONDS = 3.0
# A race that is lost by less than a frame and a half at 30 fps rests on a single picture.
CLOSE_RACE_SECONDS = 0.05
