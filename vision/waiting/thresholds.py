"""These tuned values decide when a hand was seen to wait for too long to have made a gesture.

Names that end in S are seconds, and a pixel is under a centimetre. The times are reasoned from how
fast people move, and the rest were chosen on simulated races, with clips of real hands in view.
None was measured in a real game.
"""

# The networks were taught that a false yes is three times as bad, so they understate a chance.
FOUND_CHANCE, WAITING_CHANCE = 0.3, 0.45
OUTLINE_CHANCE = 0.85  # A deck, or a neighbour's hand, that the arm passed over reached 0.76.
SET_OFF_PX = 0.4  # Unlike those, the hand has moved at least so far halfway through its slap.

# For each gesture, a hand needs so many seconds to make it and be seen to wait again, and a waiting
# one may move so many pixels from look to look. Knocks and claps need not take a hand from its
# place. A belly is rubbed with one hand, so there the slapping hand may stay.
GESTURE_LIMITS = {
    "chest_beat": (0.55, 1.3),
    "overhead_clap": (0.55, 1.3),
    "knock": (0.25, 0.6),
    "double_clap": (0.25, 0.6),
}
LAST_SEEN_S = 0.45  # The hand must still be waiting this long before it lands.
LONGEST_FRAME_S = 0.1  # With a longer gap among its frames, a slap's setting off cannot be seen.

# The rules may ignore a slap this soon after its card, so one this long after it is a second try.
HASTY_S, SECOND_TRY_S = 0.6, 0.4
