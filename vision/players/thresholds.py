"""These tuned values decide who can be watched, and what is a gesture or a peek.

Names end in their unit: S is seconds, M metres, PX pixels and RAD radians. Chances, fits and shares
run from 0 to 1, and a growth is a natural logarithm. Unless a comment says more, a value was chosen
by eye on simulated games, with a few clips of real people's gestures in view.
"""

import math

# These say who is found at a seat.
MARK_SLIP_M = 0.2  # People may mark a chest this far from its middle.
PICTURE_HEIGHTS_M = (0.8, 1.15, 1.6, 2.2, 3.1)  # Someone may fill the picture, or be far off.
EXPECTED_GROWTH = 0.25  # The model finds people of about the size that it expects.
LEAST_FIT, LEAST_CLEAR_FIT = 0.2, 0.35
LEANS_M, LEAST_PRESENCE = 0.15, 0.5  # Someone who only leans is still where they were.
SEARCH_AGAIN_S = 15.0  # A search for someone who was not found costs ten poses.
EDGE_SHARE = 0.08  # A table camera's seat this near to the edge is an arm, and not a chest.
FIND_EVERY_S, MOVED_M, MOVED_GROWTH = 1.0, 0.08, 0.15  # The patrol follows those who move so far.

# These say whose body it is, where two marks are close together.
ELBOW_ROOM_M = 0.3  # Nearer in the picture than this, one of two people hides the other.
LEAST_GROWTH_NEARER = 0.1  # Sizes that differ by less may be the pose model's error.
SURELY_NEARER = 0.3  # This is in radii of the table. Neighbours at its side differ by over 0.5.
TWO_BODIES_M = 0.15  # Necks that are found so far apart belong to two people.

# These say whose gestures can be checked.
LEAST_PX_PER_M = 85
LEAST_MEAN_LEVEL = 20  # This is of 255, and about as dark as the simulator's rooms get.
MOST_TURN_RAD = math.radians(145)  # From further behind, the body hides the hands.
LEAST_KNOCKS_IN_VIEW = 0.4  # With a smaller share, hands that come into view pass for knocks.
MOST_TURN_TO_RUB_RAD = math.radians(65)  # A rub takes one hand, which may be the far one.
ROOM_ABOVE_M, ROOM_BELOW_M, ROOM_ASIDE_M = 0.36, 0.42, 0.1  # This much must show round the neck.

# Most other movements of real people stay under this, and nine simulated gestures in ten pass it.
SEEN_CHANCE, OVER_CHANCE = 0.85, 0.15
# The network learnt among fidgets. After its card, a gesture is far likelier than it thinks.
DUE_CHANCE, HINT_CHANCE = 0.1, 0.02
SAME_GESTURE_S = 0.45  # A chance that dips for less than this is one gesture going on.
TWO_VIEWS_S = 0.8  # Two cameras that see a gesture within this time have seen the same one.

# These say what shows that the due gesture was not made.
WRONG_ODDS = 20_000  # None of 147 gestures was taken for another at odds above 12,000 to 1.
NO_TIME_TO_CORRECT_S = 0.55  # After a wrong gesture, the right one and a slap take longer.
SLAP_STIRS_S = 0.25  # A slap moves the body this long before it lands, and any gesture sooner.
# Each space is half its width, and then its top and bottom, counted down from the neck.
# Neighbours' arms cross the picture below the breastbone, so the chest's space ends there.
HORN_SPACE_M, CHEST_SPACE_M = (0.3, -0.6, 0.0), (0.25, -0.1, 0.15)
# A low clap or rub can miss that space, but none of 147 gestures had a smaller chance than this.
TRACE_CHANCE = 0.0003
# Speed and tone are as `MotionMeter` gives them. The faintest of 11 horns had a speed of 0.65.
STIR_SPEED, STIR_TONE, STIR_CELLS, STIR_STEPS = 0.35, 0.35, 3, 3
SURELY_FACING_FIT = 0.6  # Three backs that passed for fronts had fits of 0.3 to 0.51.
LEAST_STILL_LEVEL = 40  # In a darker picture, a movement may change too little to show.

# These say when a player gets the benefit of the doubt on a special card.
SURE_CARD_CONFIDENCE = 0.8  # On a misread card, nobody makes a gesture.
SHOWS_BEFORE_S = 0.1  # This long before a card rests, nobody has moved yet.
LONGEST_STALL_S = 0.3  # A whole gesture can fit in a longer one.
HIDDEN_PRESENCE, HIDDEN_POSES = 0.3, 3  # So many poses this faint show a hidden player.
CAMERA_LAG_S = 0.4  # Nobody slaps and then gestures this fast, but a room camera may lag so.
SURELY_BEFORE_S = 0.08  # The thuds may move a slap by less than this.
LAST_WORD_S = 0.35  # A doubt is raised this long before time is up, so that the rules have it.

# These say what is a peek. The times count from the card's rest.
LOOKS_BACK_S, ANSWERED_AFTER_S, SHOWN_WITHIN_S = 1.7, 0.2, 0.35
STILL_HELD_BEFORE_S, RISES_S = 0.75, 0.28  # A card is still held then, and took so long to rise.
LEAST_PEEK_FIT = 0.25  # A gesture needs more, but a missed peek costs nobody a pile.
PEEK_CHANCE, HELD_CHANCE, MOST_PEEK_CONFIDENCE = 0.85, 0.4, 0.95
