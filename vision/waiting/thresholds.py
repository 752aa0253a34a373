"""These tuned values decide when a hand was seen to wait for too long to have made a gesture.

Names end in their unit, and S is seconds. The times are reasoned from how fast people move, and the
chances were chosen on simulated races. None was measured at a real table.
"""

FOUND_CHANCE, WAITING_CHANCE = 0.5, 0.5

# Nobody begins a gesture sooner than this after a card's rest, and no slap is shorter than this.
SOONEST_GESTURE_S, SHORTEST_SLAP_S = 0.0, 0.15
# A hand needs this long to leave its place, make each gesture and come back. A belly is rubbed with
# one hand, so there the slapping hand may stay.
SHORTEST_GESTURE_S = {"chest_beat": 0.5, "overhead_clap": 0.5, "knock": 0.3, "double_clap": 0.3}
LONGEST_FRAME_S = 0.1  # With a longer gap among its frames, a slap's setting off cannot be seen.

# The rules may ignore a slap this soon after its card, so one this long after it is a second try.
HASTY_S, SECOND_TRY_S = 0.6, 0.4
