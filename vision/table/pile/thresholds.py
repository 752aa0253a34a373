"""These tuned values decide what lies on top of the pile.

Names end in their unit: S is seconds, RAD radians, and PX pixels of a pile picture, which has 48
to a span. A RATIO is a natural logarithm of light, and an EDGE is such a ratio for each pixel.
Likenesses and shares run from 0 to 1. Unless a comment says more, a value was chosen by eye on
simulated games, with five real clips in view.
"""

import math

# These say when the pile is examined. Counts of changed pixels are at half of the picture's size.
STILL_S = 0.06  # Pictures are compared this far apart, since some cameras repeat every frame.
CHANGE_RATIO, HUE_RATIO = 0.085, 0.2  # These are more than noise makes, and than a shadow tints.
MOST_MOVING_SHARE, LYING_MOVING_SHARE, UNTOUCHED_MOVING_SHARE = 0.3, 0.2, 0.04
TOP_CHANGE_PX, BOX_CHANGE_PX, BESIDE_PX = 8, 60, 150  # A pip has 12, and a card 580.
# With arms on so much of the pile's middle, it is examined only this often.
BUSY_SHARES, BUSY_WAITS_S = (0.1, 0.45, 0.7), (0.05, 0.15, 1.0)
MOST_COVERED_SHARE = 0.6  # Under so many hands, the old card is not looked for.
CLEAR_PICTURES, CLEAR_APART_S = 3, 1.0  # An arm is what is in none of these.
BARE_SHARE, TABLE_SHARE = 0.05, 0.3  # The table shows if so little is covered, or of edges is new.
TABLE_RATIO = 0.04  # A pale hand on a pale table differs from it by little more.
PATTERN_SHARE = 0.02  # Most of a patterned table has edges on so much of it.
BACK_WITHIN_S = 1.2  # No new pile begins so soon after the old one has gone.

# These say what is a card's outline.
FAINTEST_EDGE, NOISES_IN_AN_EDGE, PLAIN_EDGE = 0.011, 2.5, 0.025
CARD_SIDES_SPANS, CARD_AREAS_SPANS = (0.3, 2.4), (0.28, 3.2)  # A card is about 0.85 by 1.2.
UNCLEAR_SIDES_SPANS = (0.25, 0.7)  # A smaller thing with no outline is a die or a pawn.
MOST_TAPER_RAD, MOST_SKEW_RAD = math.radians(11), math.radians(35)  # Perspective makes these.
LEAST_SIDE, LEAST_OUTLINE, WHOLE_OUTLINE = 0.35, 0.68, 0.82  # So much of it must show.
TABLE_EDGE_COST = 0.4  # An edge that the table has too counts this much less.
RIM_RATIO, UNEVEN_RIM_COST = 0.25, 0.5  # A card's border is of one colour, to within the ratio.
MOST_RUNNING_ON, RUNNING_ON_COST = 0.5, 0.2  # Other cards' edges run on from a card's, by chance.
NEW_EDGE_WORTH, SIZE_WORTH, SIZED_CARDS = 0.2, 0.12, 7  # These choose among outlines.
RIM_PX, INK_INSET_PX, PRINT_EDGE = 4, 7, 0.05
PRINT_SHARE, INK_SHARE = 0.012, 0.025  # A real two had edges on 0.036 of it, and ink on 0.05.

# These say whether two faces are one. Real sixes and sevens were up to 0.8 alike, and 0.06 unlike.
WORTH_FITTING_LIKENESS, ALIKE_LIKENESS, SURE_LIKENESS = 0.3, 0.68, 0.9
SAME_LIKENESSES, SAME_UNLIKE_SHARES = (0.7, 0.93, 0.97), (0.004, 0.015, 0.07)
INK_LIKENESS_COST = 0.1  # Ink alone is blind to hard shadows, but tells faces apart less well.
FADED_INK, INK_RATIO = 1.3, 0.2  # Blur weakens print by the first. The second is plain print.
TINT_RATIO = 0.15  # Paper that differs by this is another card's.
FINGERTIP_SHARE = 0.03  # A finger may hide so much more than it was thought to.
LEAST_SHOWN_SHARE = 0.35  # With less of a face clear of fingers, the whole is compared.
SQUARED_OVERLAP = 0.8  # A card on so much of the old one has little outline of its own.
IN_PLACE_PX = 2.0

# These tell a twin from a card that was moved.
LEAST_LEFT_PX, LEFT_SHARE = 12, 0.25  # In simulation, twins changed under 0.05 and pushes over 0.3.
STIRRED_PX = 60  # A thinner strip changes with any landing card, or a rough outline.
TWIN_PRINT_PX = 12  # So much of the old card's print must still show, to be sure.

# These say where the pile is.
WELL_INSIDE, LEAST_OVERLAP = 0.85, 0.15  # A card is on it if so far in the box, or on the top card.
PLACING_CARDS, FOLLOWED_FROM_SPANS = 3, 0.5  # Cards scatter by about 0.3 spans.
