"""These tuned values decide what is a flip, and how long its card is read for.

Names end in their unit: S is seconds and RAD radians. Weights and confidences run from 0 to 1.
Unless a comment says more, a value was chosen by eye on simulated games, with two clips of real
cards in view.
"""

import math

# These say which moves belong to one card, and to which sighting of the pile.
QUICKEST_TURN_S = 0.5  # One hand needs longer than this to fetch another card.
SAME_LANDING_S = 0.3  # No two cards land this close together, whoever flips them.
QUICKEST_NEXT_CARD_S = 0.42  # What the pile shows sooner after a move is not the next card.
PUSHED_FOR_S = 1.0  # A card may be slid into place this long after it lands...
SAME_HAND_RAD = math.radians(35)  # ...by an arm from about the same direction.
SEEN_AFTER_S = 0.2  # A card is sighted about this long after it rests.
LANDED_WITHIN_S = 0.12  # If the old card shows this long after a move, no other came.
HALF_A_GATHER_S = 0.3  # A pile takes twice this long to leave.
QUICKEST_GATHER_S = 0.8  # After a flip, it takes this to notice a foul and pull the pile halfway.
UNREAD_CONFIDENCE = 0.9  # The pile showed a new face, but its name is unknown.
DOUBTFUL_CONFIDENCE = 0.75  # The pile could not say. This is too low for a foul.

# These say in which looks a card is read.
RETRY_S = 0.3  # An unread card is tried again this often.
PATIENCE_S = 1.1  # The flipper's fingers leave the name, or a grabbed pile moves, within this.
COVERED_PATIENCE_S = 2.6  # Slapping hands lift within this.
HISTORY_S = 4.5  # Looks are kept from well before a flip until the hands have lifted off it.
SHOWS_EARLY_S = 0.1  # A card may be legible this long before it rests...
IN_THE_AIR_S = 0.25  # ...and is not yet in its place this long before.
REST_ERROR_S = 0.05  # The network may be this early.
BEFORE_LOOKS, BEFORE_S = 5, 1.2  # A hand may hide some of the old pile in any one look.
FIRST_TRIES, LATER_TRIES = 2, 1  # So many looks are read at a time.
INK_DARKNESS = 0.22  # Creases in skin and grain in wood take a smaller share of the light.
