"""These tuned values decide which card is named, and how surely.

Probabilities, confidences, likenesses, fits and shares run from 0 to 1. HEIGHTS are those of a line
of print, and DEG is degrees. Unless a comment says more, a value was chosen by eye on simulated
piles, with a few real decks in view. The sizes of working pictures stay beside their code.
"""

# These say what is a line of print, and which name it spells.
PRINT_PROBABILITY = 0.25  # This is a little under the finder's usual 0.3, as the reader checks it.
MIN_LINE_SHAPE = 1.2  # Three narrow capitals are longer than this for their height.
SURE_PROBABILITY = 0.9  # A name read this well needs no second look.
MIN_NAME_PROBABILITY = 0.25  # Other print scores under 0.01, and blurred names from 0.3 up.
# A long name is still itself with a letter or two hidden, but short ones are not (goat, coat).
NEAR_NAME_LETTERS, NEAR_NAME_LIKENESS, NEAR_NAME_PROBABILITY = 6, 0.8, 0.6

# These say whether the picture is mirrored. A lead is a sum of probabilities.
FIRST_MIRROR_LEAD, SETTLED_MIRROR_LEAD = 0.5, 2.0  # Two names that are read well settle it.
PLAIN_PROBABILITY = 0.98  # A mirrored TACO looks much like GOAT, but not so much as this.
MIRRORED_LINES = 3  # Of the lines that spell nothing, only the surest are tried the other way.

# These say which name is the top card's.
NAME_ON_A_CARD_PROBABILITY = 0.4  # Less will do within a card's outline.
LONE_NAME_PROBABILITY = 0.6  # A name that is partly hidden gets less, and is no top card's.
SAME_PRINT_CORRELATION = 0.8  # One strip in two frames gives 0.9 up, and other print under 0.6.
SAME_PRINT_SHIFT_HEIGHTS = 0.2  # A landing card nudges the older ones this far.
# A card's two names are parallel but for perspective, and lie along opposite edges.
TWIN_TILT_DEG, TWIN_GAP_HEIGHTS = 14, 1.5
WHOLE_OUTLINE = 0.8  # Rounded corners and a fingertip cost the rest.
OUTLINE_LEAD, CONTESTED_CONFIDENCE = 0.1, 0.7  # The top card's outline must beat a rival's.
CARD_SHAPES = (1.15, 1.8)  # The long side is 1.4 times the short, foreshortened either way.
MIN_WIDTH_HEIGHTS = 3.0
NAME_EDGE_SHARE = 0.3  # A name lies within this share of the card from one of its edges.
SURE_FIT, LEAST_FIT = 0.85, 0.77  # The network's mask must fit a four-sided shape so well.

# On tuning pictures, cards that were not taught reached 0.63, and nearly all that were 0.7.
LEAST_LIKENESS, SURE_LIKENESS = 0.67, 0.76
LEAST_COARSE_LIKENESS = 0.3  # A rough guess below this is not followed.
LIKENESS_LEAD = 0.05  # A face must lead any other card's by this.
OUTLINE_WORTH = 0.4  # Of two cards that both show their drawings, the upper shows more outline.
TWIN_LIKENESS, HUE_LEAD = 0.75, 1.6  # Between cards so alike, one's hues must be 1.6 times nearer.

# These say how print and pictures are weighed, and what is remembered.
SURE_CONFIDENCE, LIKELY_CONFIDENCE = 0.95, 0.75  # The second is too low for a foul.
CLEAR_CONFIDENCE, KNOWN_LIKENESS = 0.6, 0.85  # A face is kept if so well read, and not known.
FACES_A_CARD = 2  # A finger or a glare may be on one of them.
FEWEST_PRINTED_LETTERS = 3  # A shorter label would be found in any print.
# A card takes these shares of its picture's size: the least, where the search slows, and on a pile.
SMALLEST_SHARE, SMALL_SHARE, PILE_SHARES = 0.16, 0.26, (0.2, 0.62)
NAME_INSET, PILE_REACH = 0.02, 1.2  # These are card sizes, within the top card and beyond it.
MISSES_BEFORE_A_WIDE_LOOK = 6  # The camera may have been moved.

# These say what is the card in a picture that teaches it.
LEAST_AREA_SHARE, LEAST_DRAWING = 0.015, 0.05
TAUGHT_SHAPES, MOST_TAPER = (1.08, 2.2), 1.5  # These are long over short, and opposite sides.
LEAST_SUPPORT, LEAST_SIDE_SUPPORT = 0.78, 0.5  # A shadow or a finger hides some of an edge.
LEAST_SUPPORT_IF_CROPPED = 0.93  # A picture of no camera's shape was likely cropped to the card.
SUPPORT_POWER = 4  # A card's border beats its panel, but not a ragged patch of the table.
