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
LEAST_FIT, LEAST_CLEAR_FIT, MOST_TURN_RAD = 0.2, 0.35, math.radians(100)
LEANS_M, LEAST_PRESENCE = 0.15, 0.5  # Someone who only leans is still where they were.
SEARCH_AGAIN_S = 15.0  # A search for someone who was not found costs ten poses.
EDGE_SHARE = 0.08  # A table camera's seat this near to the edge is an arm, and not a chest.
FIND_EVERY_S, MOVED_M, MOVED_GROWTH = 1.0, 0.08, 0.15  # The patrol follows those who move so far.

# These say whose gestures can be checked.
LEAST_PX_PER_M = 85
LEAST_MEAN_LEVEL = 40  # In simulated rooms darker than 40 of 255, one gesture in ten was missed.
LEAST_KNOCKS_IN_VIEW = 0.4  # With a smaller share, hands that come into view pass for knocks.
MOST_TURN_TO_RUB_RAD = math.radians(60)  # A rub takes one hand, which may be the far one.
ELBOW_ROOM_M = 0.3  # Nearer in the picture than this, one of two people hides the other.
ROOM_ABOVE_M, ROOM_BELOW_M, ROOM_ASIDE_M = 0.36, 0.42, 0.2  # This much must show round the neck.

# Most other movements of real people stay under this, and nine simulated gestures in ten pass it.
SEEN_CHANCE, OVER_CHANCE = 0.85, 0.15
# The network learnt among fidgets. After its card, a gesture is far likelier than it thinks.
DUE_CHANCE, HINT_CHANCE = 0.1, 0.02
SAME_GESTURE_S = 0.45  # A chance that dips for less than this is one gesture going on.
TWO_VIEWS_S = 0.8  # Two cameras that see a gesture within this time have seen the same one.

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
