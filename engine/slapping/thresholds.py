"""These values weigh time and evidence in any slap game.

They are reasoned from how people play and checked on simulated games, but at no real table.
"""

# Below this a detector is wrong too often for a penalty: about one time in five.
STRONG_CONFIDENCE = 0.8
# Below this it is more often wrong than right.
EVEN_CONFIDENCE = 0.5

# A word and a flip are one move up to this far apart, which is a whole turn at an ordinary pace.
PAIRING_SECONDS = 1.0
# Hands can cover a card while it is still sliding, which takes about this long.
EARLY_SLAP_SECONDS = 0.15
# A slap that has yet to be reported may have this much timing error: six frames at 30 fps.
RIVAL_ERROR_SECONDS = 0.2
# This is far below any clock's resolution. It keeps rounding from parting two errors that touch.
ROUNDING_SECONDS = 1e-9

# By house rule, this many turns in a row with no flip show an empty hand.
FLIPLESS_TURNS_SHOW_EMPTY = 2
# This many prove it against a count that says otherwise. A camera that misses 3% of flips
# misses two in a row in one game of five, and four in a row in one of several thousand.
FLIPLESS_TURNS_PROVE_EMPTY = 4
