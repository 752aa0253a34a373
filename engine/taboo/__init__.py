"""These are the rules of Taboo: `game.start` a game, then `game.step` it through its events.

`turns` keeps the timer, `clues` weighs what is said and done, and `points` deals and scores.
"""
