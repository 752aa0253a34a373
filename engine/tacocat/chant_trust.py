"""A referee earns the right to call chant fouls by first hearing these players right."""

from dataclasses import dataclass

CHANT_FOULS = ("wrong_word", "no_word", "missed_turn")
# One could be luck, and more would keep a table of eight waiting for half a minute.
RIGHT_WORDS_A_PLAYER = 2


@dataclass(frozen=True)
class WordsHeardRight:
    """`right` names a player once for each of their words that has been heard right.

    `unheard` are the places in the chant of the words that have yet to be, from anyone.
    """

    right: tuple[str, ...]
    unheard: frozenset[int]

    @staticmethod
    def starting_with(players: tuple[str, ...], words: int) -> "WordsHeardRight":
        unheard = frozenset(() if players else range(words))
        return WordsHeardRight(players * RIGHT_WORDS_A_PLAYER, unheard)

    def is_enough_for(self, player: str) -> bool:
        return not self.unheard and self.right.count(player) >= RIGHT_WORDS_A_PLAYER

    def after_hearing(self, player: str, place: int) -> "WordsHeardRight":
        is_wanted = self.right.count(player) < RIGHT_WORDS_A_PLAYER
        return WordsHeardRight(self.right + (player,) * is_wanted, self.unheard - {place})
