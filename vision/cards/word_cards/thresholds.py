"""These tuned values decide what is a word card, and when it has been read well enough.

Names end in their unit: S is seconds, DEG degrees, LEVELS out of 255, HEIGHTS those of a line of
print, and SIZES those of a capital. A shape is a length over a height. All were chosen by eye on
simulated photographs, and none on a real Taboo card.
"""

# These say which lines stand in one list.
SKEW_DEG = 16  # Perspective fans a card's lines out, and a short word's box is rough.
STUBBY_SHAPE = 2.2  # The box of a shorter line may point anywhere.
GAP_HEIGHTS = 3.2  # This is enough to cross a word that is lost in glare.
HEIGHT_RATIO, SAME_PAPER_LEVELS = 1.7, 32
ASIDE_HEIGHTS = 2.0  # A centred target may stand clear of short words that are set to the left.
SAME_ROW_HEIGHTS, WORD_GAP_HEIGHTS = 0.4, 1.0
# A list, its target and any one word may miss their guide by this much. A finger may hide a word's
# start, and perspective shears a card that is held aslant.
TRUE_HEIGHTS, TARGET_HEIGHTS, WORD_HEIGHTS, MOST_LEAN = 0.15, 0.7, 1.6, 0.45

# The close look leaves room for a long target on two lines, and for words that were missed.
SPARE_ALONG_HEIGHTS, SPARE_ACROSS_HEIGHTS = 5.0, 6.5
CRAMPED_HEIGHTS, ASKEW_DEG, GROWTH_RATIO = 4.0, 7, 1.6  # Beyond these, it looks again.
FRAME_HEIGHTS = 0.6  # A target may reach a little beyond the list's paper.
LEAST_PAPER_SHARE = 0.9  # If less of the list's box is filled, a shadow stopped the fill.

# These say which lines are the target and the words.
MOST_WORDS_AN_ENTRY, MEAN_WORDS_AN_ENTRY = 5, 2.6  # More is prose.
FEWEST_WORDS = 2  # With one, any sign of two lines would be a card.
USUAL_WORDS, FULL_LIST = 3, 5  # A list shorter than the first must have a very plain target.
# These are ratios of letter sizes.
SAME_SIZE, LARGER, CLEARLY_LARGER, SMALLEST_ON_A_BAND = 1.33, 1.14, 1.3, 0.62
SAME_TARGET_SIZE, LIST_SIZE, SMALL_PRINT, SMALLER, LARGEST = 1.25, 1.6, 0.76, 0.87, 3.2
OTHER_GROUND, OTHER_INK = 0.25, 0.15  # Colours differ by these shares of the list's contrast.
EVEN_PITCH, UNEVEN_PITCH = 1.12, 1.3  # These are ratios of the steps from line to line.
WRAP_PITCH_SIZES, TARGET_GAP_SIZES, WORD_PITCH_SIZES = 2.15, 7.5, (1.05, 5.0)

# These say when a reading is good enough. Surenesses and the like are chances of letters.
CLEAR_LETTER, SURE_LETTER, LEGIBLE = 0.95, 0.85, 0.6
LEAST_SURENESS, LEAST_MEAN_SURENESS = 0.7, 0.88
LOST_ROW_PITCHES, LOST_ROW_SIZE = (1.7, 2.35), 1.25  # Such a hole among like words hides one.
HALVES_SKEW_DEG, HALVES_APART_HEIGHTS = 30, 10  # A double card's halves stand foot to foot.
WORD_SHAPE = 5  # Prose runs longer.

# These say what is a second card. Two of a deck differ in how they are lit, and hardly in hue.
REACH_HEIGHTS, COLUMN_HEIGHTS, SAME_HEIGHT_RATIO = 13, 2.0, 1.5
SAME_LIGHT_RATIO, SAME_INK_LEVELS, SAME_HUE_SHARE, NOISE_LEVELS = 1.6, 21, 0.03, 4

# These say when a live camera shows new print.
INK_LEVELS, INK_SHARE, LEAST_SLOPE_LEVELS = 24, 0.1, 3.0
CHANGE_LEVELS, LEAST_CELLS = 7.0, 6
MOVING_SHARE = 0.8  # A shift by about a letter's height makes this share of the print's contrast.
GLANCE_S, OPENING_S = 0.1, 2.0  # A card that is in view at the opening may be scenery.
# The pause after a reading doubles for as long as readings bring nothing new.
SHORTEST_PAUSE_S, LONGEST_PAUSE_S = 0.3, 2.0
TRIES_ON_A_STILL_PICTURE, OTHER_PLACE_WIDTHS = 3, 0.08
AGREES_WITHIN_S, SAME_ENTRY_LIKENESS, SAME_CARD_SHARE = 6.0, 0.75, 0.6
DRIFT_HEIGHTS, SAME_PRINT_CORRELATION = 2.0, 0.72  # A card that has been read is followed so far.
