"""These values time and weigh a check of the table. They are reasoned, and tried on simulated ones.

People move about a quarter to half a second after a cue.
"""

# Six rounds last half a minute. A larger table has one for each player.
FEWEST_ROUNDS = 6
# The table gets this long to read the first cue, and the detectors to see it at rest.
LEAD_IN_S = 4.0
# These follow the cue to flip. A card takes up to a second and a half to land.
OTHERS_AFTER_S, ROUND_S = 2.0, 4.3
# This is over twice the spread of reactions, and yet the last hand still lands in the same race.
LAST_AFTER_OTHERS_S = 0.6
HANDS_OFF_AFTER_LAST_S = 0.9
# By then the last race's time is up, even for a hand that never came.
RUN_OUT_S = 1.2

QUICKEST_REACTION_S = 0.25
# The rounds have a rhythm, so a player may flip or slap this long before their cue.
EARLY_FLIP_S, EARLY_SLAP_S = 0.5, 0.05
# A last hand that follows the others by less did not wait for its own cue.
APART_S = 0.15
# The sound may lag by 0.15 s, so only a thud this long after a hand is another's.
LATER_THUD_S = 0.3
# Out of the quiet a simulated slap rises by over 20 dB, and the room's own ripple by 3 or 4.
SLAP_RISE_DB = 12.0

# The gauge keeps a picture of this many pixels across, this often. A hand covers a dozen.
GAUGE_PX, GAUGE_EVERY_S = 64, 0.09
# A pixel has moved if it changes by this many levels of 255. Averaged noise stays under 4.
MOVED_LEVELS = 16
# An arm moves more of the picture than this, and a flicker or a fly less.
ARM_SHARE = 0.004
# Cards land where this share of the flips left a change. Some are the colour of the one before.
LANDING_SHARE = 0.65
# A card that can be read covers twice this share of the picture.
CARD_SHARE = 0.003
# A round was filmed if no more than this passed between two of its frames.
LONGEST_GAP_S = 1.0

# The pile is out of its box if the cards land this far from its middle, in halves of its side.
OUT_OF_THE_BOX = 0.9
# A fault that shows in less than this share of a player's or the table's moves may be a fluke.
TELLING_SHARE = 1 / 3
# A computer that skips more of the frames than this is to blame for the rate, and not the camera.
SKIPPED_SHARE = 0.05
