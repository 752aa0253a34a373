"""These values weigh time and evidence in any slap game.

They are reasoned from how people play and checked on simulated games, but at no real table.
"""

# Below this a detector is wrong too often for a penalty: about one time in five.
STRONG_CONFIDENCE = 0.8
# Below this it is more often wrong than right.
EVEN_CONFIDENCE = 0.5

# The furthest that a word and its flip are taken as one move: a whole turn at an ordinary pace.
PAIRING_SECONDS = 1.0
# Hands can cover a card while it is still sliding, which takes about this long.
EARLY_SLAP_SECONDS = 0.15
# The widest timing error expected of a slap that has yet to be reported: six frames at 30 fps.
RIVAL_ERROR_SECONDS = 0.2
# Far below any clock's resolution: keeps rounding from parting two errors that just touch.
ROUNDING_SECONDS = 1e-9

# Turns in a row with no flip that show an empty hand (house rule).
FLIPLESS_TURNS_SHOW_EMPTY = 2
# ...and that prove it against a count that says otherwise. A camera that misses 3% of flips
# misses two in a row in one game of five, and four in a row in one of several thousand.
FLIPLESS_TURNS_PROVE_EMPTY = 4
