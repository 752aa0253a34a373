"""These tuned values decide where a practice round finds the pile and the seats.

Names end in their unit: S is seconds, RAD radians, and SIZES the side of a square as large as a
card. Agreements, weights and shares run from 0 to 1. Unless a comment says more, a value was chosen
by eye on simulated rounds, with real clips of a pile, a board game, cups and blocks in view.
"""

import math

# These say where to look for a card.
LOOK_EVERY_S = 0.12  # Between quick flips, a card lies uncovered for about three such looks.
KEPT_S = 7.0  # Hands may hide the first cards for a while.
LEAST_SLOPE, NOISES_IN_AN_EDGE = 0.014, 3.2  # The first is in natural logarithms a pixel.
CHANGED_SHARE = 0.03  # A pile is outlined again once so much of its top card has changed.
LEAST_URGENCY = 0.03  # This is a changed share of a card's area, times the looks it has waited.
EDGE_URGENCY = 0.15  # A change at the picture's edge counts this much of one in the middle.
VIEW_SIZES, VIEW_IN_PATCHES = 2.6, 2.4  # A view is so much wider than a known card, or a change...
LEAST_VIEW_SHARE, LARGEST_VIEW_SHARE = 0.6, 1.2  # ...within these shares of the shorter side.

# These say what is a card, and whether it is new.
MOST_MOVING_SHARE = 0.1  # A shadow or a fingertip may still move over so much of a card.
SIZE_SHARES = (0.04, 0.45)  # These are of the picture's longer side: 45 px wide at 720p, and up.
# On one spot, a new face gave under 0.3, and the old one 0.5 and more with a finger on it.
SAME_SPOT_AGREEMENT, SAME_FACE_AGREEMENT = 0.45, 0.7
LEAST_INK = 0.12  # Cups gave up to 0.08, and the faces of cards 0.18 and more.
SAME_FACE_CORRELATION = 0.75  # This is for a card that has been moved.
LEAST_RIM_SHARE, UNCHANGED_RATIO = 0.03, 0.15  # The ratio is a natural logarithm.
LEAST_SHAPE = 1.12  # A card is 1.4 times as long as wide. Dice, tiles and blocks are square.

# These say which cards make one pile, and which moves are its flips.
SAME_PILE_SIZES, SAME_CARD_RATIO = 0.9, 1.45  # Cards that lie side by side are further apart.
PILE_IN_CARD_WIDTHS = 2.35
MOST_PLACES = 3
EDGE_SHARE = 0.2  # Decks and resting hands lie this near to the picture's edge.
PILE_EVIDENCE = 4  # This is two faces that arms brought, or more faces with fewer arms.
CLEAR_WEIGHT, FAINT_WEIGHT, LEAST_AIM = 0.5, 0.15, 0.3  # A faint move needs a new face.
SHOWS_AFTER_S, SHOWS_BEFORE_S = 1.2, 0.3  # A face shows so long after or before its card rests.
ARM_IS_TOLD_IN_S = 0.9  # The network has reported a flip by then.
QUICKEST_TURN_S, SLID_FOR_S, SAME_ARM_RAD = 0.5, 2.5, math.radians(15)

# These say which flips are one player's.
# One hand's flips were up to 10 degrees apart, and close neighbours' mostly over 15.
SAME_PLACE_RAD = math.radians(13)
ROOM_FOR_ANOTHER = 1.5  # A gap so many times the usual one may hide a player.
NEAREST_MARKS_RAD = math.radians(8)  # One arm's moves scatter about as widely.
# Gaps of so many times the usual one have the count checked. These are wary: that costs one flip.
ROOM_AT_THE_END, NO_ROOM_AT_THE_END, TWO_HANDS = 1.3, 0.6, 0.3
FLIPS_AGAIN_RAD = math.radians(20)  # Such a flip must come this near to a known place.

# These say where a player sits. They cut a seat's error from 14 to 11 degrees in 14 tuning rounds.
ARM_TO_SEAT_RAD = math.radians(3)  # Most arms are right ones, and come from before their seat.
CLOSE_NEIGHBOUR_RAD = math.radians(100)  # A seat with both neighbours so near is moved...
EVENING_SHARE, MOST_EVENING_RAD = 0.5, math.radians(12)  # ...this far towards their middle.

# These say how slanted the view is. A misfit adds up radians of skew and a logarithm of shape.
CARD_LENGTH_IN_WIDTHS = 1.4
WORST_MISFIT = 0.4  # An outline that has taken in an older card counts no more than this.
MISFIT_A_DEGREE = 0.001  # A steeper slant must fit so much better.
