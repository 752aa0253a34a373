"""These values say how unlikely each mishap and each deed is.

A cost is minus the natural logarithm of a chance, or of a rate in a second: 2.3 is one in ten and
4.6 one in a hundred. They are reasoned from how people play and checked on simulated games, and
none is measured at a real table.
"""

import math
from typing import NamedTuple


def cost_of(chance: float) -> float:
    return -math.log(chance)


class Mishaps(NamedTuple):
    """The senses fail this often, until the table's own tally says otherwise.

    The first six are shares of the turns. The word of a card gets `word_wait` seconds, and only
    later ones may be shouts over its race. It gets `full_race_wait` once every hand is down. A
    call is firm if the readings that agree on it have the `firm_share` of the chance. A silence is
    weighed as if the table had the `words_presumed_heard` and the `stops_presumed` behind it.
    """

    lost_flip: float
    lost_word: float
    lost_turn: float
    stray_word: float
    misheard_word: float
    mistaken_arm: float
    misread_card: float
    phantom_flip: float
    phantom_of_a_new_card: float
    phantom_slap: float
    late_flip: float
    unexplained_taking: float
    any_opener: float
    talk_rate: float
    word_wait: float
    full_race_wait: float
    firm_share: float
    words_presumed_heard: int
    stops_presumed: int


# These are the figures of tidy simulated films in quiet rooms, with a margin.
PERCEIVED = Mishaps(
    lost_flip=0.015,
    lost_word=0.03,
    lost_turn=0.001,
    stray_word=0.003,
    misheard_word=0.00015,
    mistaken_arm=0.0007,
    misread_card=cost_of(0.0004),
    phantom_flip=cost_of(0.03),
    phantom_of_a_new_card=cost_of(0.0002),
    phantom_slap=cost_of(0.0001),
    late_flip=cost_of(0.001),
    unexplained_taking=cost_of(0.0005),
    any_opener=cost_of(0.3),
    talk_rate=0.3,
    word_wait=0.3,
    full_race_wait=0.0,
    firm_share=0.985,
    words_presumed_heard=0,
    stops_presumed=3,
)
# With no picture, a table that stops looks like one that races, so waiting would bring no proof.
BY_EAR = PERCEIVED._replace(lost_word=0.003, stray_word=0.0005, talk_rate=0.02, firm_share=0.8)
# A log with no `senses` line is taken to be complete, until it shows that it is not.
WRITTEN = Mishaps(
    lost_flip=0.003,
    lost_word=0.002,
    lost_turn=0.0001,
    stray_word=0.0001,
    misheard_word=0.00001,
    mistaken_arm=0.00001,
    misread_card=cost_of(0.00002),
    phantom_flip=cost_of(0.000001),
    phantom_of_a_new_card=cost_of(0.000001),
    phantom_slap=cost_of(0.00001),
    late_flip=cost_of(0.00001),
    unexplained_taking=cost_of(0.00005),
    any_opener=cost_of(0.0001),
    talk_rate=0.01,
    word_wait=1.0,
    full_race_wait=1.0,
    firm_share=0.985,
    words_presumed_heard=1,
    stops_presumed=0,
)
# The figures above weigh as much as so many turns of the table's own.
PRIOR_TURNS = 25

# A din drowns this share of the words that fall in it.
WORD_LOST_IN_A_DIN = 0.25
# A word of confidence c is a noise, or another word, at these rates times (1 - c) cubed.
FAINT_STRAY_RATE, FAINT_MISHEARD_SHARE = 0.3, 0.25
# Talk over a lost pile has at most this rate a second, and it foretells a little talk in play.
MOST_TALK_RATE, TALK_AS_STRAYS = 0.3, 0.1
MORE_TALK_OVER_A_PILE = 10
# Somebody shouts a special card's name at this rate a second, once they have had time to read it.
SHOUT_RATE = 0.5
ECHO = cost_of(0.05)
# Whoever says "taco cat" is likely to go on with "goat".
RUN_OF_CHAT = cost_of(0.5)
# The next player often starts their word before they see the race, and keeps their card.
WORD_BY_MOMENTUM = cost_of(0.1)
# The hands of a race hide at least this share of the cards that are flipped into it.
FLIP_LOST_IN_A_RACE = 0.04

# These are shares of the turns. Most wrong words are the name of the card.
WRONG_WORD, CARD_NAME_FOR_THE_WORD = cost_of(0.006), cost_of(0.012)
OUT_OF_TURN, FALSE_SLAP = cost_of(0.01), cost_of(0.01)
# A doubtful word or arm is taken for a wrong one more often than anybody fouls.
WEAK_FOUL = cost_of(0.02)
# So often a player holds back the flip, and the word, of a turn that has gone wrong.
ABORTED_FLIP, ABORTED_WORD = 0.05, 0.2
# Out of turn, a player says the due word or their own, and seldom a third.
WORD_OUT_OF_TURN, OTHER_WORD_OUT_OF_TURN = cost_of(0.45), cost_of(0.005)
FLIP_FROM_AN_EMPTY_HAND, FLIP_FROM_A_DOUBTFUL_HAND = cost_of(0.007), cost_of(0.2)
# A doubtful count of one card is none this often, and each further card makes it less likely.
DOUBTFUL_HAND_IS_EMPTY = 0.25

# Three cards in ten start a race.
RACE_CHANCE = 0.3
MOMENTUM = cost_of(0.25)
ANOTHER_HAND, SAME_HAND_AGAIN = cost_of(0.8), cost_of(0.1)
DRAWN_ALONG, RACE_AFTER_A_FOUL = cost_of(0.25), cost_of(0.2)
# The costs of missing hands have a ceiling, since whatever hides some may hide them all.
MISSING_HAND, MOST_FOR_MISSING_HANDS, MISSED_MATCH = cost_of(0.08), cost_of(0.001), cost_of(0.05)
LATE_HAND, HAND_AFTER_A_GESTURE, HAND_BEFORE_A_GESTURE = cost_of(0.1), cost_of(0.4), cost_of(0.15)
STRAY_HAND, LATE_STRAY_HAND = cost_of(0.5), cost_of(0.05)

# The table does not do what the referee expects of it this often.
OTHER_TAKER, OTHER_OPENER = cost_of(0.05), cost_of(0.005)
IGNORED_FOUL, IGNORED_RACE, PILE_PUT_BACK = cost_of(0.2), cost_of(0.01), cost_of(0.02)
ACTS_ON_A_SUGGESTION = cost_of(0.3)
# The place is somewhere else altogether, when it is a guess and when it is not.
GUESS_IS_WRONG, PLACE_IS_LOST = cost_of(0.8), cost_of(0.00005)
TURN_WHILE_BLIND = cost_of(0.3)  # This is a guess. Most tables wait for a camera that is lost.
GUESS_IS_RIGHT = cost_of(0.2)

# A reading is dropped when it is this much dearer than the best, or when there are too many.
BEAM, MOST_READINGS = 8.5, 12
# A count is in doubt if a reading within this of the best has another.
DOUBT = 4.0
# A foul is suggested at the first share, and watched closely from the second.
SUGGESTING_SHARE, WATCHED_SHARE = 0.5, 0.005
# The referee does not take back who had a pile while that keeps this share.
KEEPING_SHARE = 0.3
# The referee follows the play and makes suggestions at this share, or else after so many turns.
FOLLOWING_SHARE, FOLLOWING_TURNS = 0.9, 2
# No one observation is explained by anything dearer than this, since a stray costs less.
DEAREST_STEP = 30.0
