"""These values weigh the timing of turns and words. They are not rules: see `house` for those.

The times are reasoned from how people play and checked on simulated games; none is measured at a
real table.
"""

# Most of the words that nobody said at loud simulated tables are below this.
GUESS_CONFIDENCE = 0.65

# A word and a flip this close are one move even at the fastest pace, half a second a turn.
TOGETHER_MIN_SECONDS = 0.25
# Beyond this they can be two turns even at a slow pace, since players hurry without warning.
TOGETHER_MAX_SECONDS = 0.6
# Once every hand is down, a word this long after the flip is a shout over the lost pile.
SHOUT_AFTER_SECONDS = 0.3
# A pairing that explains two turns without a foul may be this many times wider than one with it.
INNOCENT_GAP_RATIO = 1.5

# The second hand of a race follows the first within the spread of human reaction times.
SECOND_HAND_SECONDS = 0.6

# A flip this soon after the play stopped was already under way: nobody gathers a pile so fast.
MOMENTUM_SECONDS = 0.5
# Words and hands this soon after a ruling are the tail of the lost pile, not the next one's start.
STRAY_SECONDS = 1.0
# A peeked card that lands within one slow turn is the card of that foul.
PEEK_SECONDS = 1.5

# A turn lasts this long until the table's own pace is measured: a brisk but ordinary game.
USUAL_PACE_SECONDS = 0.9
# The newest turn has this share in the pace, which so follows a change in three or four turns.
PACE_WEIGHT = 0.3
# A gap holds an unnoticed turn if it is this many turns too long: halfway between none and one.
SPARE_TURNS = 0.5
# A quick turn, with the reaction to its card, takes no less than this share of the table's pace.
QUICK_TURN_SHARE = 0.7
# Even two hurried turns last longer than this many at the table's pace.
HURRIED_TURNS = 1.15
# Taking a pile and starting again lasts at least two turns, and at least this long.
GATHERING_TURNS, GATHERING_SECONDS = 2.0, 1.5

# A long game has fewer piles than this. The bound keeps a step's cost constant.
UNDO_DEPTH = 256
# It has fewer calls than this, suggestions included.
REMEMBERED_CALLS = 1024
# So many words or hand movements are remembered: a gesture and two slaps from eight players.
REMEMBERED_MOVES = 24

# A kind of call is only suggested once so many of its latest so many have been overruled. A referee
# that is wrong once in twenty gets there by chance about once in a thousand calls.
OVERRULED_CALLS, WEIGHED_CALLS = 3, 5
# It is called again after so many right suggestions in a row, which is luck once in eight at most.
RIGHT_CALLS_TO_RECOVER = 3
# A din this recent may have hidden or forged the words of a chant foul: it is about three turns.
LOUD_SECONDS = 3.0
# A race that is lost by less than a frame and a half at 30 fps rests on a single picture.
CLOSE_RACE_SECONDS = 0.05
