"""A kind of call that the table keeps overruling is only suggested, until it is right again.

`record` weighs the calls and `causes` names what they share. `keeping` ties both to the game.
"""
