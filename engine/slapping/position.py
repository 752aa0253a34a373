"""A position says where the cards are and which player and word are due, with the doubt in each.

No move here makes or loses a card: a count that play corrects is balanced against another hand.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from engine.slapping.thresholds import FLIPLESS_TURNS_PROVE_EMPTY, FLIPLESS_TURNS_SHOW_EMPTY


class Hand(NamedTuple):
    """A hand is one player's face-down cards."""

    cards: int
    doubtful: bool = False
    unseen: int = 0  # So many cards were counted into this pile though their flip was not seen.
    flipless: int = 0  # No flip was seen in so many turns in a row.
    written_off: int = 0  # So many went to the seat `keeper` when play showed this hand empty.
    keeper: int = 0

    @property
    def surely_empty(self) -> bool:
        return self.cards == 0 and not self.doubtful and not self.unseen


@dataclass(frozen=True)
class Position:
    """`seat` is on turn and must say word number `due` of a chant of `words` words, if any."""

    hands: tuple[Hand, ...]
    words: int = 1
    pile: int = 0
    seat: int = 0
    due: int = 0
    pile_doubtful: bool = False
    place_uncertain: bool = False  # `seat` and `due` are guesses until a turn bears them out.

    @property
    def all_played(self) -> bool:
        return self.pile >= len(self.hands) and not any(hand.cards for hand in self.hands)

    def seat_after(self, turns: int) -> int:
        return (self.seat + turns) % len(self.hands)

    def due_after(self, turns: int) -> int:
        return (self.due + turns) % self.words

    def turns_until(self, seat: int) -> int:
        return (seat - self.seat) % len(self.hands)

    def turns_until_holder(self) -> int:
        """Returns how many empty-handed players speak before the next flip."""
        turns = range(len(self.hands))
        return next((turn for turn in turns if self.hands[self.seat_after(turn)].cards), 0)

    def with_hand(self, seat: int, **changes: Any) -> "Position":
        return self._with_played(seat, self.hands[seat]._replace(**changes), 0)

    def doubting(self, *seats: int) -> "Position":
        hands = tuple(
            hand._replace(doubtful=True, flipless=0) if seat in seats else hand
            for seat, hand in enumerate(self.hands)
        )
        return replace(self, hands=hands)

    def doubting_unseen(self) -> "Position":
        """The pile ended oddly, so the flips that were only inferred may never have been made."""
        return self.doubting(*(seat for seat, hand in enumerate(self.hands) if hand.unseen))

    def doubting_all(self) -> "Position":
        return replace(self.doubting(*range(len(self.hands))), pile_doubtful=True)

    def doubting_place(self) -> "Position":
        return replace(self, place_uncertain=True)

    def doubting_differences(self, other: "Position") -> "Position":
        """Doubts each count that the `other` position has otherwise."""
        if self.hands is other.hands:
            return self
        pairs = enumerate(zip(self.hands, other.hands, strict=True))
        seats = [s for s, (own, its) in pairs if not own.doubtful and own.cards != its.cards]
        position = self.doubting(*seats) if seats else self
        differs = self.pile != other.pile and not self.pile_doubtful
        return replace(position, pile_doubtful=True) if differs else position

    def at(self, seat: int, due: int) -> "Position":
        """`seat` is on turn and word number `due` is due, which ends any doubt about the place."""
        if seat == self.seat and due == self.due and not self.place_uncertain:
            return self
        return Position(self.hands, self.words, self.pile, seat, due, self.pile_doubtful)

    def advanced(self) -> "Position":
        return self.at(self.seat_after(1), self.due_after(1))

    def after_flip(self, seat: int) -> "Position":
        """`seat` was seen to add a card, which shows that they had one."""
        position = self if self.hands[seat].cards else self._with_cards_found(seat)
        hand = position.hands[seat]
        moved = min(hand.cards, 1)
        return position._with_played(
            seat, Hand(hand.cards - moved, hand.doubtful, hand.unseen), moved
        )

    def after_flipless_turns(self, turns: int = 1) -> "Position":
        """The next players took their turns, and no flip was seen."""
        position = self
        for _ in range(turns):
            position = position._after_flipless_turn().advanced()
        return position

    def taken_by(self, seat: int) -> "Position":
        """`seat` has the pile and starts the chant again."""
        taker = self.hands[seat]
        hands = [hand._replace(unseen=0) if hand.unseen else hand for hand in self.hands]
        hands[seat] = Hand(taker.cards + self.pile, taker.doubtful or self.pile_doubtful)
        return Position(tuple(hands), self.words, seat=seat)

    def held_by(self, seat: int | None) -> int:
        """Returns the number of cards at this seat, or on the pile for None."""
        return self.pile if seat is None else self.hands[seat].cards

    def with_cards_moved(self, cards: int, giver: int | None, taker: int | None) -> "Position":
        """Moves these cards, or as many as the giver has. None stands for the pile."""
        position, cards = self, min(cards, self.held_by(giver))
        for seat, gained in ((giver, -cards), (taker, cards)):
            held = position.held_by(seat) + gained
            if seat is None:
                position = replace(position, pile=held)
            else:
                position = position.with_hand(seat, cards=held, flipless=0)
        return position

    def dealt_again(self) -> "Position":
        """The pile is shared out; odd cards, which only a corrected count leaves, go round."""
        each, odd = divmod(self.pile, len(self.hands))
        doubtful = self.pile_doubtful or any(hand.doubtful for hand in self.hands)
        hands = tuple(Hand(each + (seat < odd), doubtful) for seat in range(len(self.hands)))
        return Position(hands, self.words, seat=self.seat)

    def _with_played(self, seat: int, hand: Hand, cards: int) -> "Position":
        """The seat has this hand, after it has put so many cards on the pile."""
        hands = (*self.hands[:seat], hand, *self.hands[seat + 1 :])
        place = self.seat, self.due, self.pile_doubtful, self.place_uncertain
        return Position(hands, self.words, self.pile + cards, *place)

    def _after_flipless_turn(self) -> "Position":
        seat, hand = self.seat, self.hands[self.seat]
        flipless = hand.flipless + 1
        if hand.cards and flipless >= FLIPLESS_TURNS_SHOW_EMPTY:
            return self._written_off(seat).with_hand(seat, flipless=flipless)
        if hand.cards:
            missed = hand._replace(cards=hand.cards - 1, unseen=hand.unseen + 1, flipless=flipless)
            return self._with_played(seat, missed, 1)
        proof = FLIPLESS_TURNS_PROVE_EMPTY if hand.written_off else FLIPLESS_TURNS_SHOW_EMPTY
        if flipless >= proof:
            return self.with_hand(seat, flipless=flipless, doubtful=False, unseen=0)
        position = replace(self, pile_doubtful=self.pile_doubtful or bool(hand.written_off))
        return position.with_hand(seat, flipless=flipless)

    def _written_off(self, seat: int) -> "Position":
        """The cards counted for `seat` are someone else's, and its last turn added none."""
        hand, keeper = self.hands[seat], self._likeliest_miscounted(seat)
        never_flipped = min(hand.unseen, 1, self.pile)
        surplus = hand.cards + never_flipped
        position = self.with_hand(keeper, cards=self.hands[keeper].cards + surplus).with_hand(
            seat, cards=0, doubtful=True, unseen=0, written_off=surplus, keeper=keeper
        )
        return replace(position, pile=self.pile - never_flipped, pile_doubtful=True)

    def _with_cards_found(self, seat: int) -> "Position":
        """`seat` was counted empty and is not: bring back what was written off, or borrow one."""
        hand = self.hands[seat]
        if hand.unseen and self.pile:
            position = self.with_hand(seat, cards=1, unseen=hand.unseen - 1, doubtful=True)
            return replace(position, pile=self.pile - 1, pile_doubtful=True)
        if hand.written_off and self.hands[hand.keeper].cards:
            lender, wanted = hand.keeper, hand.written_off
        else:
            lender, wanted = self._likeliest_miscounted(seat), 1
        found = min(wanted, self.hands[lender].cards)
        missed = min(hand.flipless, max(found - 1, 0))
        position = self.with_hand(lender, cards=self.hands[lender].cards - found)
        position = position.with_hand(seat, cards=found - missed, doubtful=True)
        if found != hand.written_off:
            position = position.doubting(lender)
        return replace(position, pile=self.pile + missed)

    def _likeliest_miscounted(self, other_than: int) -> int:
        def suspicion(seat: int) -> tuple[bool, bool, int]:
            hand = self.hands[seat]
            return hand.cards > 0, hand.doubtful, hand.cards

        return max((seat for seat in range(len(self.hands)) if seat != other_than), key=suspicion)
