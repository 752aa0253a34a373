"""These tuned values decide who the speaker is, and what is a mime.

Names end in their unit: S is seconds, M metres and M2 square metres of moving pixels. Places count
from the neck, to the picture's right and down. All were chosen by eye on simulated films.
"""

# These say when the pose model is worth running.
GLANCE_S, POSE_S, SEARCH_S = 0.1, 0.25, 1.0
EAGER_SEARCHES = 16  # After so many have found nobody, it searches less often.
MOVED_LEVELS = 10  # A pixel has moved if it changes by this much out of 255.
STIRRING_M2, REACH_M = 0.003, 0.75  # A third of a hand must move within the speaker's reach...
STIRRING_SHARE = 0.002  # ...or this share of the picture, while nobody is found.

# With no seat, a neck is sought at these fractions of the picture.
LIKELY_NECKS = ((0.5, 0.55), (0.5, 0.3), (0.35, 0.6), (0.65, 0.6))
PICTURE_HEIGHTS_M = (0.85, 0.55, 1.3, 2.1)  # A laptop at arm's length sees half a metre.
MARK_SLIP_M, OFF_CENTRE_WIDTHS = 0.3, 0.25  # The speaker is this near the mark, or the middle.
LEAST_CLARITY, WORTH_FOLLOWING = 0.4, 0.1  # A pose's clarity runs from 0 to 1.
SETTLED_M, SETTLED_GROWTH = 0.1, 0.25  # A search ends when two poses agree so well.
MOST_MISSES = 4  # After more poor poses in a row, the speaker is lost.
DOUBT_EVERY = 12  # One look in so many seeks someone better, if the speaker is off the middle.

# These say what is a stroke of a raised hand.
RAISED_BELOW_M, AT_HEAD_M = 0.22, 0.17
LEAST_VISIBLE, LEAST_HEAT = 0.5, 0.1  # Below these chances, the model only guesses at a joint.
HAND_REACH_M, HAND_MOVING_M2 = 0.1, 0.0048
# The pose model takes a neighbour's arm for the speaker's, when it passes before their shoulder.
# Such an arm goes on moving beyond the hand and elbow, where the speaker's own has ended.
BEYOND_M, BEYOND_HEIGHTS_M, BEYOND_MOVING_M2 = (0.15, 0.45), (-0.25, 0.4), 0.003
STROKE_M, MOST_STROKE_S, TURN_COSINE = 0.08, 0.7, -0.2
# Putting a card down and raising the next takes as many strokes as a mime, but turns only once.
WINDOW_S, LEAST_STROKES, LEAST_TURNS, LEAST_PATH_M = 2.2, 5, 2, 0.6
OVER_S = 1.2  # A mime that pauses for less is still the same one.
