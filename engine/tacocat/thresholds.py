"""How the referee weighs time and evidence. These are not rules: see `house` for those.

The times are reasoned from how people play and checked on simulated games; none is measured at a
real table.
"""

# Below this a detector is wrong too often for a penalty: about one time in five.
STRONG_CONFIDENCE = 0.8
# Below this it is more often wrong than right.
EVEN_CONFIDENCE = 0.5
# Most of the words that nobody said at loud simulated tables are below this.
GUESS_CONFIDENCE = 0.65

# The furthest that a word and its flip are taken as one move: a whole turn at an ordinary pace.
PAIRING_SECONDS = 1.0
# A word and a flip this close are one move even at the fastest pace, half a second a turn.
TOGETHER_MIN_SECONDS = 0.25
# Beyond this they can be two turns even at a slow pace, since players hurry without warning.
TOGETHER_MAX_SECONDS = 0.6
# Once every hand is down, a word this long after the flip is a shout over the lost pile.
SHOUT_AFTER_SECONDS = 0.3
# A pairing that explains two turns without a foul may be this many times wider than one with it.
INNOCENT_GAP_RATIO = 1.5

# Hands can cover a card while it is still sliding, which takes about this long.
EARLY_SLAP_SECONDS = 0.15
# The second hand of a race follows the first within the spread of human reaction times.
SECOND_HAND_SECONDS = 0.6
# The widest timing error expected of a slap that has yet to be reported: six frames at 30 fps.
RIVAL_ERROR_SECONDS = 0.2
# Far below any clock's resolution: keeps rounding from parting two errors that just touch.
ROUNDING_SECONDS = 1e-9

# A flip this soon after the play stopped was already under way: nobody gathers a pile so fast.
MOMENTUM_SECONDS = 0.5
# Words and hands this soon after a ruling are the tail of the lost pile, not the next one's start.
STRAY_SECONDS = 1.0
# A peeked card that lands within one slow turn is the card of that foul.
PEEK_SECONDS = 1.5

# Seconds a turn, until the table's own pace has been measured: a brisk but ordinary game.
USUAL_PACE_SECONDS = 0.9
# The newest turn's share in the pace, which so follows a change within three or four turns.
PACE_WEIGHT = 0.3
# A gap holds an unnoticed turn if it is this many turns too long: halfway between none and one.
SPARE_TURNS = 0.5
# A quick turn, with the reaction to its card, takes no less than this share of the table's pace.
QUICK_TURN_SHARE = 0.7
# Even two hurried turns last longer than this many at the table's pace.
HURRIED_TURNS = 1.15
# Taking a pile and starting again lasts at least two turns, and at least this long.
GATHERING_TURNS, GATHERING_SECONDS = 2.0, 1.5

# Turns in a row with no flip that show an empty hand (house rule).
FLIPLESS_TURNS_SHOW_EMPTY = 2
# ...and that prove it against a count that says otherwise. A camera that misses 3% of flips
# misses two in a row in one game of five, and four in a row in one of several thousand.
FLIPLESS_TURNS_PROVE_EMPTY = 4

# More than a long game has piles; the bound keeps a step's cost constant.
UNDO_DEPTH = 256
# ...and more than it has calls, suggestions included.
REMEMBERED_CALLS = 1024
# A verdict's call is sought this near to its time: a ruling is logged up to so much after its deed.
VERDICT_SECONDS = 1.5
# Words or hand movements remembered between piles: a gesture and two slaps from eight players.
REMEMBERED_MOVES = 24
