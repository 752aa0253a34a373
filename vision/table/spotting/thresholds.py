"""These tuned values decide who flipped a card, and who gathered the pile.

Names end in their unit: S is seconds and RAD radians. The angles were measured on simulated games.
The chances are guesses at how people play, and none was measured at a real table.
"""

import math

# The network draws a direction as a wide blob, which this power narrows to its real doubt.
SHARPENING = 3
CLEAR_AIM = 0.45  # Simulated cards gave about 0.1 from nowhere, and over 0.5 from a hand.

# These say where an arm comes from.
HALF_SHOULDERS_RAD, HALF_SHOULDERS_DOUBT_RAD = math.radians(17), math.radians(5)
MARK_SLIP_RAD = math.radians(8)  # A seat may be marked anywhere between its shoulders.
SLAP_SCATTER_RAD = math.radians(6)
FLIP_BESIDE_SLAP_RAD = math.radians(3)  # One arm's flips and slaps differ by this much.
FLIP_SCATTER_RAD, GATHER_SCATTER_RAD = math.radians(3.5), math.radians(6)
STRAY_SHARE, STRAY_RAD = 0.04, math.radians(20)  # Someone leans, or another hand misleads.
HABIT_MEMORY = 0.88  # Each flip leaves the player's earlier ones this much of their weight.
OTHER_HAND_FLIPS = 1.0  # So many flips are credited to a player's two hands before any is seen.

# These say who flips next.
# A turn shows no flip if the card was missed or the player has none, and the latter lasts.
PASSES_CHANCE, PASSES_AGAIN_CHANCE = 0.04, 0.6
OUT_OF_TURN_CHANCE = 0.03
PAUSE_S, ANYONE_AFTER_PAUSE_CHANCE = 2.5, 0.3  # A pile may have been taken unseen.
PHANTOM_CHANCE = 0.15  # A flip whose arm the network did not see may have been none.
LEAD_S_AN_E = 0.05  # A hand seen so long before the last is e times less likely to have lost.
OTHER_LOSER_CHANCE, OTHER_OPENER_CHANCE = 0.15, 0.05
ANYONE_BEGINS_CHANCE = 0.7  # Otherwise the first player does.
QUICKEST_RESTART_S = 0.8  # A card that lands sooner after a race's last hand belongs to that pile.

# These say when a player is named. A wrong name can make a false foul.
SURE_OF_FLIPPER = 0.8
SURE_BY_PICTURE = 0.97
SURE_OF_GATHERER = 0.985  # That name decides who keeps the pile.
# The order of turns may not name a player whom the picture makes so much less likely than another.
LEAST_PICTURE_SHARE = 0.06

# These say which arm flipped. Times are from the card's rest, and lengths from the pile's middle.
FETCH_S, FETCH_FROM_SPANS = (-0.53, -0.26), 2.3
REACH_S, REACH_FROM_SPANS = (-0.18, 0.1), 1.5
TRAIL_RAD = math.radians(32)  # Movement further aside is mostly somebody else's.
# As natural logarithms, smaller changes are noise, and larger ones count no more.
NOISE_RATIO, FULL_RATIO = 0.06, 0.25
LEAST_MOVEMENT = 3.0  # That is a dozen pixels.
UNSEEN_ARM_ODDS = 0.25  # With no word from the network, the arm may not be what moved most.
SWING_RAD_AN_E, SWING_TRUST = math.radians(4), 0.9
