"""These tuned values decide when a race is over, whose each hand is, and how sure its time is.

Names end in their unit: S is seconds and RAD radians. Weights and confidences run from 0 to 1.
Unless a comment says more, a value was chosen by eye on simulated games, and not at a real table.
"""

import math

# These say when a race is over.
QUIET_S = 0.7  # This wait after the latest hand is longer than the spread of people's reactions.
DOUBTFUL_QUIET_S = 1.5  # Only then does a faint hand stand in for a player who may be slow.
SECOND_TRY_QUIET_S = 0.2  # A second try on a special card waits for nobody else.
LONGEST_RACE_S = 3.0
LANDS_WITHIN_S = 0.8  # A hand that hovers, or flips a card into the race, lands within this.
SURELY_DOWN_CHANCE = 0.7  # Below it, the hand may be a neighbour's second one.
STANDS_IN_WEIGHT = 0.4  # A faint hand that is no part of another one was real 7 times in 12.

# These say which hands are real.
RACE_ODDS = 12.0  # A faint hand is this much likelier to be real when the others are racing.
LONE_WEIGHT = 0.65  # With no race, pushing or gathering cards reaches 0.6, and most slaps 0.8.
ECHO_WEIGHT = 0.4  # The first landing of a repeated slap is often no clearer.
FINGERS_S, FINGERS_RAD = 0.1, math.radians(140)  # Fingers over the pile look like a far hand.
PLACING_S = 0.12  # A flipper's hand this near to its card's rest may only be placing it.
# The slower network confirms a landing if it sees one this near, and of this weight.
SAME_LANDING_S, SAME_LANDING_RAD, OPINION_WEIGHT = 0.12, math.radians(25), 0.3
# A move that may be a missed slap is timed from the first weight up, and held to the second.
WORTH_A_LOOK_WEIGHT, SECOND_CHANCE_WEIGHT = 0.25, 0.35

# These say whose each hand is.
SECOND_HAND_FIT = 0.03  # An arm must fit a seat this badly to be a neighbour's second instead.
# An arm's other landing needs less of an excuse, and so does one long after the rest, which may be
# gathering the pile. One that is both needs hardly any.
ECHO_FIT, LATE_FIT, LATE_ECHO_FIT, ECHO_RAD = 0.2, 0.12, 0.7, math.radians(9)
OTHER_ARM_CHANCE = 0.55  # Landings whose chances of a right arm differ so are of two arms.
OWN_SEAT_CHANCE = 0.8  # A spare landing is a player's if it is this likely to be from their seat.
SHARPENING = 1.6  # Arms seldom cross, so seats in simulated races were surer than their fits.
SLAPS_ODDS = 4.0  # Once a race is over, a player has more likely slapped than not.
TOGETHER_S = 0.015  # It does no harm to swap the owners of hands that land this close.
# Landings this near are of one arm: it slapped again, it hovered first, or it was seen twice.
AGAIN_WITHIN_S, SAME_ARM_RAD = 0.45, math.radians(15)
SAME_MOMENT_S, WIDEST_ARM_RAD = 0.05, math.radians(45)  # A broad arm can make two blobs.

# These say how sure a landing's time is.
MOST_CORRECTION_S = 0.07  # The stopwatch may move the spotter's time by this much.
USUAL_GAP_S = 0.07  # Its slowest training clips have 15 frames a second.
MOST_BOOST = 2.0  # It may only double a weight, as nine frames show a hover less well.
SPREADS_IN_ERROR = 2.8  # Such an error holds 95% of simulated landings.
FIRM_WEIGHT, FIRM_SPREAD_S = 0.85, 0.016  # A hand that stops to hover seldom looks so firm.
DROPS_WITHIN_S = 0.3  # A faint landing this near to one of the same arm is believed.
SEEN_TWICE_S = 0.08  # No arm lands again so soon.
# A landing of one of these weights was only a hover by that chance, where a tenth of hands hover.
HOVER_WEIGHTS, HOVER_CHANCES = (0.4, 0.7, 0.85, 0.97), (0.4, 0.25, 0.07, 0.015)
# These hold if the arm came down again. They rise if that was not in the rhythm of a double slap,
# and fall if it was not firm.
HOVER_CHANCES_IF_AGAIN = (0.7, 0.6, 0.4, 0.25)
REPEATS_S, OUT_OF_RHYTHM_ODDS, SOFT_AGAIN_ODDS = (0.15, 0.32), 8.0, 0.15

# Arms this near each other can land as one. Nobody may lose for a hand that could be so hidden.
HIDING_RAD, HIDDEN_ERROR_S, HIDDEN_CONFIDENCE = math.radians(38), 0.12, 0.3
# In simulated crowds, about one lone arm in 150 had a twin as sure as this.
SURE_TWIN, TWIN_S, APART_RAD = 0.45, 0.1, math.radians(8)
TWIN_ODDS = 3.0  # A twin is this much likelier when the player beside it is missing.
FAINTEST_TWIN = 0.02  # A twin of less weight is dropped.
DAZZLED_S = 1.0  # A webcam takes this long to find its exposure again.
UNSEEN_ERROR_S = 0.4  # A hand missed meanwhile is as unsure as people's reactions are spread.

# These say what is a flinch.
LUNGE_S = 0.18  # An arm takes this long from setting off to stopping, as in a slap.
LEAST_FLINCH_WEIGHT, SURE_FLINCH_WEIGHT = 0.5, 0.8
SAME_MOVE_S, SAME_MOVE_RAD = 0.5, math.radians(20)  # A slap or a flip this near explains it.
